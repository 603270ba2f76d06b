from tests.pages.headless import open_page


def test_one_label_changes_the_tree_and_the_newcomers_answer():
    tab = open_page("one-tree")
    assert tab.texts(".both .question") == ["credit ≤ 650?"] * 2
    tab.press("Flip applicant 6, now not repaid")
    assert tab.texts(".both .question") == ["credit ≤ 650?", "debt ratio ≤ 0.42?"]
    assert tab.texts(".verdict .answer") == ["not repaid", "repaid"]
    assert tab.texts(".lit > .leaf") == ["2468★", "13567★"]
    assert (
        "is now 0.188, so the tree starts with “debt ratio ≤ 0.42?”, whose split score is 0."
        in tab.sentence
    )
    assert tab.set(credit=800).texts(".verdict .answer") == ["repaid", "repaid"]


def test_the_newcomer_passes_every_question_on_its_way():
    tab = open_page("one-tree?relabel=1&credit=720&income=6.5&debt=0.25&years=6")
    ways = [chip["data-from"].split() for chip in tab.find(".leaf [data-from]")]
    lit = [spot["data-spot"] for spot in tab.find(".lit > .question [data-spot]")]
    assert ways[0] + ways[1] == lit
    assert len(ways[1]) > 1
