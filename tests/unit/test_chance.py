import numpy as np
import pytest
from scipy.stats import ttest_rel

from labs.chance import beyond_chance, compare, lowest, verdict


@pytest.mark.parametrize("runs", [3, 10, 200])
def test_it_is_a_paired_t_test_at_five_percent(runs):
    for first, second in np.random.default_rng(runs).normal(size=(300, 2, runs)):
        found = ttest_rel(first + 0.2, second)
        assert compare(first + 0.2, second) == np.sign(found.statistic) * (found.pvalue < 0.05)


def test_equal_results_and_a_single_run_are_within_chance():
    assert compare([0.1 + 0.2] * 5, [0.3] * 5) == compare([1], [0]) == 0
    assert (compare([1, 1], [0, 0]), compare([1, 1], 2)) == (1, -1)
    assert (beyond_chance(1.9, 1), beyond_chance(-2, 1)) == (0, -1)


def test_the_lowest_shares_its_place_with_those_about_the_same():
    assert lowest({"far": [5, 6, 7.1], "best": [1, 2, 3], "near": [2, 1, 4]}) == ["best", "near"]


def test_a_verdict_needs_enough_runs_and_about_the_same_needs_a_small_gap():
    luck = np.array([0.1, -0.1, 0.1, -0.1, 0.0])
    assert verdict([0.3] * 4, [0.1] * 4) is None
    assert (verdict([0.3] * 5, [0.1] * 5), verdict([0.1] * 5, 0.3)) == (1, -1)
    assert verdict(0.223 + luck, [0.165] * 5) is None
    assert verdict(0.17 + luck, [0.165] * 5) == 0


def test_the_lowest_of_a_flat_noisy_curve_is_seldom_called_lower():
    curves = np.random.default_rng(0).normal(size=(400, 7, 10))
    lows = [(each[-1], each[each.mean(axis=1).argmin()]) for each in curves]
    assert np.mean([compare(*each) for each in lows]) > 0.05
    assert np.mean([compare(*each, picked_from=6) for each in lows]) <= 0.025
