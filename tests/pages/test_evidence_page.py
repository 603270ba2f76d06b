"""What the evidence page says, and that scikit-learn waits to be asked."""

import numpy as np

from labs.evidence import EXPERIMENTS, Runs
from labs.evidence_libraries import ScikitLearn
from labs.published import PUBLISHED
from pages.evidence import STORIES, Settings, describe, reveal
from tests.pages.headless import markup, open_page, plain, sentence


def test_every_experiment_shows_the_figures_published_for_it():
    assert list(STORIES) == list(EXPERIMENTS) == list(PUBLISHED)
    for name, story in STORIES.items():
        assert story.labels.keys() == PUBLISHED[name].figures.keys() - {"adaboost"}


def test_it_opens_on_published_figures_and_leaves_scikit_learn_alone(monkeypatch):
    monkeypatch.delattr(ScikitLearn, "forest")
    assert "24.7" in plain(markup(open_page("evidence", finish=False)))
    app = open_page("evidence")
    assert "Over 50 runs of our forest" in sentence(app)
    assert "not run" in markup(app)
    assert "transcription" in markup(app)


def test_a_figure_that_does_not_hold_is_named():
    story, published = STORIES["twonorm"], PUBLISHED["twonorm"]
    figures = {name: published.figures[name] + np.array([-0.1, 0.1]) for name in story.labels}
    assert "all 3 published figures" in describe(story, published, Runs(figures, (1, 1)))
    figures["own_tree"] += 5
    said = describe(story, published, Runs(figures, (1, 1)))
    assert "2 of the 3 published figures" in said
    assert "but not “Error, one tree”. The widest gap is 5.0 points" in said


def test_few_seeds_repeat_the_tutorials_lead():
    assert all(reveal(Settings(seed=seed))[0] == ["A minority"] for seed in range(10))
