"""The Gini lab, as a learner works it."""

from tests.pages.headless import open_page


def test_gini_marks_every_best_cut():
    tab = open_page("gini?step=best").set(best=1)
    assert len(tab.find(".gini .best")) == 2
    assert "thresholds 3.25 and 7.5 tie for best, with 0.429" in tab.sentence
    assert tab.set(compare=1).texts(".curves .note") == ["▼ 0.000", "▼ 0.429", "▼ 0.200", "▼ 0.429"]
