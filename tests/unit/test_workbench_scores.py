"""Scores that answer the user's question: subjects, time, many labels and rare outcomes."""

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.model_selection import KFold
from sklearn.preprocessing import OneHotEncoder, TargetEncoder

from labs.tables import TableError
from labs.workbench import assess, tuning
from labs.workbench.importance import shuffle_columns
from labs.workbench.plan import Plan
from labs.workbench.problem import Holdout, split
from labs.workbench.scoring import grow
from labs.workbench.suspects import Suspects, find_suspects
from tests.generated_tables import (
    RESPONSES,
    catalogue,
    dataset_of,
    independent,
    many_shops,
    over_time,
    repeated_subjects,
)


def kinds(frame):
    return set(assess(dataset_of(frame)).scores) - {"random"}


def shops(labels, effect, seed=0):
    random = np.random.default_rng(seed)
    shop = random.integers(labels, size=900)
    y = effect * random.normal(size=labels)[shop] + random.normal(0, 0.2, 900)
    return pd.DataFrame({"shop": [f"S{each}x" for each in shop], "x": random.random(900), "y": y})


@pytest.mark.sweep
def test_independent_rows_seldom_get_a_second_score():
    assert sum(bool(kinds(independent(seed))) for seed in range(100)) <= 5


@pytest.mark.sweep
def test_a_clear_subject_or_time_effect_nearly_always_gets_one():
    found = sum("groups" in kinds(repeated_subjects(seed)) for seed in range(50))
    assert found + sum("time" in kinds(over_time(seed)) for seed in range(50)) >= 95


@pytest.mark.parametrize("seed", range(4))
def test_new_subjects_score_far_lower_whether_they_are_text_or_numbers(seed):
    frame = repeated_subjects(seed)
    found = assess(dataset_of(frame))
    assert found.columns == {"groups": frame.columns[0]}
    assert found.scores["groups"] < found.scores["random"] - 0.15


@pytest.mark.parametrize("seed", range(3), ids=["date", "year", "counter"])
def test_the_latest_rows_of_a_drifting_target_cannot_be_forecast(seed):
    frame = over_time(seed)
    found = assess(dataset_of(frame))
    assert found.columns == {"time": frame.columns[0]}
    assert found.scores["time"] < 0.2 < found.scores["random"]


def test_without_a_column_of_times_the_order_of_the_file_tells():
    assert assess(dataset_of(over_time(0).sort_index().iloc[:, 1:])).columns == {"time": None}


@pytest.mark.parametrize("by", ["y", "shop", "x"])
def test_a_category_that_predicts_raises_no_alarm_however_the_file_is_sorted(by):
    frame = shops(30, 1).eval("y = y + 5 * x").sort_values(by)
    assert not kinds(frame)
    assert not kinds(frame.assign(id=range(900), y=np.where(frame["y"] > 2.5, "high", "low")))


def test_a_trend_that_levels_off_is_found():
    random = np.random.default_rng(0)
    climb = 5 * np.minimum(np.arange(120), 80) / 80 + random.normal(0, 0.4, 120)
    found = assess(
        dataset_of(pd.DataFrame({"year": range(1901, 2021), "x": random.random(120), "y": climb}))
    )
    assert found.scores["time"] < 0.2 < 0.7 < found.scores["random"]


def test_an_id_that_follows_the_alphabet_is_asked_about_and_not_scored():
    fit = assess(dataset_of(catalogue())).fit
    assert find_suspects(fit) == Suspects(unsure=(Holdout("time", "item_id"),))


@pytest.mark.parametrize("seed", range(3))
def test_a_measurement_that_fixes_the_other_columns_is_no_subject(seed):
    random = np.random.default_rng(seed)
    engine = random.integers(50, size=400)
    own = (np.arange(50)[:, None] + random.normal(0, 6, (50, 3)))[engine].round(1)
    frame = pd.DataFrame(own, columns=["weight", "size", "y"]).assign(power=60 + engine)
    assert find_suspects(assess(dataset_of(frame)).fit) == Suspects()


def test_text_cannot_say_which_rows_are_the_latest():
    with pytest.raises(TableError, match="takes a column of dates or numbers"):
        split(dataset_of(shops(30, 1)), 0, Holdout("time", "shop"))


def test_a_second_score_is_the_score_of_that_split():
    dataset = dataset_of(repeated_subjects(2))
    [(holdout, score)] = assess(dataset, 3).second.items()
    assert grow(split(dataset, 3, holdout), Plan()).marks["forest"].score == score


def test_no_group_stands_on_both_sides_of_the_split_or_of_a_fold():
    frame = shops(30, 1)
    frame.loc[:9, "shop"] = None
    problem = split(dataset_of(frame), 0, Holdout("groups", "shop"))
    parts = [(problem.train[one], problem.train[other]) for one, other in problem.folds()]
    assert len(parts) == 5
    assert list(problem.encoding.groups) == ["x"]
    for one, other in [(problem.train, problem.test), *parts]:
        assert set(frame["shop"][one].dropna()).isdisjoint(frame["shop"][other])


def test_only_earlier_rows_teach_in_the_split_and_in_every_fold():
    frame = over_time(1).sample(frac=1, random_state=0, ignore_index=True)
    problem = split(dataset_of(frame), 0, Holdout("time", "year"))
    parts = [(problem.train[one], problem.train[other]) for one, other in problem.folds()]
    assert len(parts) == 5
    for one, other in [(problem.train, problem.test), *parts]:
        assert frame["year"][one].max() < frame["year"][other].min()


@pytest.mark.parametrize("kind", ["groups", "time"])
def test_a_column_with_one_value_cannot_split_the_rows(kind):
    with pytest.raises(TableError, match="“same” has too few different values"):
        split(dataset_of(shops(30, 1).assign(same=1)), 0, Holdout(kind, "same"))


def test_sixty_equally_common_labels_all_count():
    assert assess(dataset_of(shops(60, 1))).scores["random"] > 0.9


def scikit_learns_best(problem):
    """With the shop as a yes or no each, or as a mean."""
    inputs, y, train, test = problem.dataset.inputs, problem.dataset.y, problem.train, problem.test
    rest, shop = pd.get_dummies(inputs.drop(columns="shop")).to_numpy(float), inputs[["shop"]]
    forest = RandomForestClassifier if problem.classify else RandomForestRegressor
    means = TargetEncoder(target_type="continuous", cv=KFold(5, shuffle=True, random_state=0))
    scores = []
    for encoder in (OneHotEncoder(sparse_output=False, handle_unknown="ignore"), means):
        X = np.c_[rest[train], encoder.fit_transform(shop.iloc[train], y[train])]
        X_test = np.c_[rest[test], encoder.transform(shop.iloc[test])]
        scores.append(forest(50, random_state=0).fit(X, y[train]).score(X_test, y[test]))
    return max(scores)


@pytest.mark.sweep
@pytest.mark.parametrize("classes", [False, True], ids=["number", "classes"])
@pytest.mark.parametrize("response", RESPONSES[:-1])
def test_many_labels_score_as_well_as_the_better_encoding_in_scikit_learn(response, classes):
    frame = many_shops(response)
    fit = grow(split(dataset_of(frame.eval("y = y > 0") if classes else frame), 0), Plan())
    assert fit.marks["forest"].score > scikit_learns_best(fit.problem) - 0.03
    assert fit.marks["oob"].score < fit.marks["forest"].score + 0.05


def test_shops_with_like_means_are_told_apart_and_noise_is_not():
    fit = grow(split(dataset_of(many_shops("weekend")), 0), Plan(25))
    assert fit.marks["forest"].score > 0.8
    assert "link of “day is weekend” to the mean y in this shop" in fit.problem.encoding.names
    fit = grow(split(dataset_of(many_shops("none")), 0), Plan(25))
    assert len(fit.problem.encoding.groups["shop"]) == 1
    assert max(fit.marks["forest"].score, fit.marks["oob"].score) < 0


def test_labels_that_say_nothing_flatter_neither_the_test_nor_out_of_bag_nor_a_fold():
    fit = assess(dataset_of(shops(200, 0))).fit
    (trial,) = tuning.search(fit.problem, [Plan(25, "all", leaf=5)], "folds")
    assert max(fit.marks["forest"].score, fit.marks["oob"].score, trial.score) < 0


def test_a_fold_is_encoded_without_the_targets_that_it_is_judged_on():
    frame = shops(60, 1)
    before = split(dataset_of(frame), 0)
    learn, check = before.folds()[0]
    frame.loc[before.train[check], "y"] += 100
    after = split(dataset_of(frame), 0)
    for one, other in zip(before.fold(learn, check), after.fold(learn, check), strict=True):
        np.testing.assert_array_equal(one, other)


def test_a_column_that_multiplies_a_rare_risk_ranks_first():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.integers(2, size=(1500, 4)), columns=[*"abcd"])
    frame["y"] = random.random(1500) < np.where(frame["c"], 0.2, 0.005)
    falls = shuffle_columns(assess(dataset_of(frame)).fit).falls
    assert falls.pop("c") > 3 * max(map(abs, falls.values()))
