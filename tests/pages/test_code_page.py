"""The code page without a browser: what it teaches, keeps and makes of a report."""

import json

import pytest

from labs import progress
from labs.coding.stages import LONGEST_DRAFT, STAGES
from pages.parts.host.progress import Ledger
from tests.pages.headless import open_page
from tests.pyodide import distribution


def opened(target, *stored):
    return open_page(target, stored=stored)


def noted(tab, kind):
    return [event for event in tab.events if event.kind == kind]


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_teaches_without_the_runtime(monkeypatch, tmp_path, stage):
    with distribution(monkeypatch, tmp_path) as requests:
        tab = open_page(f"code?stage={stage}")
    assert requests == [] and tab.button("Get Python (about 19 MB)")
    assert tab.text("textarea").startswith("def ") and "# " in tab.text(".brief pre")
    assert "Hint 2" in tab.text(".help") and "O(" in tab.text(".help")
    assert "return" in tab.text(".solution pre")


def test_python_is_fetched_on_a_click_and_a_failure_can_be_tried_again(monkeypatch, tmp_path):
    with distribution(monkeypatch, tmp_path, status=404):
        tab = open_page("code").click(".fetch button")
        assert "moved" in tab.text(".trouble") and tab.find("[data-run][hidden]")
    with distribution(monkeypatch, tmp_path):
        tab.click(".fetch button")
        assert not tab.find(".fetch, [data-run][hidden]")


def test_only_a_changed_draft_within_the_limit_is_noted():
    tab = opened("code").set(draft=STAGES["gini"].starter).set(draft="x" * (LONGEST_DRAFT + 1))
    tab.set(draft="a = 1").set(draft="a = 1")
    assert [(each.subject, each.given) for each in noted(tab, "draft")] == [("gini", "a = 1")]
    assert "\na = 1\n" in tab.press("Download my_forest.py").downloads["my_forest.py"].decode()


def test_a_new_draft_wins_over_one_from_a_clock_that_is_ahead():
    unreported = open_page("code")
    unreported.cached(Ledger).reported = False
    assert "readonly" in unreported.answer()["markup"] and not unreported.redraw().find(
        "[readonly]"
    )
    tab = opened("code", progress.Event(progress.now() + 10**9, "draft", "gini", given="old"))
    assert tab.text("textarea:not([readonly])") == "old"
    assert tab.set(draft="</textarea><b>new").text("textarea") == "</textarea><b>new"


def test_no_code_comes_from_a_link():
    assert "planted" not in opened("code?draft=planted&stage=planted").markup


def test_a_report_is_noted_and_shown_as_text():
    def report(**fields):
        tab.send(tab.aimed(tab.find(".run")[0], {"report": json.dumps(fields)}))

    tab = opened("code?stage=vote")
    report(passed=False, message="<b>**no**</b>", printed="<img>")
    assert tab.texts(".said span, .result dd") == ["<b>**no**</b>", "<img>"]
    report(passed=True, message="Every check passed.")
    assert [each.right for each in noted(tab, "code") if each.subject == "vote"] == [False, True]
    assert tab.find("[aria-current=step] .sign.right")
    assert tab.press("Next: Out-of-bag →").settings.stage == "oob"
