"""The conclusions of the lab on more trees, over many seeds."""

import numpy as np
import pytest

from labs.forest import ForestClassifier, draw_bags
from labs.more_trees import (
    DATA,
    KNOBS,
    chance_of_twin,
    climb,
    deal,
    error,
    estimate,
    grow,
    turn_knobs,
)
from labs.reporting import draw_seed, stream
from pages.more_trees import Settings, estimates, growth, knobs


def reports_of(work, *args):
    reports = []
    final = work(*args, report=lambda done, so_far=None: reports.append((done, so_far)))
    shares = [done for done, _ in reports]
    assert shares == sorted(shares) and shares[-1] == 1
    return [so_far for _, so_far in reports if so_far is not None], final


def test_a_curve_passes_through_the_errors_of_smaller_forests():
    data, found = DATA["cancer"](), grow("cancer", 50, 2, seed=3)
    for trees in (1, 7, 50):
        forest = ForestClassifier(
            trees, min_samples_leaf=2, oob_score=True, random_state=draw_seed(stream(3, 4))
        ).fit(data.X_train, data.y_train)
        assert found.test[4, trees - 1] == pytest.approx(error(forest, data.X_test, data.y_test))
        assert found.train[4, trees - 1] == pytest.approx(error(forest, data.X_train, data.y_train))
        assert found.oob[4, trees - 1] == pytest.approx(1 - forest.oob_score_)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "trees", "seeds"),
    [("applicants", 1000, 8), ("exam", 1000, 40), ("cancer", 1000, 20), ("noisy", 200, 4)],
)
def test_test_error_settles_below_one_tree_while_training_error_vanishes(name, trees, seeds):
    found = grow(name, trees, 1, seed=0, seeds=seeds)
    test, one_row = found.test.mean(axis=0), 1 / len(DATA[name]().y_test)
    assert found.train[:, -1].max() == 0
    assert test[-1] < found.one_tree.mean()
    assert test[-1] < test[trees // 10 :].min() + max(one_row, 0.005)


def test_ten_trees_on_the_exam_are_a_matter_of_luck():
    test = grow("exam", 100, 1, seed=0, seeds=100).test
    assert (test[:, 9] > test[:, 99]).any() and (test[:, 9] < test[:, 99]).any()


@pytest.mark.parametrize("seed", range(6))
def test_the_guess_levels_off(seed):
    assert growth.judge(growth.first_seed(Settings(trees=1000, seed=seed)), test_rows=3000)[0] == [
        growth.LEVELS
    ]


@pytest.mark.parametrize("name", DATA)
def test_a_deal_never_tests_on_a_training_row(name):
    data = deal(name, stream(0, 0))
    assert not set(map(tuple, data.X_train)) & set(map(tuple, data.X_test))


@pytest.mark.parametrize("seed", range(3))
def test_depth_and_leaf_size_overfit_noisy_labels_and_tree_count_does_not(seed):
    found = turn_knobs("applicants", 5, seed)
    assert [climb(sweep.test).verdict for sweep in found.values()] == [0, 1, 1]
    assert "With more trees, its test error ends about the same" in knobs.describe_errors(found)


@pytest.mark.sweep
def test_a_hundred_trees_blunt_the_harm_of_depth_without_removing_it():
    sweep = turn_knobs("applicants", 100, 0)["max_depth"]
    forest, single = (each.last - each.lowest for each in map(climb, (sweep.test, sweep.one_tree)))
    assert 0 < forest < single


@pytest.mark.sweep
def test_a_tiny_test_set_is_not_mistaken_for_overfitting():
    sweeps = [turn_knobs("exam", 5, seed)["n_estimators"] for seed in range(20)]
    assert all(climb(sweep.test).verdict != 1 for sweep in sweeps)
    assert climb(turn_knobs("cancer", 5, 0)["n_estimators"].test).verdict == 0


def test_size_grows_with_every_tree_but_stops_growing_with_depth():
    found = turn_knobs("cancer", 5, 0)
    per_tree = found["n_estimators"].nodes.mean(axis=0) / KNOBS["n_estimators"]
    assert per_tree == pytest.approx(per_tree[-1], rel=0.2)
    stumps, *_, deep, deeper = found["max_depth"].nodes.mean(axis=0)
    assert stumps == 5 * 3
    assert deep == pytest.approx(deeper, rel=0.01)


@pytest.mark.sweep
@pytest.mark.parametrize(("name", "seed"), [("applicants", 0), ("cancer", 1), ("cancer", 2)])
def test_oob_error_agrees_with_cross_validation_and_the_test_set(name, seed):
    found = estimate(name, 100, 1, seed)
    for other in (found.folds, found.test):
        assert found.oob.mean() == pytest.approx(other.mean(), abs=0.02)


@pytest.mark.parametrize("seed", range(5))
def test_oob_error_is_gloomy_with_few_trees(seed):
    found = estimate("noisy", 5, 1, seed)
    assert found.oob.mean() > found.test.mean() + 0.02


@pytest.mark.sweep
@pytest.mark.parametrize("name", DATA)
@pytest.mark.parametrize("copies", [2, 3])
def test_duplicates_fool_oob_and_plain_folds_but_not_grouped_folds(name, copies):
    found = estimate(name, 20, copies, seed=copies)
    assert max(found.oob.mean(), found.folds.mean()) < found.test.mean() / 2
    assert found.grouped.mean() > 0.7 * found.test.mean()


@pytest.mark.parametrize("copies", [1, 2, 3])
def test_the_chance_of_a_twin_matches_real_bags(copies):
    bags = draw_bags(10 * copies, 20_000, seed=0)
    twins = bags[bags[:, 0] == 0, 1:copies].any(axis=1)
    assert chance_of_twin(10, copies) == pytest.approx(twins.mean(), abs=0.02)


def test_partial_results_are_described_as_what_they_are():
    partial, final = reports_of(grow, "exam", 100, 1, 0)
    assert np.array_equal(partial[0].test[0], final.test[0, :20])
    assert growth.describe(partial[0], 24).startswith("With 20 trees")
    assert "(with 1 seed)" in growth.describe(partial[1], 24)

    partial, _ = reports_of(turn_knobs, "exam", 5, 0)
    assert knobs.describe_errors(partial[0]).endswith(
        "too few runs to tell whether its test error climbs."
    )

    partial, _ = reports_of(estimate, "exam", 5, 2, 0)
    assert estimates.describe(partial[2], 2).startswith("Over 3 shuffles,")
