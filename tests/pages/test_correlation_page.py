"""What the correlation lab says, at the ends of its controls and while a job is part done."""

from dataclasses import replace

import numpy as np
import pytest

from labs.correlation.estimate import Estimate
from labs.correlation.studies import STUDIES
from labs.correlation.survey import survey
from pages.correlation import trade
from pages.correlation.answers import GUESSES, judge, short_survey
from pages.correlation.settings import STORIES
from tests.pages.headless import open_page


def test_other_training_sets_change_the_forests_but_not_the_truth():
    tab = open_page("correlation")

    def look(selector):
        return tab.find(f"{selector} > i")[-1]["style"]

    forest, truth, rho = look(".map.forest"), look(".aim .map"), tab.text(".parts b")
    tab.press("Other training sets")
    assert tab.texts(".atlas .set") == ["Set 4", "Set 5", "Set 6"]
    assert look(".map.forest") != forest
    assert (look(".aim .map"), tab.text(".parts b")) == (truth, rho)
    assert tab.choose("Features offered, m", "1").text(".parts b") < rho


@pytest.mark.sweep
def test_m_follows_the_population_and_a_click_on_a_plot():
    tab = open_page("correlation?step=trade&m=3").choose("Population", "Needle in a haystack")
    assert tab.query["m"] == "2"
    assert tab.click(".trade .column").query["m"] == "1"
    assert tab.sentence.endswith("points above bagging’s.")
    rho = tab.text(".trade section b")
    assert f"ρ is {rho}" in tab.choose("Step", "Meanings").sentence


def test_the_prediction_follows_the_forest_size():
    tab = open_page("correlation?step=predict").set(trees=1)
    assert len(tab.find(".prediction .dot")) == 8
    assert tab.text(".readout span") == "At B = 1"
    assert tab.text(".equation b") == tab.text(".readout b")


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("query", "says"),
    [
        ("population=twonorm&m=1", "points below bagging’s."),
        ("population=needle&m=1", "points above bagging’s."),
        ("population=needle&m=30", "At m = 30 no feature is hidden, which is bagging."),
    ],
)
def test_the_trade_names_its_winner(query, says):
    assert says in open_page(f"correlation?step=trade&{query}").sentence


def test_the_table_of_usual_m_is_filled_in_for_the_population():
    tab = open_page("correlation?step=trade&population=needle")
    assert "for these p = 30 features" in tab.text(".usual")
    assert "scikit-learn’s default</td><td>5</td><td>2" in tab.markup
    assert "node size of 5</td><td>10</td><td>–" in tab.markup


@pytest.mark.parametrize(
    ("query", "says"),
    [
        ("strength=0.01&rho_bar=1", "the bound promises nothing"),
        ("strength=1&rho_bar=1", "at most 0%"),
        ("strength=0.5&rho_bar=0.1", "at most 30%"),
    ],
)
def test_the_bound_at_the_ends_of_its_sliders(query, says):
    found = open_page(f"correlation?step=bound&{query}").sentence
    assert says in found
    assert "above 100% for every m" in found


def test_the_bound_holds_where_it_says_something():
    assert "it holds for all" in open_page("correlation?step=bound&population=twonorm").sentence


def test_settings_that_do_not_go_together_are_brought_into_line():
    tab = open_page("correlation?m=50", finish=False)
    assert tab.settings.m == 4
    tab.close()


def test_the_bound_says_when_it_shows_another_population():
    tab = open_page("correlation?step=bound&population=esl", finish=False)
    assert "so Twonorm is shown in its place" in tab.sentence
    assert tab.settings.population == "esl"
    tab.close()


def test_a_change_is_named_only_beyond_chance_and_never_between_equal_figures():
    before = Estimate.of_sets(np.array([0.0057, 0.0058, 0.0059]))
    assert trade.change(before, before * 1.1) == "rises from 0.0058 to 0.0064"
    luck = Estimate.of_sets(np.array([0.002, -0.001, 0.002]))
    assert trade.change(before, before + luck).startswith("stays about the same")


@pytest.mark.parametrize("seed", range(5))
def test_the_guess_is_answered_by_bagging(seed):
    assert judge(short_survey(STUDIES["needle"], seed))[0] == [GUESSES[30]]


def test_a_partial_result_says_how_many_sets_it_rests_on():
    study, reported = STUDIES["applicants"], []
    survey(study, 0, sets=10, report=lambda _done, so_far=None: reported.append(so_far))
    first, last = (trade.describe(study, each, 2) for each in reported if each)
    assert "over 5 training sets" in first
    assert "over 10 training sets" in last


@pytest.mark.sweep
@pytest.mark.parametrize("name", STUDIES)
def test_the_fixed_axes_hold_what_is_measured(name):
    study, ranges = STUDIES[name], STORIES[name].ranges
    for found in survey(replace(study, ms=(1, study.features)), seed=1).values():
        assert found.rho.high < ranges.rho
        assert found.sigma2.high < ranges.sigma2
        assert (found.bias2 + found.shared).value < ranges.lasting
        assert ranges.error[0] < found.least_error < found.error.high < ranges.error[1]
        assert ranges.least_variance < found.shared.low
        assert found.agreement.high < 0.5
