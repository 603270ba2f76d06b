"""Generated applicants with extra columns whose worth is known, and forests grown on them."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
from numpy.random import Generator

from labs import populations
from labs.applicants import COLUMN
from labs.forest import ForestClassifier
from labs.populations import APPLICANT_EFFECTS, APPLICANT_MEANS, APPLICANT_SPREADS, Floats, Sample
from labs.reporting import Report

T = TypeVar("T")
TRAINING_SETS = 10
NEW_ROWS = 1000
TREES = 60
SHUFFLES = 5
CREDIT = COLUMN["credit"]
VOUCHER_MEAN, VOUCHER_SPREAD = 100, 20


@dataclass(frozen=True)
class Design:
    """What the forest is given. Extra columns come after the four real ones."""

    rows: int = 1000
    leaf: int = 1
    ids: int = 0  # a column of random whole numbers with this many values; 0 for no column
    copies: int = 0  # near-copies of credit
    likeness: float = 0.99  # their correlation with credit
    tracking: float | None = None  # adds gift vouchers, this correlated with the true log odds


@dataclass(frozen=True)
class Study:
    forest: ForestClassifier
    train: Sample
    new: Sample
    seed: int


def _echo(standard: Floats, correlation: float, random: Generator) -> Floats:
    noise = random.standard_normal(len(standard))
    return correlation * standard + math.sqrt(1 - correlation**2) * noise


def with_extras(sample: Sample, design: Design, random: Generator) -> Sample:
    """Add columns once the outcomes are settled, so that none of them can be a cause."""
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
