"""What must hold on every page, whatever its settings."""

import random
import re
import subprocess
import sys
from urllib.parse import urlencode

import pytest

from pages.parts.catalog import LABS, LESSONS, PAGES
from pages.parts.lesson import course
from pages.parts.lesson.guess import UNFINISHED
from tests.pages.headless import open_page

RANDOM_SETTINGS = 6
each_lesson = pytest.mark.parametrize("entry", LESSONS, ids=lambda entry: entry.folder)
each_lab = pytest.mark.parametrize("entry", LABS, ids=lambda entry: entry.path)


def lab_of(entry):
    return entry.module().lesson


def assert_sound(tab):
    shown = tab.text()
    assert not re.search(r"\b(nan|inf|None)\b|[{}]|</?[a-z]+\b|&[a-z]+;|\*\*", shown), shown
    assert not re.search(r"""[":= ]-?(nan|inf)\b""", tab.markup)
    for plot in tab.find(".plot"):
        assert plot.select("path:not(.grid)[d^=M], rect, .at:not(.up, .along)"), "a blank plot"


@pytest.mark.parametrize("entry", PAGES, ids=lambda entry: entry.folder)
@pytest.mark.parametrize("junk", ["", "nan", "-1e9", "<script>"])
def test_junk_in_the_url_gives_the_defaults(entry, junk):
    names = [*entry.settings().rules(), "present", "unknown"]
    tab = open_page(f"{entry.path}?{urlencode(dict.fromkeys(names, junk))}", finish=False)
    assert tab.text("h1") == entry.question
    assert tab.settings == entry.settings()()
    tab.close()


@pytest.mark.sweep
@each_lesson
def test_settings_at_their_ends_and_at_random(entry):
    rules = entry.settings().rules()
    chance = random.Random(entry.path)
    steps = [{"step": step} for step in rules["step"].values()] if "step" in rules else [{}]
    ends = [{name: rule.values()[end] for name, rule in rules.items()} for end in (0, -1)]
    cases = [end | step for end in ends for step in steps]
    cases += [
        {name: chance.choice(rule.values()) for name, rule in rules.items()}
        for _ in range(RANDOM_SETTINGS)
    ]
    for case in cases:
        tab = open_page(
            f"{entry.path}?{urlencode({name: rules[name].spell(case[name]) for name in case})}"
        )
        assert tab.settings == entry.settings()(**case).settled()
        assert tab.sentence.endswith((".", "”")), case
        assert_sound(tab)


def ending_of(entry):
    """The first step that the lab's ending follows."""
    return ([each for each in course.PATH if each.entry is entry][-1:] or course.places(entry))[0]


@each_lesson
def test_each_step_has_its_own_explanation(entry):
    steps = lab_of(entry).steps
    assert list(steps) == [place.step for place in course.places(entry)]
    assert len({step.explanation for step in steps.values()}) == len(steps)
    for step in steps.values():
        assert 35 <= len(step.explanation.split()) <= 100, step.title
        assert step.task and len(step.title) <= 40


@each_lesson
def test_a_guess_moves_the_lab_and_the_copied_link_restores_it(entry):
    for place in course.places(entry):
        if not (guess := lab_of(entry).steps[place.step].guess):
            continue
        moved = place.opening().changed(**guess.moves)
        assert moved != place.opening()
        tab = open_page(place.target).click(".guess button")
        assert f"You guessed “{guess.options[0]}”" in tab.text(".guess")
        assert re.search(r"Right\.|Not this time\.", tab.text(".guess"))
        assert tab.query == moved.query()

        copy = open_page(tab.view["address"])
        assert guess.question not in copy.text()
        assert (copy.settings, copy.sentence) == (moved, tab.sentence)

        tab.finishes = False
        assert "You guessed" not in tab.go(place.target).text()
        assert guess.question in tab.press("Reset").text(".guess")
        tab.close()


@pytest.mark.sweep
@each_lab
def test_every_preset_has_a_link_and_gets_its_answer(entry):
    for number, preset in enumerate(lab_of(entry).presets, 1):
        tab = open_page(ending_of(entry).target).click(f".presets button:nth-child({number})")
        moved = entry.settings()().changed(**preset.settings)
        assert entry.settings()().read(tab.query) == moved != entry.settings()()
        assert preset.question in tab.text(".guess")
        assert tab.text(".guess details p") not in ("", UNFINISHED)
        assert_sound(tab)


@each_lab
def test_it_ends_with_two_checks_and_its_lines_of_the_plain_forest(entry):
    lab = lab_of(entry)
    assert {each.__module__ for each in lab.forest_code} == {"labs.plain_forest"}
    tab = open_page(ending_of(entry).target, finish=False).press("The forest’s code")
    assert f"def {lab.forest_code[0].__name__}(" in tab.text(".fold pre")
    assert len(tab.find(".check")) == len(lab.checks) == 2
    tab.close()


@pytest.mark.sweep
def test_the_scikit_learn_code_runs_from_an_empty_folder(tmp_path):
    snippets = [lab_of(entry).snippet for entry in LABS]
    assert all("sklearn" in snippet for snippet in snippets)
    each_alone = f"for snippet in {snippets!r}: exec(snippet, {{}})"
    subprocess.run([sys.executable, "-I", "-c", each_alone], cwd=tmp_path, check=True)
