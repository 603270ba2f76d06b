from labs import crowd
from tests.pages.headless import open_page


def test_a_new_sample_moves_the_last_maps_aside_and_says_how_much_changed():
    tab, found = open_page("crowd?seed=2&sample=1"), crowd.maps(2)
    first = [each["style"] for each in tab.find(".answer-map")]
    tab.press("Draw a new sample")
    assert [each["style"] for each in tab.find(".earlier .answer-map")] == first
    changed = [f"{crowd.changes(votes)[0]:.0%}" for votes in (found.tree, found.forest)]
    assert tab.texts(".outcome strong") == changed
    assert tab.go("crowd?sample=20").press("Draw a new sample").settings.sample == 1


def test_a_forest_of_one_tree_does_not_win_and_five_are_enough():
    tab = open_page("crowd?step=errors")
    assert tab.sentence.startswith("The forest does better")
    assert f"{crowd.errors(200, 100, 0).forest.mean():.1%}" in tab.sentence
    assert "Right." in tab.press("Five are enough").text(".guess")
    assert not tab.set(trees=1).sentence.startswith("The forest does better")


def test_the_four_maps_carry_their_measured_errors():
    found = crowd.shallow_and_deep(3, seed=1)
    tab = open_page("crowd?step=bias&depth=3&seed=1")
    assert tab.texts(".tried b") == [f"{each.test.mean():.0%}" for each in found]
    assert tab.texts(".tried .note")[2:] == ["training error 0%"] * 2
