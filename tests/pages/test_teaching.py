"""The plans, and presenting them with no class."""

import pytest

from pages.parts.classes.plans import BUILT_IN, stops_of
from pages.parts.lesson import course
from tests.pages.classes import Device
from tests.pages.headless import plain
from tests.pages.links import assert_link_opens

PLANS = {name: stops_of(name, plan) for name, plan in BUILT_IN.items()}
STOPS = {each.place.target: each for stops in PLANS.values() for each in stops}


def here(tab):
    with tab.tab.served():
        return course.here()


@pytest.mark.parametrize("name", PLANS)
def test_a_plan_takes_the_minutes_of_its_name(name):
    assert BUILT_IN[name].minutes == int(name)


@pytest.mark.parametrize("target", STOPS)
def test_a_stop_opens_on_its_settings_and_has_what_its_notes_ask_for(target):
    assert_link_opens(target)
    stop = STOPS[target]
    assert stop.place.entry.presentable
    if "Press Guess" in stop.stop.notes:
        assert stop.place.entry.module().lesson.steps[stop.place.step].guess
    if "“Ask”" in stop.stop.notes:
        assert stop.place.entry.module().lesson.checks


@pytest.mark.parametrize("name", ["25", pytest.param("75", marks=pytest.mark.sweep)])
def test_the_clicker_follows_a_plan_exactly_and_projects_no_notes(name):
    stops, tab = PLANS[name], Device(f"teach?minutes={name}", keys=[])
    notes = [stop.stop.notes for stop in stops]
    assert all(note in tab.text() for note in notes)
    tab.finishes = False
    tab.press("Present this plan")
    for stop in stops:
        assert (here(tab).id, tab.settings) == (stop.place.id, stop.place.opening())
        assert tab.query["present"] == "1"
        assert not any(note in plain(tab.markup) for note in notes)
        tab.turn()
    assert here(tab).id == stops[-1].place.id
    assert here(tab.reloaded().turn("previous")).id == stops[-2].place.id


@pytest.mark.sweep
def test_a_guess_that_leads_to_another_step_keeps_its_question():
    tab = Device("more-trees?step=check&present=1", keys=[]).press("Guess").turn()
    assert (tab.settings.step, tab.texts(".ballot .right")) == ("copies", ["✓ Too low"])


def test_with_no_class_a_question_is_still_shown_and_answered():
    tab = Device("one-tree?present=1", keys=[]).press("Guess")
    assert tab.texts(".ballot li") == ["It stays", "Its threshold moves", "Its feature changes"]
    assert tab.turn().texts(".ballot .right") == ["✓ Its threshold moves"]
    assert tab.settings.relabel == 4
    check = here(tab).entry.module().lesson.checks[1]
    tab.press("Close").press("Ask").press(check.question)
    assert not tab.find("dialog, .ballot .right")
    assert tab.press("Show the answer").texts(".ballot .right") == [f"✓ {check.right}"]
