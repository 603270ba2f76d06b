"""Each cause shows in its own diagnostic, and yields to its own fix alone."""

from collections import Counter

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from labs.cases import investigate
from labs.cases.fixes import RIGHT_FIX, Outcome
from labs.cases.tables import CAUSES, ROWS, cause_of, draw_tables
from labs.cases.trial import column_auc

SEEDS = 50  # of each cause
PLAIN_TO_SEE = 0.1
each_cause = pytest.mark.parametrize("cause", CAUSES)


def signs(case):
    """The causes that a reader would suspect: ten points of difference in the matching diagnostic."""
    before, after = case.training, case.production
    best = np.argmax(before.auc)
    sizes = {
        "duplicates": case.opening.estimate - case.fixes["single"].estimate,
        "leak": before.auc[best] - after.auc[best],
        "drift": case.earlier - case.recent,
        "rare": after.positive_share - before.positive_share,
        "extrapolation": max(after.outside),
    }
    return [cause for cause, size in sizes.items() if size > PLAIN_TO_SEE]


def working(case):
    return [name for name, outcome in case.fixes.items() if outcome.worked]


def test_any_round_of_ten_seeds_holds_each_cause_twice_in_an_order_of_its_own():
    rounds = [tuple(map(cause_of, range(start, start + 10))) for start in range(0, 200, 10)]
    assert all(Counter(each) == dict.fromkeys(CAUSES, 2) for each in rounds)
    assert len(set(rounds)) == len(rounds)


@each_cause
def test_both_tables_are_full_and_production_comes_later(cause):
    training, production = draw_tables(cause, np.random.default_rng(0))
    assert training.X.shape == production.X.shape == (ROWS, 6)
    assert training.month.max() < production.month.min()


def test_a_columns_auc_is_scikit_learns_in_the_direction_of_training():
    training, production = draw_tables("drift", np.random.default_rng(0))
    for column in range(6):
        sign = np.sign(roc_auc_score(training.y, training.X[:, column]) - 0.5)
        for table in (training, production):
            expected = roc_auc_score(table.y, sign * table.X[:, column])
            assert column_auc(table, training)[column] == pytest.approx(expected)


def test_a_fix_works_if_the_estimate_is_neither_far_above_nor_far_below_production():
    assert Outcome(0.71, 0.70, change=0, first_gap=0.25).worked
    assert not Outcome(0.95, 0.80, change=1, first_gap=0.25).worked
    assert not Outcome(0.55, 0.75, change=1, first_gap=0.25).worked


def test_a_seed_gives_one_case():
    assert investigate(3) == investigate(3) != investigate(4)


@pytest.fixture(scope="module")
def cases():
    return [investigate(seed) for seed in range(SEEDS * len(CAUSES))]


@pytest.mark.sweep
@each_cause
def test_the_diagnostics_tell_the_cause_from_the_others(cases, cause):
    assert [signs(case) for case in cases if case.cause == cause] == [[cause]] * SEEDS


@pytest.mark.sweep
@each_cause
def test_only_the_right_fix_works(cases, cause):
    assert [working(case) for case in cases if case.cause == cause] == [[RIGHT_FIX[cause]]] * SEEDS


@pytest.mark.sweep
def test_every_case_opens_with_a_wide_gap_that_does_not_tell_its_cause(cases):
    openings = np.array([(case.opening.estimate, case.opening.production) for case in cases])
    assert openings[:, 0].min() > 0.85 and openings[:, 1].max() < 0.8
    reader = make_pipeline(StandardScaler(), KNeighborsClassifier(15))
    assert cross_val_score(reader, openings, [case.cause for case in cases]).mean() < 0.5
