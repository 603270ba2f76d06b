"""The evidence page, worked as a learner works it."""

from playwright.sync_api import expect


def test_scikit_learn_runs_on_request_and_repeats_the_published_run(visit):
    tab = visit("evidence?run=cancer").choose("Experiment", "Exam")
    assert (tab.count(".lane.ours"), tab.count(".lane.theirs")) == (7, 0)
    tab.press("Run scikit-learn too")
    assert tab.count(".lane.theirs .ring") == 7
    assert "scikit-learn repeats 7 of 7 to the digit" in tab.text(".outcome")
    assert tab.text(".times .theirs").endswith(" ms")


def test_a_slow_run_can_be_stopped(visit):
    tab = visit("evidence?run=waveform")
    tab.page.get_by_text("Run scikit-learn too").click()
    tab.page.get_by_role("button", name="Stop").click()
    expect(tab.page.get_by_text("Stopped before the end.")).to_be_visible()
    assert "runs: 15" not in tab.settle().text("thead .theirs")
    assert "runs: 50" in tab.text("thead .ours")
