"""The conclusions of the lab on a forest's limits, over many seeds."""

import numpy as np
import pytest

from labs.limits import bias, rare, reach, rivals, scale
from labs.reporting import stream
from pages.limits import Settings, verdict
from pages.limits import reach as reach_step
from pages.limits import rivals as rivals_step

each_seed = pytest.mark.parametrize("seed", range(5))


@each_seed
@pytest.mark.parametrize("shape", reach.SHAPES)
@pytest.mark.parametrize("edge", [2, 9])
def test_a_forest_is_flat_outside_its_data_and_stays_within_its_targets(shape, edge, seed):
    for fit in reach.extrapolate(shape, edge, seed):
        assert np.ptp(fit.forest[edge <= reach.GRID]) == 0
        assert fit.y.min() <= fit.forest.min() <= fit.forest.max() <= fit.y.max()


@each_seed
def test_a_line_extends_a_trend_and_a_forest_does_better_on_a_plateau(seed):
    def forest_wins(shape):
        fits, outside = reach.extrapolate(shape, 5, seed), reach.GRID > 5
        forest = reach.typical_miss([fit.forest for fit in fits], shape, outside)
        return forest < reach.typical_miss([fit.line for fit in fits], shape, outside)

    assert forest_wins("plateau") and not forest_wins("trend")
    assert reach_step.reveal(Settings(edge=5, seed=seed))[0] == [reach_step.STAYS]


@pytest.mark.sweep
@each_seed
def test_more_trees_lower_variance_and_only_depth_lowers_bias(seed):
    stumps, deep = bias.decompose(1, seed), bias.decompose(8, seed)
    assert stumps.bias2[-1] == pytest.approx(stumps.bias2[0], rel=0.1)
    assert deep.bias2[0] < stumps.bias2[-1] / 10
    for found in (stumps, deep):
        assert found.variance[-1] < 0.75 * found.variance[0]
        error = ((found.predictions - bias.TRUTH) ** 2).mean(axis=(0, 2))
        assert found.bias2 + found.variance == pytest.approx(error)


@each_seed
def test_new_units_change_no_answer_of_a_forest_and_many_of_nearest_neighbours(seed):
    for units in ("times50", "times1000"):
        forest, neighbours = scale.rescale(units, seed)
        assert not forest.changed.any()
        assert neighbours.changed.mean() > 0.1


@each_seed
@pytest.mark.parametrize("units", ["log", "cube"])
def test_a_curved_scale_changes_hardly_any_answer(units, seed):
    assert scale.rescale(units, seed)[0].changed.mean() < 0.01


@pytest.mark.parametrize("seed", range(3))
def test_a_rare_class_is_missed_at_high_accuracy_until_the_threshold_drops(seed):
    risks = rare.score_risks(1, False, seed)
    usual, low = risks.tally(0.5), risks.tally(0.05)
    assert usual.accuracy > 0.98 and usual.caught <= 2 and usual.defaulters == 10
    assert low.caught > usual.caught and low.false_alarms > usual.false_alarms
    assert low.caught + low.missed + low.false_alarms + low.cleared == rare.CROWD


@pytest.mark.parametrize("seed", range(3))
def test_balancing_catches_more_for_more_false_alarms(seed):
    plain, balanced = (rare.score_risks(5, each, seed).tally(0.5) for each in (False, True))
    assert balanced.caught > plain.caught and balanced.false_alarms > plain.false_alarms


def test_an_even_class_is_mostly_caught():
    tally = rare.score_risks(50, False, 0).tally(0.5)
    assert tally.defaulters == 500 and tally.caught > 350


def test_spoiling_flips_only_training_labels_and_adds_only_columns():
    X, y = rivals.spoil("applicants", "noise", 0, stream(0, 0))
    same_X, flipped = rivals.spoil("applicants", "noise", 30, stream(0, 0))
    wider, same_y = rivals.spoil("applicants", "useless", 50, stream(0, 0))
    assert (flipped != y).sum() == (flipped != y)[: rivals.TRAINING_ROWS].sum() == 90
    assert np.array_equal(X, same_X) and np.array_equal(y, same_y)
    assert wider.shape[1] == 54 and np.array_equal(wider[:, :4], X)


def mean_errors(problem, harm, level):
    runs = [
        rivals.compete(*rivals.spoil(problem, harm, level, stream(seed, 0)), seed, lambda *_: None)
        for seed in range(6)
    ]
    return dict(zip(rivals.METHODS, np.mean(runs, axis=0), strict=True))


@pytest.mark.sweep
def test_the_forest_bears_wrong_labels_better_than_boosting():
    errors = mean_errors("twonorm", "noise", 30)
    assert errors["forest"] + 0.03 < min(errors["adaboost"], errors["boosting"], errors["tree"])


@pytest.mark.sweep
def test_the_forest_loses_when_two_features_hide_among_fifty():
    errors = mean_errors("checkerboard", "useless", 50)
    assert errors["forest"] > 0.03 + max(errors["bagging"], errors["boosting"])
    assert mean_errors("checkerboard", "useless", 0)["forest"] < 0.03


@pytest.mark.sweep
@each_seed
@pytest.mark.parametrize(
    ("problem", "harm", "better", "worse"),
    [
        ("twonorm", "noise", "forest", "tree"),
        ("applicants", "useless", "forest", "tree"),
        ("checkerboard", "useless", "boosting", "forest"),
    ],
)
def test_one_race_is_large_enough_to_back_the_advice(
    problem, harm, better, worse, seed, monkeypatch
):
    monkeypatch.setitem(rivals.LEVELS, harm, rivals.LEVELS[harm][-1:])
    errors = rivals.race(problem, harm, seed).errors
    assert errors[better][:, -1].mean() < errors[worse][:, -1].mean()


def test_a_race_reports_whole_columns_as_it_goes(monkeypatch):
    monkeypatch.setattr(rivals, "SETS", 2)
    reports = []
    final = rivals.race("checkerboard", "noise", 0, lambda _, so_far=None: reports.append(so_far))
    partial = [each for each in reports if each]
    shapes = [each.errors["forest"].shape for each in partial]
    assert shapes == [(1, 1), (1, 2), (1, 3), (2, 3)]
    assert np.array_equal(partial[1].errors["extra"], final.errors["extra"][:1, :2])
    assert "wrong labels" not in rivals_step.describe(partial[0], Settings())
    assert "With 15% wrong labels" in rivals_step.describe(partial[1], Settings())


def test_the_advice_names_only_settings_that_exist():
    for advice in (*verdict.FOR, *verdict.AGAINST):
        for name, value in (advice.shown_by or {}).items():
            assert Settings.rules()[name].parse(str(value)) == value
