"""The course as one path: its order, its words and its checks."""

import re
from collections import Counter

import pytest
from bs4 import BeautifulSoup

from labs.classes.homework import task_of
from labs.progress import Event
from pages.parts.catalog import LESSONS
from pages.parts.draw.markup import h, prose
from pages.parts.host import state
from pages.parts.lesson import course, derivations, glossary
from pages.parts.lesson.course import PATH
from pages.parts.lesson.guess import UNFINISHED
from tests.pages.headless import open_page

each_step = pytest.mark.parametrize("place", PATH, ids=lambda place: place.id)
ORDER = {place.id: number for number, place in enumerate(PATH)}


def step_of(place):
    return place.entry.module().lesson.steps[place.step]


GUESSED = [place for place in PATH if step_of(place).guess]


def all_checks():
    return [check for entry in LESSONS for check in getattr(entry.module().lesson, "checks", ())]


def here(tab):
    with tab.tab.served():
        return course.here()


def test_next_alone_walks_the_path_and_back_returns():
    tab, walked = open_page("", finish=False), []
    while True:
        walked.append(here(tab).id)
        assert f"Step {len(walked)} of {len(PATH)}" in tab.text(".way")
        if not tab.find(".way .primary"):
            break
        tab.click(".way .primary")
    assert walked == list(ORDER)
    assert {"tree/grow", "crowd/bias", "features/forest", "features/gain", "oob/all"} < set(walked)
    assert walked[-1].startswith("recap")
    assert [here(tab.press("Back")).id for _ in walked[1:]] == walked[-2::-1]


def test_the_clicker_walks_the_same_path_however_quickly_it_is_pressed():
    tab, turn = open_page("?present=1", finish=False), {"page": None, "to": "next", "values": {}}
    for place in PATH[2::2]:
        assert here(tab.send(turn, turn)) == place
        assert tab.query["present"] == "1"


@pytest.mark.parametrize(
    ("step", "point"),
    [
        ("tree/grow", "Every leaf is pure"),
        ("gini/best", "The lowest dot of all is “credit ≤ 650?”"),
        ("one-tree", "changes from not repaid to repaid"),
        ("crowd/maps", "changed its answer"),
        ("crowd/errors", "The forest does better"),
        ("crowd/bias", "is higher than the deep forest’s"),
        ("features/gain", "That is lower than bagging’s"),
        ("oob/all", "That is partly luck"),
        ("variance/crowd", "The average of 10 trees"),
        ("variance/floor", "no number of trees gets below"),
        ("recap/method", "The vote is"),
    ],
)
def test_a_step_opens_on_its_point(step, point):
    assert point in open_page(course.ON_PATH[step].target).sentence


@pytest.mark.sweep
@pytest.mark.parametrize("place", GUESSED, ids=lambda place: place.id)
def test_a_guess_has_one_key_at_nearly_every_seed(place):
    guess, keys = step_of(place).guess, Counter()
    seeds = range(20)
    for seed in seeds:
        tab = open_page(
            place.with_settings(place.opening().changed(**guess.moves)).target + f"&seed={seed}"
        )
        with tab.tab.served():
            keys[tuple(guess.reveal(state.current())[0])] += 1
    (key, times), *_ = keys.most_common()
    assert times >= 0.95 * len(seeds) and len(key) == 1 and key[0] in guess.options


def test_a_page_asks_its_guess_without_the_settings_of_the_path():
    assert "Guess first." in open_page("one-tree").text(".guess")


def test_a_second_click_on_next_does_not_skip_a_step():
    tab = open_page("oob?step=unseen&seed=4")
    click = tab.click_on(tab.find(".way .primary")[0])
    assert (tab.send(click, click).settings.step, tab.settings.seed) == ("all", 4)


@pytest.mark.parametrize("view", course.MERGED)
def test_a_merged_step_still_opens_counts_and_can_be_resumed(view):
    place, (path, step) = course.MERGED[view], view.split("/")
    tab = open_page(f"{path}?step={step}")
    assert (here(tab), tab.settings.step) == (place, step)
    assert f"step:{view}" in map(task_of, open_page(place.target).events)
    assert place.title in open_page("", stored=[Event(1, "step", view)]).text(".resume")


def test_a_stopped_experiment_gives_no_verdict_on_a_guess():
    tab = open_page("variance?seed=4321")
    tab.finishes = False
    assert UNFINISHED in tab.click(".guess button").press("Stop").text(".guess")
    assert "running" not in tab.text(".step")
    tab.close()


def test_a_deeper_step_is_offered_and_leads_back_to_the_path():
    tab = open_page("voting", finish=False)
    assert "Go deeper:" in tab.text(".steps")
    tab.set(step=course.places(here(tab).entry)[-1].step)
    assert "not part of the course" in tab.text(".way")
    assert "step:voting/method" in map(task_of, tab.events)  # homework may ask for it
    assert here(tab.click(".way .primary")).id == "oob/unseen"


@each_step
def test_every_term_on_a_step_can_be_tapped_there(place):
    """Whether or not it has been explained yet. The text is read here without the glossary's help."""
    tab = open_page(place.target)
    shown = " ".join(
        " ".join(each.stripped_strings) for each in tab.find("main > :not(h1, .way, .words)")
    )
    for term in sorted(glossary.TERMS, key=lambda term: -len(term.name)):
        spellings = "|".join(map(re.escape, (term.name, *term.also)))
        shown, found = re.subn(rf"(?<![\w-])({spellings})s?(?![\w-])", "…", shown, flags=re.I)
        if found:
            assert tab.find(f'button[popovertarget="{term.id}"]'), term.name
            assert term.meaning in tab.text(f'[id="{term.id}"][popover]')


@each_step
def test_a_step_explains_its_new_terms_and_uses_none_from_later(place):
    step = step_of(place)
    explained = BeautifulSoup(prose(step.explanation), "lxml").find_all("strong")
    bold = {term for each in explained for term in glossary.terms_in(h.p(each.text))}
    assert bold >= {term for term in glossary.TERMS if term.step == place.id}
    words = [step.title, step.explanation, step.task, step.guess.question if step.guess else ""]
    used = glossary.terms_in(h.p(prose(" ".join(words))))
    assert [term.name for term in used if ORDER.get(term.step, len(PATH)) > ORDER[place.id]] == []


def test_checks_have_ids_of_their_own_and_name_the_step_that_teaches_them():
    steps = {place.id for entry in LESSONS for place in course.places(entry)}
    assert len({check.id for check in all_checks()}) == len(all_checks())
    assert {term.step for term in glossary.TERMS} <= {"", *ORDER}
    for check in all_checks():
        assert check.step in steps
        assert len(set(check.wrong.values())) == len(check.wrong) >= 2


def test_the_longest_answer_is_no_way_to_pass_the_checks():
    longest = [max(check.options, key=len) == check.right for check in all_checks()]
    assert sum(longest) <= 0.45 * len(longest)


def test_a_check_gives_feedback_and_records_each_try_once():
    tab = open_page("gini?step=best")
    check = here(tab).entry.module().lesson.checks[0]
    wrong, feedback = next(iter(check.wrong.items()))
    click = tab.click_on(tab.button(wrong))
    assert tab.send(click, click).text(".feedback").startswith(f"Not quite. {feedback}")
    assert tab.press(check.right).text(".feedback").startswith("Right.")
    events = [each for each in tab.events if each.kind == "check"]
    assert [(each.subject, each.right) for each in events] == [(check.id, False), (check.id, True)]


def test_a_derivation_comes_one_line_at_a_time():
    tab = open_page("gini?step=best")
    for shown in range(1, len(derivations.GINI.lines)):
        assert len(tab.find(".derivation li")) == shown
        tab.press("Next line")
    assert "2q(1 − q)" in tab.text(".derivation")
