import subprocess
import sys

from labs import method
from labs.applicants import NEWCOMER
from labs.progress import Event
from pages.parts.host import engine
from pages.parts.lesson.course import ON_PATH, PATH
from tests.pages.headless import open_page


def test_it_can_be_read_while_the_forest_compiles(monkeypatch):
    tab = open_page("")
    with monkeypatch.context() as patch:
        patch.setattr(engine, "ready", lambda: False)
        assert "Getting the forest ready" in tab.redraw().text(".overview")
        assert "a person who asked for a loan" in tab.text(".teacher")
        assert len(tab.find(".stage tbody tr")) == 9
    assert len(tab.redraw().find(".overview .member")) == 5


def test_it_does_not_import_the_forest():
    check = "import sys, pages.start; assert 'labs.forest' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_it_grows_its_trees_again():
    tab = open_page("").press("Grow five other trees")
    members = method.small_forest(5, NEWCOMER, seed=1)
    votes = ["repaid" if each.says_repaid else "not repaid" for each in members]
    assert tab.texts(".vote") == votes == open_page("?seed=1").texts(".vote")
    assert tab.text(".forest .answer") == max(votes, key=votes.count)


def test_sorting_shows_how_well_one_feature_tells_the_labels_apart():
    tab = open_page("").set(sort="credit")
    assert "".join(tab.texts("tbody .chip")) == "8624★3157"
    assert "credit gives the right label for all 8" in tab.sentence
    for feature, wrong in (("debt", 1), ("income", 3), ("years", 3)):
        assert f"gets {wrong} of the 8 wrong" in tab.set(sort=feature).sentence


def test_it_offers_the_latest_stored_step_that_is_still_on_the_path():
    assert not open_page("").find(".resume")
    steps = ("one-tree", "gini/best", "no-such-step")
    tab = open_page("", stored=(Event(at, "step", step) for at, step in enumerate(steps)))
    place = ON_PATH["gini/best"]
    tab.press(f"Continue at step {PATH.index(place) + 1}: {place.title}")
    assert tab.view["address"] == place.target
