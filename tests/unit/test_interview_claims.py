"""The bank's claims that no lab measures, checked by running them."""

from math import comb, exp

import numpy as np
import pandas as pd
import pytest
import sklearn
from scipy.stats import binom, entropy, ks_2samp
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import load_breast_cancer, make_classification
from sklearn.ensemble import (
    ExtraTreesClassifier,
    GradientBoostingRegressor,
    IsolationForest,
    RandomForestClassifier,
    RandomForestRegressor,
    StackingClassifier,
)
from sklearn.feature_selection import SelectFromModel
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import brier_score_loss, recall_score, roc_auc_score
from sklearn.model_selection import GroupKFold, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

from labs import small_table
from labs.cases.tables import cause_of
from labs.forest import ForestClassifier, ForestRegressor, gini
from labs.forest.importance import explain
from labs.gini import best, splits
from labs.interview.bank import QUESTIONS

X, y = make_classification(2400, 20, n_informative=8, n_redundant=6, flip_y=0.08, random_state=0)


def accuracy(model, X=X, y=y, rows=400):
    return model.fit(X[:rows], y[:rows]).score(X[rows:], y[rows:])


def over_seeds(kind, seeds, **settings):
    return np.array([accuracy(kind(random_state=seed, **settings)) for seed in range(seeds)])


@pytest.mark.sweep
def test_gini_and_entropy_differ_about_as_much_as_two_seeds():
    by_gini, by_entropy = (
        over_seeds(RandomForestClassifier, 6, n_estimators=40, criterion=name)
        for name in ("gini", "entropy")
    )
    assert abs(by_gini.mean() - by_entropy.mean()) < np.ptp(by_gini) < 0.03


def test_a_forest_of_one_tree_is_worse_than_a_plain_tree():
    lone = over_seeds(RandomForestClassifier, 30, n_estimators=1)
    assert np.mean(lone < over_seeds(DecisionTreeClassifier, 30)) > 0.7


def test_the_spellings_of_max_features():
    def offered(spelling):
        forest = RandomForestClassifier(1, max_features=spelling).fit(X[:20], y[:20])
        return forest.estimators_[0].max_features_

    assert [offered(each) for each in (1, "sqrt", 0.5, 1.0)] == [1, 4, 10, 20]
    assert RandomForestRegressor().max_features == 1.0
    assert not ExtraTreesClassifier().bootstrap
    assert comb(28, 5) / comb(30, 5) == pytest.approx(2 / 3, abs=0.03)


def test_oob_score_counts_rows_without_a_vote_as_the_first_class():
    with pytest.warns(UserWarning, match="do not have OOB scores"):
        forest = RandomForestClassifier(3, oob_score=True, random_state=0).fit(X, y)
    votes = np.nan_to_num(forest.oob_decision_function_)
    unscored = votes.sum(axis=1) == 0
    assert unscored.mean() == pytest.approx(0.25, abs=0.04)
    assert forest.oob_score_ == np.mean(np.where(unscored, 0, votes.argmax(axis=1)) == y)


def test_the_best_of_many_oob_scores_flatters():
    """The labels are coin flips, so every forest's true accuracy is a half."""

    def best_score(seed):
        random = np.random.default_rng(seed)
        X, y = random.random((200, 5)), random.integers(2, size=200)
        forests = (
            ForestClassifier(25, oob_score=True, max_depth=depth, random_state=depth)
            for depth in range(1, 21)
        )
        return max(forest.fit(X, y).oob_score_ for forest in forests)

    assert np.mean([best_score(seed) for seed in range(20)]) > 0.53


def test_size_grows_with_the_rows():
    def nodes(rows):
        random = np.random.default_rng(rows)
        X = random.random((rows, 4))
        forest = RandomForestClassifier(5, random_state=0).fit(X, X[:, 0] > random.random(rows))
        return sum(tree.tree_.node_count for tree in forest.estimators_)

    assert 8 < nodes(10_000) / nodes(1000) < 12


def test_more_cores_give_the_same_trees():
    X, y = load_breast_cancer(return_X_y=True)
    one, two = (RandomForestClassifier(8, n_jobs=n, random_state=0).fit(X, y) for n in (1, 2))
    assert np.array_equal(one.apply(X), two.apply(X))


def test_a_gap_can_be_the_signal():
    X, y = np.array([[np.nan], [1.0], [np.nan], [2.0]] * 5), [0, 1, 0, 1] * 5
    assert RandomForestClassifier(10, random_state=0).fit(X, y).score(X, y) == 1


def test_a_category_must_be_encoded_first():
    towns = pd.DataFrame({"town": pd.Categorical(["Ash", "Elm", "Oak", "Elm"])})
    with pytest.raises(ValueError, match="could not convert"):
        RandomForestClassifier(1).fit(towns, [0, 1, 0, 1])


@pytest.mark.filterwarnings("ignore:X does not have valid feature names")
def test_from_1_10_a_forest_takes_categories_if_asked():
    defaults = RandomForestClassifier().get_params()
    takes_them = tuple(map(int, sklearn.__version__.split(".")[:2])) >= (1, 10)
    assert ("categorical_features" in defaults) == takes_them
    if not takes_them:
        return

    def fitted(kind, towns, labels):
        table = pd.DataFrame({"town": [f"town {number}" for number in range(towns)]})
        model = kind(1, max_depth=1, bootstrap=False, categorical_features=["town"])
        return model.fit(table, np.arange(towns) % labels).score(table, np.arange(towns) % labels)

    assert defaults["categorical_features"] is None
    assert fitted(RandomForestClassifier, 255, 2) == fitted(RandomForestRegressor, 8, 2) == 1
    for towns, labels in ((300, 2), (9, 3)):
        with pytest.raises(ValueError, match=r"(?i)categor"):
            fitted(RandomForestClassifier, towns, labels)


@pytest.mark.filterwarnings("ignore:Some inputs do not have OOB scores")
def test_balanced_weights_leave_rare_rows_with_no_oob_vote():
    X, y = make_classification(3000, 8, weights=[0.97], class_sep=2, flip_y=0, random_state=0)

    def recalls(weight):
        model = RandomForestClassifier(40, class_weight=weight, oob_score=True, random_state=0)
        votes = model.fit(X[:1500], y[:1500]).oob_decision_function_.argmax(axis=1)
        return recall_score(y[:1500], votes), recall_score(y[1500:], model.predict(X[1500:]))

    out_of_bag, tested = recalls("balanced")
    assert out_of_bag < 0.05 and tested > 0.6
    out_of_bag, tested = recalls("balanced_subsample")
    assert out_of_bag == pytest.approx(tested, abs=0.2)


def test_oob_error_flatters_a_forecast():
    for seed in range(3):
        days = np.arange(400.0)[:, None]
        sales = np.random.default_rng(seed).normal(0.2, 1, len(days)).cumsum()
        forest = RandomForestRegressor(40, oob_score=True, random_state=0)
        forest.fit(days[:300], sales[:300])
        ahead = np.abs(forest.predict(days[300:]) - sales[300:]).mean()
        assert ahead > 3 * np.abs(forest.oob_prediction_ - sales[:300]).mean()


def normal(rows, columns, seed=0):
    return np.random.default_rng(seed).normal(size=(rows, columns))


def forest(**settings):
    return ForestClassifier(40, random_state=0, **settings)


def test_every_run_that_the_bank_names_is_here():
    assert {f"test_{run}" for each in QUESTIONS.values() for run in each.runs} <= set(globals())


def test_information_gain():
    def gain(left, right):
        after = sum(sum(side) * entropy(side, base=2) for side in (left, right)) / sum(left + right)
        return entropy(np.add(left, right), base=2) - after

    assert gain((4, 0), (0, 4)) == 1
    sides = [(no, yes) for no in range(4) for yes in range(4) if no + yes]
    assert min(gain(left, right) for left in sides for right in sides) > -1e-12


def test_identical_rows_leave_an_impure_leaf():
    tree = DecisionTreeClassifier().fit([[1], [1], [2]], [0, 1, 1])
    assert tree.predict_proba([[1]]).tolist() == [[0.5, 0.5]]


def test_contributions_need_the_starting_value():
    found = explain(forest().fit(X[:200], y[:200]), X[200])
    parts = found.contributions.sum(axis=0)
    assert found.baseline + parts == pytest.approx(found.prediction)
    assert parts != pytest.approx(found.prediction, abs=0.1)


def test_expected_accuracy_can_dip():
    """Exact, for rows that a tree gets right with these chances."""
    chances = np.array([0.8, 0.8, 0.8, 0.4])
    right = [binom.sf(trees // 2, trees, chances) for trees in (1, 11, 501)]
    assert right[0][-1] == pytest.approx(0.4) and right[-1][-1] < 1e-4
    assert right[0].mean() < right[2].mean() < right[1].mean()


def test_each_of_forest_and_logistic_regression_wins_somewhere():
    X = normal(2400, 5)
    for y, winner in ((X.sum(axis=1) > 0, 0), (X[:, 0] * X[:, 1] > 0, 1)):
        scores = [accuracy(model, X, y) for model in (LogisticRegression(), forest())]
        assert scores[winner] > scores[1 - winner] + 0.05


def test_an_odd_row_has_short_paths():
    X = np.vstack([normal(200, 2), [[6, 6]]])
    trees = IsolationForest(n_estimators=30, random_state=0).fit(X).estimators_
    assert sum(tree.decision_path(X).sum(axis=1) for tree in trees).argmin() == 200


def test_a_forest_can_be_too_timid_and_a_sigmoid_mends_it():
    X = normal(3000, 10)
    y = X.sum(axis=1) > 0
    raw, mended = (
        model.fit(X[:1000], y[:1000]).predict_proba(X[1000:])[:, 1]
        for model in (forest(), CalibratedClassifierCV(forest()))
    )
    assert y[1000:][abs(raw - 0.8) <= 0.05].mean() > 0.9
    assert brier_score_loss(y[1000:], mended) < brier_score_loss(y[1000:], raw)


def test_auc_is_about_order():
    X = normal(4000, 3)
    y = np.random.default_rng(1).random(len(X)) < 0.15 * (X[:, 0] > 1.1)
    risk = forest(min_samples_leaf=30).fit(X[:2000], y[:2000]).predict_proba(X[2000:])[:, 1]
    gaps = risk[y[2000:], None] - risk[~y[2000:]]
    auc = roc_auc_score(y[2000:], risk)
    assert auc == pytest.approx(np.mean(gaps > 0) + np.mean(gaps == 0) / 2)
    assert auc > 0.85 and risk.max() < 0.5


def test_leaf_size_shrinks_a_forest_and_a_small_m_does_not():
    def nodes_and_depth(**settings):
        grown = RandomForestClassifier(5, random_state=0, **settings).fit(X[:800], y[:800])
        return np.mean([(each.tree_.node_count, each.get_depth()) for each in grown.estimators_], 0)

    assert all(nodes_and_depth(min_samples_leaf=20) < nodes_and_depth())
    assert nodes_and_depth(max_features=1)[0] > nodes_and_depth()[0]


def test_watching_inputs_misses_a_change_in_the_labels():
    old, tested, new = (normal(500, 3, seed) for seed in range(3))
    model = forest().fit(old, old[:, 0] > 0)

    def drift(rows):
        return ks_2samp(*(model.predict_proba(each)[:, 1] for each in (tested, rows))).statistic

    assert drift(new) < 0.1 < 0.25 < drift(new + 1)
    assert model.score(new, new[:, 1] > 0) < 0.6


def test_the_code_has_the_mistake_that_the_answer_names():
    code = {"np": np}
    for each in QUESTIONS.values():
        exec(each.code, code)
    assert code["score"]([1], [0, 0, 1, 1]) == 0.25 != 4 / 5 * 0.5
    assert code["bag"](8, np.random.default_rng(0)).tolist() == list(range(8))
    trees, bags = [lambda x: 1, lambda x: 1, lambda x: 0], [[0], [0], [1]]
    assert code["oob_vote"](trees, bags, [[0.0]], 0) == 1
    assert code["grow"](np.array([3, 1, 2]), np.array([0, 1, 2])) == (2, (1.5, 1, 2), 0)
    with pytest.raises(RecursionError):
        code["grow"](np.array([1, 1]), np.array([0, 1]))


def test_each_cause_leaves_the_evidence_that_its_question_gives():
    def folds(X, y, groups=None):
        cv = KFold(3, shuffle=True, random_state=0) if groups is None else GroupKFold(3)
        return cross_val_score(forest(), X, y, groups=groups, cv=cv).mean()

    X, luck, later = normal(600, 3), normal(600, 1, 1)[:, 0], np.arange(600) >= 450
    y, customer = X[:, 0] + luck > 0, np.arange(600) // 5
    assert folds(X[customer], y[customer]) > 0.95 > 0.8 > folds(X[customer], y[customer], customer)

    leaky, empty = np.c_[X, y], np.c_[X, np.zeros(600)]
    misled = forest().fit(leaky[:300], y[:300]).score(empty[300:], y[300:])
    assert folds(leaky, y) > 0.99 and misled < accuracy(forest(), X, y, 300) - 0.1

    drifting = np.where(later, X[:, 1], X[:, 0]) > 0
    assert folds(X, drifting) > 0.8 > 0.6 > accuracy(forest(), X, drifting, 450)

    size, larger = np.arange(200.0)[:, None], [[300.0], [400.0]]
    price = 2 * size[:, 0] + luck[:200]
    flat = ForestRegressor(20, random_state=0).fit(size, price).predict(larger)
    assert flat[0] == flat[1] <= price.max()
    trend = LinearRegression().fit(size, price)
    rest = ForestRegressor(20, random_state=0).fit(size, price - trend.predict(size))
    assert trend.predict(larger) + rest.predict(larger) == pytest.approx([600, 800], abs=5)


def test_the_sums_in_the_probes():
    assert (gini((1, 1, 1)), gini((1, 3))) == pytest.approx((2 / 3, 0.375))
    assert pytest.approx(exp(-0.5)) == (1 - 1e-6) ** 5e5 and round(exp(-0.5), 2) == 0.61
    assert round(500 * exp(-1)) == 184 and round(1 - (7 / 8) ** 8, 2) == 0.66
    board, labels = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    trees = (DecisionTreeClassifier(max_depth=depth).fit(board, labels) for depth in (1, 2))
    assert [tree.score(board, labels) for tree in trees] == [0.5, 1]


def test_what_the_probes_say_of_a_tree():
    def leaves(X, y, **fit):
        return DecisionTreeClassifier(random_state=0).fit(X, y, **fit).apply(X)

    rows, labels = np.exp(X[:60, :2]), y[:60]
    assert np.array_equal(leaves(rows, labels), leaves(np.log(rows), labels))
    twice = leaves(np.vstack([rows, rows[:9]]), np.r_[labels, labels[:9]])[:60]
    assert np.array_equal(twice, leaves(rows, labels, sample_weight=1 + (np.arange(60) < 9)))
    for kind in (RandomForestClassifier, ForestClassifier):
        hidden = kind(9, max_features=1, bootstrap=False).fit([[5, 5, 0], [5, 5, 1]], [0, 1])
        assert hidden.predict_proba([[5, 5, 1]]).tolist() == [[0, 1]]


def test_a_forest_relies_on_what_it_does_not_need():
    X = normal(1400, 3)
    X[:, 1] = X[:, 0] + 0.02 * X[:, 1]
    y, shuffled = X[:, 0] > 0, X[400:].copy()
    shuffled[:, 0] = np.roll(shuffled[:, 0], 1)
    whole = accuracy(model := forest(), X, y)
    assert (
        whole - model.score(shuffled, y[400:])
        > 0.1
        > 0.02
        > whole - accuracy(forest(), X[:, 1:], y)
    )


def test_with_no_strong_feature_either_a_small_m_or_bagging_can_win():
    def lead_of_bagging(kind, X, y, rows):
        one, every = (
            accuracy(kind(100, max_features=m, random_state=0), X, y, rows) for m in (1, 1.0)
        )
        return every - one

    def esl(seed):
        X = normal(700, 51, seed)
        return lead_of_bagging(
            ForestRegressor, X[:, 1:], X[:, 1:].sum(axis=1) / 50**0.5 + X[:, 0], 100
        )

    def twonorm(seed):
        y = np.arange(1300) % 2
        X = normal(1300, 20, seed) + (2 * y[:, None] - 1) * 2 / 20**0.5
        return lead_of_bagging(ForestClassifier, X, y, 300)

    assert np.mean([esl(seed) for seed in range(12)]) > 0
    assert all(twonorm(seed) < 0 for seed in range(3))


def test_a_question_on_a_cause_links_to_a_case_with_that_cause():
    linked = {
        name: cause_of(int(each.link.removeprefix("cases?seed=")))
        for name, each in QUESTIONS.items()
        if each.link.startswith("cases")
    }
    assert linked == {
        "case-customers": "duplicates",
        "case-leak": "leak",
        "case-drift": "drift",
        "case-range": "extrapolation",
    }


def test_stopping_early_misses_what_pruning_after_keeps():
    board, labels = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    for setting, leaves in (("min_impurity_decrease", 1), ("ccp_alpha", 4)):
        assert DecisionTreeClassifier(**{setting: 0.05}).fit(board, labels).get_n_leaves() == leaves


def test_pruning_helps_a_tree_and_a_forest_helps_more():
    def scores(seed):
        X = normal(1200, 5, seed)
        y = X @ [1.6, 0.8, -1, 0.6, 1.7] > 0
        trees = (DecisionTreeClassifier(ccp_alpha=alpha, random_state=0) for alpha in (0, 0.01))
        return [accuracy(model, X[:, :4], y, 200) for model in (*trees, forest())]

    full, pruned, averaged = np.mean([scores(seed) for seed in range(30)], axis=0)
    assert full < pruned < averaged


def test_ccp_alpha_gives_the_subtree_of_lowest_cost():
    def lowest_cost(tree, alpha, node=0):
        as_leaf = tree.impurity[node] * tree.n_node_samples[node] / 200 + alpha
        sides = tree.children_left[node], tree.children_right[node]
        if sides[0] < 0:
            return as_leaf
        return min(as_leaf, sum(lowest_cost(tree, alpha, side) for side in sides))

    def grown(**settings):
        return DecisionTreeClassifier(random_state=0, **settings).fit(X[:200], y[:200]).tree_

    assert DecisionTreeClassifier().ccp_alpha == 0
    for alpha in (0.005, 0.01, 0.03):
        pruned = grown(ccp_alpha=alpha)
        costs = pruned.impurity * pruned.n_node_samples / 200 + alpha
        assert costs[pruned.children_left < 0].sum() == pytest.approx(lowest_cost(grown(), alpha))


def test_a_tree_by_entropy_still_splits_in_two():
    tree = DecisionTreeClassifier(criterion="entropy").fit([[0], [1], [2]], [0, 1, 2])
    assert (tree.get_depth(), tree.tree_.node_count) == (2, 5)


def test_the_gain_ratio_weakens_an_id_but_does_not_beat_it():
    (outlook,) = splits(0, small_table.read("tennis"), "entropy", branch_each=True)
    gain_of_id = entropy((9, 5), base=2)
    assert gain_of_id / outlook.gain > gain_of_id / np.log2(14) / outlook.gain_ratio > 1


@pytest.mark.parametrize(("criterion", "labels"), [("gini", 2), ("squared error", 9)])
def test_sorting_a_category_by_its_target_finds_its_best_split(criterion, labels):
    for seed in range(10):
        towns = np.array(list("abcdef" * 8))
        target = np.random.default_rng(seed).integers(labels, size=len(towns)).astype(float)
        means = [float(target[towns == town].mean()) for town in towns]
        columns = tuple(towns.tolist()), tuple(means), tuple(target.tolist())
        table = small_table.SmallTable(("town", "mean", "y"), columns, "y", labels == 2)
        every, in_order = (splits(column, table, criterion) for column in (0, 1))
        assert len(every) == 2**5 - 1 and len(in_order) <= 5
        assert best(in_order)[0].score == pytest.approx(best(every)[0].score)


def test_selecting_before_the_folds_flatters_noise():
    def scores(seed):
        X, y = normal(40, 500, seed), np.arange(40) % 2
        ranker = RandomForestClassifier(60, random_state=0)
        selector = SelectFromModel(ranker, threshold=0, max_features=10)
        before = cross_val_score(forest(), selector.fit_transform(X, y), y, cv=3)
        return before.mean(), cross_val_score(make_pipeline(selector, forest()), X, y, cv=3).mean()

    before, inside = np.mean([scores(seed) for seed in range(5)], axis=0)
    assert before > 0.7 > 0.6 > inside


def test_an_outlier_in_a_feature_changes_no_division():
    rows = np.exp(X[:200, :3])
    typed = np.where(rows == rows[:, 0].max(), 1000 * rows, rows)
    right, wrong = (
        RandomForestClassifier(20, random_state=0).fit(each, y[:200]) for each in (rows, typed)
    )
    for one, other in zip(right.estimators_, wrong.estimators_, strict=True):
        assert np.array_equal(one.tree_.n_node_samples, other.tree_.n_node_samples)


def test_an_outlier_in_the_target_harms_its_neighbours():
    size = np.arange(100.0, 300)[:, None]
    typed = np.where(size[:, 0] == 200, 100 * 200, size[:, 0])

    def too_high(target=typed, back=np.array, **settings):
        model = RandomForestRegressor(50, random_state=0, **settings).fit(size, target)
        return back(model.predict([[200.3], [120.3]])) / [200.3, 120.3]

    near, far = too_high()
    assert near > 40 and far == pytest.approx(1, abs=0.02)
    assert too_high(np.log(typed), np.exp)[0] < near / 2
    assert too_high(criterion="absolute_error")[0] > 40
    assert too_high(criterion="absolute_error", min_samples_leaf=10)[0] < 1.1


def test_boosting_overfits_and_half_the_rate_needs_twice_the_rounds():
    X = normal(2200, 4)
    y = X[:, 0] + X[:, 1] * X[:, 2] / 2 + X[:, 3]

    def losses(rate):
        model = GradientBoostingRegressor(learning_rate=rate, n_estimators=300, random_state=0)
        rounds = model.fit(X[:200, :3], y[:200]).staged_predict(X[200:, :3])
        return np.array([np.mean((each - y[200:]) ** 2) for each in rounds])

    fast, slow = losses(0.1), losses(0.05)
    assert fast[-1] > 1.1 * fast.min() and 1.5 < slow.argmin() / fast.argmin() < 2.7


def test_a_stack_needs_predictions_for_unseen_rows():
    X = normal(2400, 11)
    X, y = X[:, 1:], X.sum(axis=1) > 0
    first = [("forest", RandomForestClassifier(30, random_state=0)), ("line", LogisticRegression())]
    for _, model in first:
        model.fit(X[:400], y[:400])
    honest, flattered = (StackingClassifier(first, cv=cv) for cv in (None, "prefit"))
    assert accuracy(honest, X, y) > accuracy(flattered, X, y)
    weights = [stack.final_estimator_.coef_[0] for stack in (honest, flattered)]
    assert [each.argmax() for each in weights] == [1, 0]


def test_a_small_tree_matches_a_forest_on_a_few_sharp_rules():
    X = normal(2400, 6)
    y = ((X[:, 0] > 0) & (X[:, 1] > -0.5)) ^ (X[:, 5] > 1.3)
    tree = DecisionTreeClassifier(max_depth=2, random_state=0)
    assert accuracy(tree, X[:, :5], y) >= accuracy(forest(), X[:, :5], y) - 0.005


def test_scikit_learn_averages_probabilities_and_extra_trees_has_no_oob_score():
    model = RandomForestClassifier(3, max_depth=2, random_state=0).fit(X[:200], y[:200])
    chances = np.mean([tree.predict_proba(X) for tree in model.estimators_], axis=0)
    assert np.array_equal(model.predict(X), chances.argmax(axis=1))
    with pytest.raises(ValueError, match="bootstrap"):
        ExtraTreesClassifier(3, oob_score=True).fit(X[:200], y[:200])
