"""The lab on more trees, worked as a learner works it."""

import re

from tests.pages.headless import open_page


def test_adding_trees_moves_the_curves_and_the_sentence_together():
    tab = open_page("more-trees?data=exam").choose("Data", "Breast cancer").set(trees=1000)
    assert (tab.query["data"], tab.query["trees"]) == ("cancer", "1000")
    error = re.match(r"With 1,000 trees the test error is (\S+)", tab.sentence)[1]
    assert {f"test {error}", "training 0.0%"} <= set(tab.texts(".plot .after"))


def test_the_three_knobs_show_error_size_and_time():
    tab = open_page("more-trees?step=depth&data=exam&size=10")
    assert len(tab.find(".plot")) == 3
    assert "tested on 10 shuffles" in tab.sentence
    assert "Deeper trees30 → " in tab.choose("Show", "Size").text(".knobs")
    assert "milliseconds to grow" in tab.choose("Show", "Time").text(".line-key")


def test_duplicates_pull_the_oob_dots_away_from_the_test_set():
    def means():
        return [float(text.rstrip("%")) for text in tab.texts(".estimates .track b")]

    tab = open_page("more-trees?step=check&data=exam")
    assert len(tab.find(".estimates .track i")) == 3 * 20
    oob, _, test = means()
    assert oob > test / 2
    tab.choose("Step", "Duplicates").set(copies=3)
    oob, folds, grouped, test = means()
    assert max(oob, folds) < min(grouped, test) / 2
