"""An investigation from the opening to the answer told aloud."""

import re

import pytest

from labs.cases import fixes, investigate, tables
from pages.cases.causes import CAUSES, FIXES
from pages.cases.diagnostics import DIAGNOSTICS
from pages.cases.stories import STORIES, story_of
from tests.pages.headless import open_page
from tests.pages.links import assert_link_opens
from tests.pages.test_every_page import assert_sound

SEED_OF = {tables.cause_of(seed): seed for seed in range(10)}
each_cause = pytest.mark.parametrize("cause", CAUSES)


def name(tab, cause):
    return tab.click(f'.suspects [data-to^="name {cause} "]')


def noted(tab):
    return [(each.kind, each.subject, each.given, each.right) for each in tab.events]


def test_the_words_cover_every_cause_and_fix():
    assert CAUSES.keys() == set(tables.CAUSES) and FIXES.keys() == fixes.FIXES.keys()


def test_every_story_comes_with_every_cause():
    pairs = {(story_of(seed), tables.cause_of(seed)) for seed in range(100)}
    assert len(pairs) == len(STORIES) * len(CAUSES)


def test_one_story_opens_with_the_same_markup_whatever_the_cause():
    seeds = {tables.cause_of(seed): seed for seed in range(100) if story_of(seed) is STORIES[0]}
    views = [open_page(f"cases?seed={seed}").markup for seed in seeds.values()]
    assert len(views) == len(CAUSES)
    assert len({re.sub(r"[\d.]+", "", view) for view in views}) == 1


def test_a_diagnostic_shows_only_once_it_is_run():
    tab = open_page("cases")
    assert not tab.find(".says")
    tab.press("Run: Accuracy by month")
    assert len(tab.find(".says")) == 1
    assert f"{investigate(0).recent:.0%} in the last 2" in tab.text("#ran-months .says")


@each_cause
def test_a_whole_investigation_and_its_reload(cause):
    tab, case = open_page(f"cases?seed={SEED_OF[cause]}"), investigate(SEED_OF[cause])
    for diagnostic in DIAGNOSTICS:
        tab.click(f"#ran-{diagnostic} button")
    assert cause not in tab.view["address"] and not tab.find(".fixes, .right")
    assert name(tab, cause).text(".ruling").startswith("✓Right.")

    right = fixes.RIGHT_FIX[cause]
    for fix in FIXES.keys() - {right}:
        assert "It did not work" in tab.click(f"#tried-{fix} button").text(f"#tried-{fix}")
    assert not tab.find(".aloud")
    assert tab.click(f"#tried-{right} button").find(f"#tried-{right} .sign.right")

    problem, evidence, _, fixed, _ = tab.texts(".aloud dd")
    assert f"{case.opening.estimate:.1%} out of bag and {case.opening.production:.1%}" in problem
    assert tab.text(f"#ran-{CAUSES[cause].diagnostic} .says") in evidence
    assert f"{case.fixes[right].production:.1%} in production" in fixed
    assert_sound(tab)
    assert noted(tab) == [("case", cause, cause, True)]

    reloaded = open_page(tab.view["address"])
    assert reloaded.texts(".part") == tab.texts(".part") and noted(reloaded) == []


def test_the_duplicates_case_ends_in_grouped_folds():
    tab = open_page(f"cases?seed={SEED_OF['duplicates']}&named=duplicates&tried=single")
    assert "In grouped folds" in tab.text("#tried-single") and "in grouped folds" in tab.text(
        ".aloud"
    )


def test_a_wrong_answer_is_met_with_the_evidence_for_both_causes():
    tab = name(open_page(f"cases?seed={SEED_OF['leak']}&ran=months.columns"), "drift")
    assert "Not this time. The cause is a leaked column." in tab.text(".ruling")
    assert all(sentence in tab.text(".ruling") for sentence in tab.texts(".says"))
    assert noted(tab) == [("case", "leak", "drift", False)]


def test_the_answer_rules_out_only_what_was_checked():
    tab = open_page(f"cases?seed={SEED_OF['leak']}&ran=months.trees&named=leak&tried=drop")
    assert "I ruled out drift. " in tab.text(".aloud")


def test_a_case_counts_once_also_for_a_hasty_candidate_and_on_another_day():
    tab = open_page(f"cases?seed={SEED_OF['rare']}")
    tab.send(*map(tab.click_on, tab.find(".suspects button")[:2]))
    name(tab.press("Start again"), "rare")
    assert noted(tab) == [("case", "rare", "drift", False)]

    later = open_page(f"cases?seed={SEED_OF['rare']}", stored=tab.events)
    assert noted(name(later, "rare")) == noted(tab)
    assert "0 of 1 case." in later.text(".toolbar")


def test_quick_clicks_all_count_and_none_reaches_the_next_case():
    tab = open_page("cases")
    first, second, third = map(tab.click_on, tab.find(".probe button")[:3])
    assert tab.send(first, first, second).settings.ran == ("trees", "months")
    assert tab.send(tab.click_on(tab.button("New case")), third).settings.ran == ()


def test_a_typed_seed_opens_its_case_afresh():
    tab = open_page("cases?ran=months&named=leak&tried=drop").set(seed="1")
    assert tab.settings == type(tab.settings)(seed=1)


@pytest.mark.sweep
@each_cause
def test_its_links_to_the_labs_open(cause):
    for target in CAUSES[cause].labs:
        assert_link_opens(target)
