"""The forests as scikit-learn estimators: parameters, seeds, threads and bad input."""

import inspect
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from numba.extending import is_jitted
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.exceptions import NotFittedError
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from labs.applicants import REPAID, X
from labs.datasets import breast_cancer
from labs.forest import (
    Cancelled,
    ForestClassifier,
    ForestRegressor,
    explain,
    permutation_importance,
    score_curve,
    strength_and_correlation,
    warm_up,
)

CANCER = breast_cancer().X_train, breast_cancer().y_train
PAIRS = [(ForestClassifier, RandomForestClassifier), (ForestRegressor, RandomForestRegressor)]
EXCEPTIONS = {
    "check_sample_weight_equivalence_on_dense_data": (
        "A weight of 2 and a repeated row give different random bags, as in scikit-learn's forests."
    )
}


@parametrize_with_checks(
    [ForestClassifier(10), ForestRegressor(10)], expected_failed_checks=lambda _: EXCEPTIONS
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_without_bags_a_weight_is_a_repeated_row(problem):
    forest, table, y = problem
    forest.set_params(bootstrap=False, oob_score=False, min_samples_leaf=1, max_depth=5)
    table, times = np.nan_to_num(table), np.arange(len(y)) % 4
    weighted = clone(forest).fit(table, y, sample_weight=times)
    repeated = forest.fit(table.repeat(times, axis=0), y.repeat(times))
    np.testing.assert_allclose(weighted.predict_trees(table), repeated.predict_trees(table))


@pytest.mark.parametrize(("ours", "theirs"), PAIRS)
def test_the_defaults_are_scikit_learns(ours, theirs):
    own = {"splitter": "best", "voting": "soft"}
    assert ours().get_params().items() <= (theirs().get_params() | own).items()


@pytest.mark.parametrize(("ours", "theirs"), PAIRS)
def test_a_forest_takes_less_room_than_scikit_learns(ours, theirs):
    our_size, their_size = (
        len(pickle.dumps(kind(20, random_state=0).fit(*CANCER))) for kind in (ours, theirs)
    )
    assert our_size < their_size


def test_grid_search_over_a_pipeline():
    pipeline = make_pipeline(StandardScaler(), ForestClassifier(30, random_state=0))
    grid = {"forestclassifier__min_samples_leaf": [1, 200]}
    search = GridSearchCV(pipeline, grid, cv=3).fit(*CANCER)
    assert search.best_params_ == {"forestclassifier__min_samples_leaf": 1}
    assert search.best_score_ > 0.9


@pytest.mark.parametrize(
    ("setting", "m"),
    [("sqrt", 5), ("log2", 4), (None, 30), (1, 1), (1.0, 30), (0.5, 15), (0.01, 1)],
)
def test_max_features(setting, m):
    forest = ForestClassifier(1, max_features=setting, random_state=0).fit(*CANCER)
    assert forest.max_features_ == len(forest.estimators_[0].root.offered) == m


def test_every_split_draws_its_own_features():
    tree = ForestClassifier(1, random_state=0).fit(*CANCER).estimators_[0]
    offers = [node.offered for node in map(tree.node, range(tree.node_count)) if not node.is_leaf]
    assert len(set(offers)) == len(offers) > 5


@pytest.mark.parametrize(("setting", "rows"), [(9, 9), (0.05, 22)])
def test_size_limits_count_distinct_rows(setting, rows):
    for name in "min_samples_leaf", "min_samples_split":
        sizes = []
        for tree in (
            ForestClassifier(60, random_state=0, **{name: setting}).fit(*CANCER).estimators_
        ):
            passed = np.bincount([index for x in CANCER[0][tree.bag > 0] for index in tree.path(x)])
            is_leaf = np.array([tree.node(index).is_leaf for index in range(tree.node_count)])
            sizes.extend(passed[is_leaf == (name == "min_samples_leaf")])
        assert min(sizes) == rows


def test_max_depth():
    forest = ForestClassifier(10, max_depth=3, random_state=0).fit(*CANCER)
    assert {tree.depth for tree in forest.estimators_} == {3}


@pytest.mark.parametrize(
    ("setting", "draws"), [(None, 8), (3, 3), (0.5, 4), (2.0, 16), (70_000, 70_000)]
)
def test_max_samples(setting, draws):
    forest = ForestClassifier(3, max_samples=setting, random_state=0).fit(X, REPAID)
    assert forest.bags_.sum(axis=1).tolist() == [draws] * 3
    assert forest.estimators_[-1].root.draws == draws


@pytest.mark.parametrize("bootstrap", [True, False])
@pytest.mark.parametrize(
    ("class_weight", "share"),
    [
        (None, 0.1),
        ("balanced", 0.5),
        ("balanced_subsample", 0.5),
        ({"rare": 3}, 0.25),
        ({"rare": 0}, 0),
    ],
)
def test_class_weight(class_weight, share, bootstrap):
    table, y = np.zeros((200, 1)), ["common"] * 180 + ["rare"] * 20
    forest = ForestClassifier(300, class_weight=class_weight, bootstrap=bootstrap, random_state=0)
    assert forest.fit(table, y).predict_proba([[0]])[0, 1] == pytest.approx(share, abs=0.01)


def test_weights_change_the_chance_of_being_drawn():
    weights = np.array([0, 1, 1, 2, 0, 2, 0.5, 1.5])
    bags = ForestClassifier(5000, random_state=0).fit(X, REPAID, weights).bags_
    assert bags.mean(axis=0) == pytest.approx(weights, rel=0.06)


def test_a_heavy_row_is_drawn_twice_on_average_and_keeps_its_weight():
    weights = np.array([0, 1, 1, 0, 0, 6, 0, 0])
    forest = ForestClassifier(5000, random_state=0).fit(X, np.arange(8), weights)
    assert forest.bags_.mean(axis=0) == pytest.approx(np.minimum(weights, 2), rel=0.06)
    counts = [tree.root.counts for tree in forest.estimators_]
    assert np.mean(counts, axis=0) == pytest.approx(weights, rel=0.06)


RARE = np.arange(4000) < 53


@pytest.mark.parametrize(
    ("class_weight", "sample_weight"),
    [("balanced", None), ("balanced_subsample", None), ({1: 1000}, None), (None, 1 + 99 * RARE)],
)
def test_every_row_of_a_weighted_rare_class_is_scored_out_of_bag(class_weight, sample_weight):
    noise = np.random.default_rng(0).normal(size=(len(RARE), 3))
    forest = ForestClassifier(class_weight=class_weight, oob_score=True, random_state=0)
    assert forest.fit(noise, 1 * RARE, sample_weight).oob_rows_ == len(RARE)
    assert 0.3 < roc_auc_score(RARE, forest.oob_decision_function_[:, 1]) < 0.7


def test_a_class_that_too_few_trees_never_left_out_is_named():
    forest = ForestClassifier(1, oob_score=True, random_state=0)
    y = np.where(forest.fit(X, REPAID).bags_[0] > 0, "drawn", "left out")
    for ask in (
        lambda: forest.fit(X, y),
        lambda: score_curve(forest, X, y, oob=True),
        lambda: permutation_importance(forest, X, y, oob=True),
        lambda: strength_and_correlation(forest, X, y),
    ):
        with pytest.warns(UserWarning, match=r"leaves out the classes \['drawn'\]"):
            ask()


@pytest.mark.parametrize("bootstrap", [True, False])
def test_one_number_is_the_weight_of_every_row(problem, bootstrap):
    forest, table, y = problem
    forest.set_params(bootstrap=bootstrap, oob_score=False)
    plain = forest.fit(table, y).apply(table)
    np.testing.assert_array_equal(forest.fit(table, y, sample_weight=2).apply(table), plain)


@pytest.mark.parametrize(
    "labels",
    [
        np.array([False, True]),
        np.array([-7.0, 30.0]),
        np.array(["no", "yes"]),
        pd.Series(["no", "yes"], dtype="category"),
        pd.Series([3, 4], dtype="Int64"),
        np.array(["2020-01-01", "2021-01-01"], "datetime64[D]"),
    ],
)
def test_labels_come_back_as_they_went_in(labels):
    y = labels[REPAID]
    assert list(ForestClassifier(5, bootstrap=False).fit(X, y).predict(X)) == list(y)


def test_the_two_ways_of_voting_part_only_with_impure_leaves():
    def disagreements(depth):
        soft, hard = (
            ForestClassifier(15, voting=voting, max_depth=depth, random_state=0).fit(*CANCER)
            for voting in ("soft", "hard")
        )
        return (soft.predict_proba(CANCER[0]) != hard.predict_proba(CANCER[0])).sum()

    assert disagreements(None) == 0 < disagreements(2)


def test_a_seed_gives_the_same_forest_on_any_number_of_threads(problem):
    forest, table, y = problem
    forest.set_params(n_estimators=120)
    fits = [clone(forest).set_params(n_jobs=n_jobs).fit(table, y) for n_jobs in (None, 3, -1)]
    assert len({(fit.grove_.nodes.tobytes(), fit.oob_score_) for fit in fits}) == 1
    assert len({fit.predict(table).tobytes() for fit in fits}) == 1
    other = forest.set_params(random_state=1).fit(table, y)
    assert other.grove_.nodes.tobytes() != fits[0].grove_.nodes.tobytes()


def test_more_trees_leave_the_first_ones_alone(problem):
    forest, table, y = problem
    few = forest.fit(table, y).predict_trees(table)
    more = forest.set_params(n_estimators=120).fit(table, y).predict_trees(table)
    np.testing.assert_array_equal(more[: len(few)], few)


def test_many_threads_can_fit_and_share_forests_at_once():
    shared = ForestClassifier(40, random_state=0).fit(*CANCER)

    def visit(seed):
        own = ForestClassifier(40, n_jobs=2, random_state=seed).fit(*CANCER)
        return own.predict_proba(CANCER[0]) - shared.predict_proba(CANCER[0])

    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(visit, range(16)))
    np.testing.assert_array_equal(together, [visit(seed) for seed in range(16)])


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_progress_and_cancel(n_jobs):
    forest, reports = ForestClassifier(400, n_jobs=n_jobs, random_state=0), []
    forest.fit(*CANCER, progress=lambda *report: reports.append(report))
    assert reports == sorted(set(reports))
    assert len(reports) > 2
    assert reports[-1] == (400, 400)
    reports.clear()
    with pytest.raises(Cancelled):
        forest.fit(*CANCER, progress=lambda *report: reports.append(report), cancel=reports.__len__)
    assert len(reports) == 1
    with pytest.raises(NotFittedError):
        forest.predict(CANCER[0])


def test_an_error_raised_by_progress_stops_the_fit():
    forest = ForestClassifier(400, n_jobs=2)
    with pytest.raises(ZeroDivisionError):
        forest.fit(*CANCER, progress=lambda done, _total: done / 0)
    assert not hasattr(forest, "estimators_")


def test_fitting_again_forgets_the_old_fit_but_spares_its_trees():
    forest = ForestClassifier(5, oob_score=True, random_state=0).fit(X, REPAID)
    tree = forest.estimators_[0]
    before = tree.predict(X)
    forest.set_params(oob_score=False).fit(*CANCER)
    assert not hasattr(forest, "oob_score_")
    assert len(tree.bag) == 8
    np.testing.assert_array_equal(tree.predict(X), before)


def test_column_names_are_kept_and_checked():
    frame = pd.DataFrame(X, columns=list("abcd"))
    forest = ForestClassifier(5, bootstrap=False, max_features=None).fit(frame, REPAID)
    assert forest.feature_names_in_.tolist() == list("abcd")
    assert explain(forest, frame[:1]).prediction == pytest.approx([0, 1])
    with pytest.raises(ValueError, match="same order"):
        forest.predict(frame[list("dcba")])


def test_no_kind_of_input_compiles_a_kernel_again():
    warm_up()
    modules = [module for name, module in sys.modules.items() if name.startswith("labs.forest.")]
    members = (
        each for module in modules for _, each in inspect.getmembers(module, inspect.isfunction)
    )
    kernels = list(filter(is_jitted, (getattr(each, "__wrapped__", None) for each in members)))
    compiled = [len(kernel.signatures) for kernel in kernels]
    assert min(compiled) >= 1
    for table in (
        X,
        np.asfortranarray(X),
        X.astype(np.float32),
        X.astype(int),
        pd.DataFrame(X),
        X[:, :1],
    ):
        for forest in (
            ForestRegressor(3, oob_score=np.True_, max_depth=np.int8(3), random_state=np.uint32(1)),
            ForestClassifier(3, criterion="entropy", class_weight="balanced", voting="hard"),
        ):
            forest = pickle.loads(pickle.dumps(forest.fit(table, REPAID)))
            forest.estimators_[np.int32(1)].node(np.uint8(0))
            explain(forest, np.asarray(table)[0])
            score_curve(forest, table, REPAID)
            permutation_importance(forest, table, REPAID, groups=[np.zeros(1, np.int8)], oob=True)
    assert [len(kernel.signatures) for kernel in kernels] == compiled


@pytest.mark.parametrize(
    "setting",
    [
        {"n_estimators": 0},
        {"n_estimators": 2.5},
        {"max_features": 0},
        {"max_features": 5},
        {"max_features": 1.5},
        {"max_features": "half"},
        {"max_depth": 0},
        {"min_samples_split": 1},
        {"min_samples_leaf": 0},
        {"max_samples": 0},
        {"max_samples": np.nan},
        {"max_samples": 4, "bootstrap": False},
        {"oob_score": True, "bootstrap": False},
        {"bootstrap": "no"},
        {"criterion": "squared_error"},
        {"splitter": "worst"},
        {"voting": "loud"},
        {"class_weight": "even"},
        {"class_weight": {0: -1}},
        {"n_jobs": 0},
        {"random_state": -1},
    ],
    ids=str,
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        ForestClassifier(**setting).fit(X, REPAID)


@pytest.mark.parametrize("kind", [ForestClassifier, ForestRegressor])
@pytest.mark.parametrize(
    ("table", "y", "message"),
    [
        (np.empty((0, 2)), [], "0 sample"),
        (np.empty((2, 0)), [0, 1], "0 feature"),
        ([1, 2], [0, 1], "2D"),
        ([[1], [np.inf]], [0, 1], "infinity"),
        ([["a"], ["b"]], [0, 1], "convert string"),
        ([[1], [2]], [0], "2 rows but y has 1"),
        ([[1], [2]], None, "y is None"),
        ([[1], [2]], [0, np.nan], "missing"),
        ([[1], [2]], ["a", np.nan], "missing"),
        ([[1], [2]], [0, None], "missing"),
        ([[1], [2]], pd.array(["a", pd.NA], "string"), "missing"),
        ([[1], [2]], [0, np.inf], "infinity"),
        ([[1], [2]], [[0, 1], [1, 0]], "1d array"),
    ],
)
def test_bad_training_data_is_explained(kind, table, y, message):
    with pytest.raises(ValueError, match=message):
        kind().fit(table, y)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda forest: forest.predict(X[:, :3]), "expecting 4 features"),
        (lambda forest: forest.predict_trees(X[0]), "2D"),
        (lambda forest: forest.apply(X * np.inf), "infinity"),
        (lambda forest: forest.estimators_[0].predict(X[:, :3]), "expecting 4 features"),
        (lambda forest: forest.estimators_[0].path(X[0, :3]), "one row of 4"),
        (lambda forest: explain(forest, X), "one row of 4"),
        (lambda forest: score_curve(forest, X[:5], REPAID[:5], oob=True), "8 training rows"),
        (lambda forest: strength_and_correlation(forest, X, REPAID + 5), "its own labels"),
        (lambda forest: permutation_importance(forest, X, REPAID, 0), "n_repeats"),
        (lambda forest: permutation_importance(forest, X, REPAID, groups=[[4]]), "groups"),
        (lambda forest: permutation_importance(forest, X, REPAID, groups=[0, 1]), "groups"),
    ],
)
@pytest.mark.filterwarnings("ignore:invalid value")
def test_a_bad_question_is_explained(ask, message):
    with pytest.raises(ValueError, match=message):
        ask(ForestClassifier(5, random_state=0).fit(X, REPAID))
