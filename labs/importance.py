"""Which features mattered: two measures, what fools each, and what neither of them says."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from . import populations
from .applicants import COLUMN, FEATURES, REPAID, ROWS, X
from .forest import ForestClassifier, explain, permutation_importance
from .populations import APPLICANT_EFFECTS, APPLICANT_MEANS, APPLICANT_SPREADS, Floats, Sample
from .reporting import Report, unreported

T = TypeVar("T")
TRAINING_SETS = 10
NEW_ROWS = 1000
TREES = 60
SHUFFLES = 5
CREDIT = COLUMN["credit"]
EXTRA = len(FEATURES)  # the first added column
VOUCHER_MEAN, VOUCHER_SPREAD = 100, 20
RAISES = np.append(APPLICANT_SPREADS, VOUCHER_SPREAD)  # the four real features, then the vouchers


# The eight applicants, where a shuffle can be followed by eye


class Shuffled(NamedTuple):
    column: int
    donors: list[int]  # in the latest shuffle, the row whose value each row was given
    before: list[int]  # the forest's answers on the table as it is
    after: list[int]  # and after the latest shuffle
    right_before: int
    right: NDArray[np.int64]  # right answers after each shuffle of this column
    importances: list[float]  # every column's mean fall in accuracy, under the same shuffles


def shuffle(column: int, times: int, seed: int) -> Shuffled:
    """Grow one forest, then score it again and again with a column shuffled. It is never regrown."""
    forest = ForestClassifier(TREES, max_features=2, random_state=seed).fit(X, REPAID)
    found = permutation_importance(forest, X, REPAID, n_repeats=times, random_state=seed)
    donors, latest = found.shuffles[-1], X.copy()
    latest[:, column] = X[donors, column]
    before, after = forest.predict(np.vstack([X, latest])).reshape(2, -1).tolist()
    scores = found.baseline - found.importances[column]
    return Shuffled(
        column,
        donors.tolist(),
        before,
        after,
        right_before=round(found.baseline * len(ROWS)),
        right=np.rint(scores * len(ROWS)).astype(np.int64),
        importances=found.importances_mean.tolist(),
    )


# Generated applicants, with extra columns whose worth is known


@dataclass(frozen=True)
class Design:
    """What the forest is given. Extra columns come after the four real ones."""

    rows: int = 1000
    leaf: int = 1
    ids: int = 0  # a column of random whole numbers with this many values; 0 for no column
    copies: int = 0  # near-copies of credit
    likeness: float = 0.99  # their correlation with credit
    tracking: float | None = None  # adds gift vouchers, this correlated with the true log odds


class Study(NamedTuple):
    forest: ForestClassifier
    train: Sample
    new: Sample
    seed: int


def _echo(standard: Floats, correlation: float, random: Generator) -> Floats:
    noise = random.standard_normal(len(standard))
    return correlation * standard + math.sqrt(1 - correlation**2) * noise


def with_extras(sample: Sample, design: Design, random: Generator) -> Sample:
    """Add columns once the labels are settled, so that none of them can be a cause."""
    mean, spread = APPLICANT_MEANS[CREDIT], APPLICANT_SPREADS[CREDIT]
    standard = (sample.X - APPLICANT_MEANS) / APPLICANT_SPREADS
    credit = standard[:, CREDIT]
    extras = [mean + spread * _echo(credit, design.likeness, random) for _ in range(design.copies)]
    if design.ids:
        extras.append(random.permutation(len(credit)) % design.ids)
    if design.tracking is not None:
        promise = standard @ APPLICANT_EFFECTS / np.linalg.norm(APPLICANT_EFFECTS)
        extras.append(VOUCHER_MEAN + VOUCHER_SPREAD * _echo(promise, design.tracking, random))
    return replace(sample, X=np.column_stack([sample.X, *extras]))


def grow(design: Design, seed: int) -> Study:
    """One seed gives the same applicants, whatever columns are added to them."""
    random = np.random.default_rng(seed)
    samples = [populations.applicants(rows, random) for rows in (design.rows, NEW_ROWS)]
    train, new = (with_extras(sample, design, random) for sample in samples)
    forest = ForestClassifier(
        TREES, max_features=2, min_samples_leaf=design.leaf, random_state=seed
    )
    return Study(forest.fit(train.X, train.y), train, new, seed)


def on_fresh_data(measure: Callable[[int], T], seed: int, report: Report) -> list[T]:
    """Measure once on each training set. No two seeds share one."""
    found: list[T] = []
    for number in range(TRAINING_SETS):
        found = [*found, measure(seed * TRAINING_SETS + number)]
        report(len(found) / TRAINING_SETS, found)
    return found


# Impurity importance beside permutation importance


class Measured(NamedTuple):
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


class Hidden(NamedTuple):
    """The same applicants, three ways."""

    alone: Measured  # with no copy of credit
    beside: Measured  # with the copies; its last column is credit and the copies together
    regrown: float  # the accuracy lost by a new forest that has the copies and no credit


def accuracy_without(study: Study, column: int) -> float:
    """Grow the forest again without one column, and test it. This shows what a forest needs."""
    train, new = (np.delete(rows.X, column, axis=1) for rows in (study.train, study.new))
    forest = ForestClassifier(TREES, max_features=2, random_state=study.seed)
    return float(np.mean(forest.fit(train, study.train.y).predict(new) == study.new.y))


def hide_credit(design: Design, seed: int, report: Report = unreported) -> list[Hidden]:
    family = (CREDIT, *range(EXTRA, EXTRA + design.copies))

    def three_ways(each: int) -> Hidden:
        study = grow(design, each)
        alone = measure(grow(replace(design, copies=0), each))
        beside = measure(study, together=family)
        return Hidden(alone, beside, beside.accuracy - accuracy_without(study, CREDIT))

    return on_fresh_data(three_ways, seed, report)


def ranking(importances: Floats) -> list[int]:
    """The columns, most important first."""
    return np.argsort(-importances, kind="stable").tolist()


TRUE_RANKING = ranking(np.abs(APPLICANT_EFFECTS))


# One prediction, split into what each feature added along the applicant's paths


class Account(NamedTuple):
    """Probabilities of "repaid" from the first forest, with every forest's steps to compare."""

    start: float
    end: float
    steps: Floats  # (forests, features)


def grow_forests(seed: int, report: Report = unreported) -> list[ForestClassifier]:
    design = Design(leaf=10)  # leaves large enough to give steady probabilities
    return on_fresh_data(lambda each: grow(design, each).forest, seed, report)


def account_for(newcomer: Sequence[float], forests: Sequence[ForestClassifier]) -> Account:
    found = [explain(forest, newcomer) for forest in forests]
    steps = np.array([each.contributions[:, 1] for each in found])
    return Account(float(found[0].baseline[1]), float(found[0].prediction[1]), steps)


# What the forest expects when a feature is raised for everyone, and what really happens


class Intervention(NamedTuple):
    importance: Floats
    expected: Floats  # the change in the share who repay, by the forest
    real: Floats  # and by the rule that generates the applicants


def raise_each_feature(study: Study) -> Intervention:
    """Raise one column at a time by its standard deviation, for every new applicant."""
    usual = study.new.X
    tables = [usual, *(usual + step for step in np.diag(RAISES))]
    expected = np.array([study.forest.predict_proba(table)[:, 1].mean() for table in tables])
    real = np.array([populations.applicants_truth(table[:, :EXTRA]).mean() for table in tables])
    return Intervention(measure(study).permutation, expected[1:] - expected[0], real[1:] - real[0])


def intervene(tracking: float, seed: int, report: Report = unreported) -> list[Intervention]:
    design = Design(tracking=tracking)
    return on_fresh_data(lambda each: raise_each_feature(grow(design, each)), seed, report)
