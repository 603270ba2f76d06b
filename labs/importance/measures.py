"""Impurity importance beside permutation importance, over fresh training sets."""

from dataclasses import dataclass, replace

import numpy as np

from labs.applicants import FEATURES
from labs.forest import permutation_importance
from labs.importance.study import CREDIT, SHUFFLES, Design, Study, grow, on_fresh_data
from labs.populations import APPLICANT_EFFECTS, Floats
from labs.reporting import Report, unreported


@dataclass(frozen=True)
class Measured:
    """One forest's importances, a number for each column or group of columns."""

    impurity: Floats
    permutation: Floats
    accuracy: float  # before any shuffle


def measure(study: Study, scored: str = "new", together: tuple[int, ...] = ()) -> Measured:
    """Both measures for every column, and last for the columns `together`, if there are any.

    The shuffles are `scored` on "new" rows, on the "training" rows, or on those out-of-bag: "oob".
    """
    rows = study.new if scored == "new" else study.train
    groups = [[column] for column in range(rows.X.shape[1])] + [list(together)] * bool(together)
    falls = permutation_importance(
        study.forest, rows.X, rows.y, SHUFFLES, study.seed, groups=groups, oob=scored == "oob"
    )
    shares = study.forest.feature_importances_
    impurity = np.array([shares[group].sum() for group in groups])
    return Measured(impurity, falls.importances_mean, falls.baseline)


def compare(design: Design, scored: str, seed: int, report: Report = unreported) -> list[Measured]:
    return on_fresh_data(lambda each: measure(grow(design, each), scored), seed, report)


def hide_credit(
    design: Design, seed: int, report: Report = unreported
) -> list[tuple[Measured, Measured]]:
    """The same applicants without the copies of credit, and with them."""
    family = (CREDIT, *range(len(FEATURES), len(FEATURES) + design.copies))

    def both(each: int) -> tuple[Measured, Measured]:
        alone = measure(grow(replace(design, copies=0), each))
        return alone, measure(grow(design, each), together=family)

    return on_fresh_data(both, seed, report)


def ranking(importances: Floats) -> list[int]:
    """The columns, most important first."""
    return np.argsort(-importances, kind="stable").tolist()


TRUE_RANKING = ranking(np.abs(APPLICANT_EFFECTS))
