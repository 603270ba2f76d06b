"""What the correlation lab says, at the ends of its controls and while a job is part done."""

from dataclasses import replace

import pytest

from labs.correlation.studies import STUDIES
from labs.correlation.survey import survey
from pages.correlation import GUESSES, Settings, reveal, trade
from pages.correlation.settings import STORIES
from tests.pages.headless import markup, open_page, plain, sentence, settings


@pytest.mark.parametrize(
    ("query", "says"),
    [
        ("population=twonorm&m=1", "the forest wins."),
        ("population=needle&m=1", "bagging wins."),
        ("population=needle&m=30", "From bagging down to m = 5, over 50 training sets, ρ falls"),
    ],
)
def test_the_trade_names_its_winner(query, says):
    assert says in sentence(open_page(f"correlation?step=trade&{query}"))


def test_the_table_of_usual_m_is_filled_in_for_the_population():
    shown = markup(open_page("correlation?step=trade&population=needle"))
    assert "for these p = 30 features" in plain(shown)
    assert "scikit-learn’s default</td><td>5</td><td>2" in shown
    assert "node size of 5</td><td>10</td><td>–" in shown


@pytest.mark.parametrize(
    ("query", "says"),
    [
        ("strength=0.01&rho_bar=1", "the bound promises nothing"),
        ("strength=1&rho_bar=1", "at most 0%"),
        ("strength=0.5&rho_bar=0.1", "at most 30%"),
    ],
)
def test_the_bound_at_the_ends_of_its_sliders(query, says):
    found = sentence(open_page(f"correlation?step=bound&{query}"))
    assert says in found
    assert "above 100% for every m" in found


def test_the_bound_holds_where_it_says_something():
    assert "it holds for all" in sentence(open_page("correlation?step=bound&population=twonorm"))


def test_settings_that_do_not_go_together_are_brought_into_line():
    assert settings(open_page("correlation?m=50", finish=False)).m == 4
    assert Settings().changed(step="bound", population="esl").population == "twonorm"


@pytest.mark.parametrize("seed", range(5))
def test_the_guess_is_answered_by_bagging(seed):
    assert reveal(Settings(population="needle", seed=seed))[0] == [GUESSES[30]]


def test_a_partial_result_says_how_many_sets_it_rests_on():
    study, reported = STUDIES["applicants"], []
    survey(study, 0, sets=10, report=lambda _done, so_far=None: reported.append(so_far))
    first, last = (trade.describe(study, each, 2) for each in reported if each)
    assert "over 5 training sets" in first
    assert "over 10 training sets" in last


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
