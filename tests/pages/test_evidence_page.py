"""What the evidence page says, and that scikit-learn waits to be asked."""

import numpy as np
import pytest

from labs.evidence import EXPERIMENTS, PUBLISHED, Ours, Runs, ScikitLearn, rerun
from pages.evidence import drawing
from pages.evidence.scene import describe, judge_the_lead
from pages.evidence.stories import STORIES
from tests.pages.headless import open_page


def test_every_experiment_shows_the_figures_published_for_it():
    assert list(STORIES) == list(EXPERIMENTS) == list(PUBLISHED)
    for name, story in STORIES.items():
        assert story.labels.keys() == PUBLISHED[name].figures.keys() - {"adaboost"}


def test_it_opens_on_published_figures_and_leaves_scikit_learn_alone(monkeypatch):
    monkeypatch.delattr(ScikitLearn, "forest")
    tab = open_page("evidence", finish=False)
    assert "24.7" in tab.text(".evidence")
    assert "Over 50 runs of our forest" in tab.finish().sentence
    assert "not run" in tab.text("thead .theirs")
    assert "transcription" in tab.text()


@pytest.mark.sweep
def test_scikit_learn_runs_on_request_and_repeats_the_published_run():
    tab = open_page("evidence?run=cancer").choose("Experiment", "Exam")
    assert (len(tab.find(".lane.ours")), len(tab.find(".lane.theirs"))) == (7, 0)
    assert len(tab.set(scikit=1).find(".lane.theirs .ring")) == 7
    assert "scikit-learn repeats 7 of 7 to the digit" in tab.sentence
    assert tab.text(".times .theirs").endswith(" ms")


def test_a_slow_run_can_be_stopped():
    tab = open_page("evidence")
    tab.finishes = False
    assert "Stopped before the end." in tab.set(scikit=1).press("Stop").text(".job")
    assert "runs: 15" not in tab.text("thead .theirs")
    assert "runs: 50" in tab.text("thead .ours")


def test_a_figure_that_does_not_hold_is_named_unless_it_may_measure_something_else():
    story, published = STORIES["twonorm"], PUBLISHED["twonorm"]
    figures = {name: published.figures[name] + np.linspace(-0.1, 0.1, 5) for name in story.labels}
    runs = Runs(figures, (1,) * 5)
    figures["own_tree"] += 5
    assert "explain the gap for every figure. “Error, its trees” is left out" in describe(
        story, published, runs
    )
    figures["chosen"] += 5
    said = describe(story, published, runs)
    assert "1 of the 2" in said and "about the same" not in said
    assert "Not reproduced: “Error, chosen m” (ours is higher by 5.0 points" in said
    assert "+6" in drawing.reruns(published, story.labels, {"theirs": None, "ours": runs})
    assert "too few runs to tell" in describe(story, published, Runs(figures, (1,) * 4))


@pytest.mark.sweep
def test_few_seeds_repeat_the_tutorials_lead():
    for seed in range(10):
        assert judge_the_lead(rerun("exam", Ours, seed))[0] == ["A minority"]
