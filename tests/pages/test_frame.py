"""How a tab takes its inputs, and how a page waits for long work."""

import threading
from types import SimpleNamespace

import pytest

from pages.parts import catalog, jobs
from pages.parts.draw.markup import h
from pages.parts.host import files, state
from pages.parts.host import server as host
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
    tab.tab = state.Tab(lambda seconds: None)
    assert tab.press("New seed").settings.seed == 2
    assert tab.view["done"] == tab.sent


def test_an_address_that_names_no_page_leads_to_the_start():
    assert open_page("nowhere").view["address"] == ""


def test_a_fault_shows_a_sentence_and_the_tab_goes_on(page):
    tab = page(lambda _: action("Break", lambda: 1 / 0), raising=False).press("Break")
    assert "Something went wrong" in tab.text(".fault")
    assert "ZeroDivisionError" not in tab.markup
    assert tab.go("gini").find(".fault") == []


def test_a_download_is_offered_until_the_browser_has_it(page):
    tab = page(lambda _: action("Save", lambda: state.download("a.csv", b"1,2"))).press("Save")
    assert tab.downloads == {"a.csv": b"1,2"}
    [(name, file)] = tab.go("gini").view["downloads"].items()
    assert file is None
    assert tab.send({"missed": name}).view["downloads"][name]["filename"] == "a.csv"
    assert tab.send({"got": name}).view["downloads"] == {}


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


def test_only_one_style_sheet_and_one_script_know_streamlits_markup():
    knowing = {
        file.name
        for kind in ("css", "js", "py")
        for file in files.PAGES.rglob(f"*.{kind}")
        if any(name in file.read_text() for name in ("data-test", "st-key-", "--st-"))
    }
    assert knowing == {"streamlit.css", "streamlit.js", "host.py"}


def test_the_start_fails_loudly_when_streamlit_has_changed(monkeypatch):
    host.check()
    monkeypatch.setattr(host, "BROWSER_NAMES", (*host.BROWSER_NAMES, "stRenamed"))
    with pytest.raises(RuntimeError, match="lacks stRenamed"):
        host.check()
