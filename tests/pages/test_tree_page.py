"""Growing a tree by hand, without a browser."""

import json

import pytest

from labs import hand_tree
from tests.pages.headless import Tab, open_page, plain


def test_a_split_is_made_once_and_undo_brings_its_draft_back():
    tab = open_page("tree?step=grow&draft=0-1-5")
    drafted, click = tab.sentence, tab.click_on(tab.button("Split here"))
    (split,) = tab.send(click, click).settings.splits
    assert (split.node, split.feature) == (0, 1)
    assert tab.press("Undo").sentence == drafted


def test_splitting_on_ends_with_pure_leaves():
    tab = open_page("tree?step=grow")
    while tab.find(".grip"):
        tab.press("Split here")
    assert tab.sentence.startswith("Every leaf is pure.")
    assert not tab.find(".point.missed")
    assert len(tab.find(".held .mark")) == 24
    assert "not finished" not in tab.click(".way .primary").sentence


def test_the_learners_splits_survive_next_a_guess_a_preset_and_another_seed():
    tab = open_page("tree").press("Split here")
    made = tab.settings.splits
    for _ in range(3):
        tab.click(".way .primary")
    tab.click(".guess button").click(".presets button").set(seed=7).set(seed=0)
    assert open_page(tab.view["address"]).settings.own.splits == made != ()


def test_one_undo_takes_back_what_was_finished_for_the_learner():
    tab = open_page("tree?step=grow").press("Split here")
    before = tab.sentence
    assert "Every leaf is pure" in tab.press("Finish it for me").sentence
    assert tab.press("Undo").sentence == before


def test_a_drag_is_sent_every_state_that_python_would_draw():
    tab = open_page("tree?step=grow&splits=0-0-660")
    for state in (
        each for way in json.loads(tab.find("[data-data]")[0]["data-data"]) for each in way
    ):
        tab.send({"values": {"draft": state["draft"]}})
        for name, markup in state["slots"].items():
            assert tab.text(f'[data-slot="{name}"]') == plain(markup)


def test_the_newcomer_gets_the_prediction_of_the_lit_leaf():
    tab = open_page("tree?step=grow&finished=1")
    for _ in range(5):
        tab.press("Send a newcomer")
        assert tab.sentence.endswith(f"predicts {tab.text('.lit > .leaf .answer')}.")
        assert tab.sentence.count("?") == len(tab.find(".lit > .question"))


@pytest.mark.parametrize("seed", range(8))
def test_the_test_step_shows_a_full_tree_and_says_that_it_finished_it(seed):
    tab = open_page(f"tree?step=test&seed={seed}&splits=0-1-5")
    tree, test = tab.settings.full, tab.settings.test
    error = (tree.predict(test.X) != test.y).mean()
    assert tab.sentence.startswith("Your tree was not finished")
    assert f"0% on the training rows and {error:.0%} on the test rows" in tab.sentence


@pytest.mark.parametrize("step", ["cut", "grow", "test", "greedy"])
def test_splits_that_fit_no_rows_are_left_out(step):
    tab = open_page(f"tree?step={step}&splits=0-0-660_0-0-1_9-9-9&draft=1-3-5")
    assert len(tab.settings.own.splits) == 1
    assert tab.sentence.endswith(".")


def test_the_greedy_tree_grows_one_split_at_a_time_and_starts_again():
    tab = open_page("tree?step=greedy")
    full = hand_tree.finish(tab.settings.own)
    for shown in range(1, len(full.splits)):
        assert len(tab.find(".node.question")) == shown
        tab.press("Next split")
    assert "every leaf pure" in tab.sentence
    assert not tab.press("Start again").find(".node.question")


def test_the_example_is_a_finished_tree_and_gives_way_to_the_learners_own():
    tab = open_page("tree?step=grow&example=1")
    assert tab.sentence.startswith("Every leaf is pure.") and tab.find(".lit > .leaf")
    assert tab.press("Grow your own").sentence.startswith("With 1 leaf")
    tab = open_page("tree").press("Split here").click(".way .primary")
    assert tab.sentence.startswith("With 2 leaves")
    assert tab.press("Undo").sentence.startswith("With 1 leaf")


def grown_by_hand():
    tab = open_page("tree?step=grow&seed=3")
    return tab.press("Split here").press("Split here").press("Split here")


@pytest.mark.parametrize(
    "away",
    [
        lambda tab: tab.set(step="greedy").click(".way > a:last-child").press("Back"),
        lambda tab: tab.set(step="test").press("Reset"),
        lambda tab: tab.press("Reset"),
        lambda tab: Tab("", stored=tab.set(step="test").events, made=tab.view["made"]).click(
            ".resume"
        ),
    ],
    ids=["next and back", "reset a later step", "reset", "continue on another day"],
)
def test_a_tree_grown_by_hand_is_still_there(away):
    tab = grown_by_hand()
    own = tab.settings.splits
    back = away(tab).settings
    assert (back.own.splits, back.seed) == (own, 3) and len(own) == 3


def test_a_link_with_a_seed_or_a_tree_of_its_own_is_left_as_it_is():
    tab = grown_by_hand()
    assert tab.go("gini").go("tree?seed=1").settings.splits == ()
    assert Tab("tree", made=tab.view["made"]).settings.splits == ()


def test_a_new_tree_is_not_replaced_by_the_old_one():
    tab = grown_by_hand().set(step="cut").press("Start a new tree")
    assert tab.go("gini").go("tree").settings.splits == ()


@pytest.mark.parametrize("target", ["step=cut&finished=1", "step=grow&example=1", "step=test"])
def test_the_computers_tree_is_not_called_the_learners(target):
    tab = open_page(f"tree?{target}")
    said = f"{tab.sentence} {tab.find('.picture')[0]['aria-label']}".lower()
    assert "computer" in said and "your tree" not in said


def test_a_new_seed_says_why_it_has_cut_the_tree_and_the_old_one_brings_it_back():
    tab = open_page("tree?step=grow")
    while tab.find(".grip"):
        tab.press("Split here")
    made, fit = len(tab.settings.splits), len(tab.press("New seed").settings.own.splits)
    assert (
        f"new applicants, and your tree fits them only up to split {fit} of {made}." in tab.sentence
    )
    assert len(tab.set(seed=0).settings.own.splits) == made and "new seed" not in tab.sentence
