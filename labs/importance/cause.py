"""What the forest expects when a feature is changed for everyone, and what really happens."""

from dataclasses import dataclass

import numpy as np

from labs.applicants import FEATURES
from labs.importance.measures import measure
from labs.importance.study import VOUCHER_SPREAD, Design, Study, grow, on_fresh_data
from labs.populations import APPLICANT_SPREADS, Floats, applicants_truth
from labs.reporting import Report, unreported

RAISES = np.append(APPLICANT_SPREADS, VOUCHER_SPREAD)  # the four real features, then the vouchers


@dataclass(frozen=True)
class Intervention:
    importance: Floats
    expected: Floats  # the change in the share who repay, by the forest
    real: Floats  # and by the rule that generates the applicants


def raise_each_feature(study: Study) -> Intervention:
    """Raise one column at a time by its standard deviation, for every new applicant."""
    usual = study.new.X
    tables = [usual, *(usual + step for step in np.diag(RAISES))]
    expected = np.array([study.forest.predict_proba(X)[:, 1].mean() for X in tables])
    real = np.array([applicants_truth(X[:, : len(FEATURES)]).mean() for X in tables])
    return Intervention(measure(study).permutation, expected[1:] - expected[0], real[1:] - real[0])


def intervene(tracking: float, seed: int, report: Report = unreported) -> list[Intervention]:
    design = Design(tracking=tracking)
    return on_fresh_data(lambda each: raise_each_feature(grow(design, each)), seed, report)
