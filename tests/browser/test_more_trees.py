"""The lab on more trees, worked as a learner works it."""

import re

CHART = '[data-testid="stVegaLiteChart"]'


def test_adding_trees_moves_the_curves_and_the_sentence_together(visit):
    tab = visit("more-trees?data=exam").choose("Data", "Breast cancer").slide("Trees", "End")
    assert (tab.query["data"], tab.query["trees"]) == ("cancer", "1000")
    error = re.match(r"With 1,000 trees the test error is (\S+)", tab.text(".outcome"))[1]
    assert {f"test {error}", "training 0.0%"} <= set(tab.texts(f"{CHART} text"))


def test_the_three_knobs_show_error_size_and_time(visit):
    tab = visit("more-trees?step=depth&data=exam&size=10")
    assert tab.count(f"{CHART} svg.marks") == 3
    assert "Over 10 shuffles" in tab.text(".outcome")
    assert "Deeper trees30 → " in " ".join(tab.press("Size").texts(".picture"))
    assert "milliseconds of CPU" in tab.press("Time").text(".line-key")


def test_duplicates_pull_the_oob_dots_away_from_the_test_set(visit):
    def means():
        return [float(text.rstrip("%")) for text in tab.texts(".estimates .track b")]

    tab = visit("more-trees?step=check&data=exam")
    assert tab.count(".estimates .track i") == 3 * 20
    oob, _, test = means()
    assert oob > test / 2
    tab.press("Duplicates").slide("Copies of each row", "End")
    oob, folds, grouped, test = means()
    assert max(oob, folds) < min(grouped, test) / 2
