"""How a tab takes its inputs, and how a page waits for long work."""

import re
import threading
from types import SimpleNamespace

import pytest

from pages.parts import catalog, jobs
from pages.parts.draw.markup import h
from pages.parts.host import files, state
from pages.parts.lesson.controls import action, upload
from tests.pages.headless import Tab, open_page

LONG_ENOUGH = 60


@pytest.fixture
def page(monkeypatch):
    """`page(show)` opens a tab on a page of the test's own."""
    tabs = []

    def open_with(show, **options):
        monkeypatch.setitem(catalog._MODULES, catalog.BY_PATH["oob"], SimpleNamespace(show=show))
        tabs.append(Tab("oob", finish=False, **options))
        return tabs[-1]

    yield open_with
    for tab in tabs:
        tab.close()


def test_an_input_that_is_sent_again_counts_once():
    tab = open_page("oob")
    new_seed = tab.click_on(tab.button("New seed"))
    tab.send(new_seed, new_seed)
    tab.sent -= 2
    assert tab.send(new_seed, new_seed, new_seed).settings.seed == 3


def test_an_input_for_a_page_that_was_left_is_dropped():
    tab = open_page("oob").send({"go": "features"}, {"values": {"seed": "7"}})
    assert tab.view["address"] == "features"


def test_an_input_for_a_handler_that_is_gone_is_dropped():
    tab = open_page("gini")
    first, second = (tab.click_on(each) for each in tab.find(".guess button")[:2])
    assert "You guessed “0”" in tab.send(first, second).text(".guess")


def test_a_server_that_has_forgotten_the_tab_carries_on_from_its_address():
    tab = open_page("oob").press("New seed")
    assert tab.forget().press("New seed").settings.seed == 2
    assert tab.view["done"] == tab.sent


def test_an_address_that_names_no_page_leads_to_the_start():
    assert open_page("nowhere").view["address"] == ""


def test_a_fault_shows_a_sentence_and_the_tab_goes_on(page):
    tab = page(lambda _: action("Break", lambda: 1 / 0), raising=False).press("Break")
    assert "Something went wrong" in tab.text(".fault")
    assert "ZeroDivisionError" not in tab.markup
    assert tab.go("gini").find(".fault") == []


def test_a_download_is_kept_until_the_browser_has_it(page):
    tab = page(lambda _: action("Save", lambda: state.download("a.csv", b"1,2"))).press("Save")
    assert tab.downloads == {"a.csv": b"1,2"}
    assert tab.view["download"] is None and not tab.tab.downloads


def test_an_upload_past_its_limit_is_refused_with_both_sizes(page):
    received = []
    tab = page(lambda _: upload("File", 2**20, received.append))
    tab.upload("a.csv", b"1" * 2**21).upload("b.csv", b"1")
    assert [(each.data, each.refusal) for each in received] == [
        (b"", "That file has 2.0 MB, and the limit is 1 MB."),
        (b"1", ""),
    ]


class Experiment:
    """Work that goes on until it is let through."""

    def __init__(self):
        self.calls, self.gate, self.unwound = [], threading.Event(), threading.Event()

    def __call__(self, seed, report):
        self.calls.append(seed)
        try:
            while not self.gate.wait(0.005):
                report(0.5, "half")
        finally:
            self.unwound.set()
        return "whole"

    def show(self, seed=0):
        def draw(_settings):
            return h.p["result"](jobs.shared(self, seed, label="Working").result) + jobs.bar()

        return draw


def test_a_job_draws_as_it_goes_and_is_run_once_for_all(page):
    work = Experiment()
    first, second = page(work.show()), page(work.show())
    assert (first.text(".result"), second.text(".job")) == ("half", "WorkingStop")
    work.gate.set()
    assert first.woken.wait(LONG_ENOUGH)
    assert {
        tab.text(".result") for tab in (first.finish(), second.finish(), page(work.show()))
    } == {"whole"}
    assert work.calls == [0]


def test_a_double_click_on_stop_leaves_it_stopped(page):
    work = Experiment()
    tab = page(work.show())
    stop = tab.click_on(tab.button("Stop"))
    assert "Stopped before the end" in tab.send(stop, stop).text(".job")
    assert work.unwound.wait(LONG_ENOUGH)
    assert tab.text(".result") == "half"
    work.gate.set()
    assert tab.press("Run again").finish().text(".result") == "whole"


@pytest.mark.parametrize("leave", [lambda tab: tab.go("gini"), lambda tab: tab.tab.rest()])
def test_a_job_ends_when_its_learner_leaves(page, leave):
    work = Experiment()
    leave(page(work.show()))
    assert work.unwound.wait(LONG_ENOUGH)


def test_a_waiting_learner_sees_their_place_and_is_seldom_redrawn(page):
    work, pauses = Experiment(), []
    last = [page(work.show(seed)) for seed in range(12)][-1]
    last.tab.wake = pauses.append
    assert "11 experiments before yours" in last.redraw().text(".job")
    assert min(pauses) > 5


def test_a_job_that_fails_shows_the_fault(page):
    def work(report):
        raise ValueError("broken")

    with pytest.raises(ValueError, match="broken"):
        page(lambda _: jobs.private(work, 1, label="Working") and jobs.bar()).finish()


def test_only_the_open_page_has_its_style():
    assert open_page("gini").view["style"].endswith("/gini/style.css")
    assert not any(name in (files.WEB / "frame.css").read_text() for name in (".gini", ".oob"))


def test_only_public_names_of_streamlit_are_used():
    sources = [*files.PAGES.rglob("*.py"), *files.PAGES.parent.glob("*.py")]
    imports = {
        line
        for file in sources
        for line in file.read_text().splitlines()
        if re.match(r"\s*(from|import) streamlit", line)
    }
    assert imports == {"import streamlit as st"}
    drawn = [file for kind in ("css", "js") for file in files.PAGES.rglob(f"*.{kind}")]
    assert not [
        file
        for file in sources + drawn
        if re.search(r"data-test|_stcore|\bst\._", file.read_text())
    ]


def test_two_buttons_with_one_label_are_an_error(page):
    with pytest.raises(ValueError, match="Two handlers are called 'Go'"):
        page(lambda _: action("Go", print) + action("Go", input))


def test_twenty_clicks_on_a_map_in_one_message_are_drawn_once_and_undone_one_by_one(monkeypatch):
    tab, drawings = open_page("playground"), []
    draw = tab.tab.draw
    monkeypatch.setattr(tab.tab, "draw", lambda: drawings.append(1) or draw())
    clicks = ({"label": 0, "x": 40 * at, "y": 500} for at in range(20))
    tab.send(*(tab.aimed(tab.find(".pad")[0], each) for each in clicks))
    assert (len(tab.settings.edits), len(drawings)) == (20, 1)
    assert len(tab.press("Undo").settings.edits) == 19


def test_an_input_waits_for_the_work_that_a_forgotten_tab_does_again(page):
    gate, pressed = threading.Event(), []

    def show(_settings):
        run = jobs.private(lambda report: gate.wait(LONG_ENOUGH), 1, label="Working")
        return action("Use it", lambda: pressed.append(1)) if run.finished else jobs.bar()

    gate.set()
    tab = page(show).finish()
    gate.clear()
    threading.Timer(3 * jobs.PATIENCE_SECONDS, gate.set).start()
    tab.forget().press("Use it")
    assert pressed == [1]


def test_a_view_names_the_address_of_a_place_that_its_inputs_changed_and_left():
    tab = open_page("tree")
    view = tab.send(
        *(tab.click_on(each) for each in (tab.button("Split here"), tab.find(".way a")[-1]))
    ).view
    assert view["place"] == "tree grow"
    assert "step=cut&splits=0-" in view["left"]["tree cut"]


def test_notes_of_another_shape_are_passed_over():
    tab = open_page("gini").click(".guess button")
    notes = {kind: dict.fromkeys(held, 7) for kind, held in tab.view["notes"].items()}
    assert notes["visit"]
    assert "Guess first" in Tab("gini", notes=notes).text(".guess")
