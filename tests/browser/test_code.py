"""The code page in a browser: the editor, the drafts, and real Python in its worker."""

import json
import os
from functools import partial

import pytest
from playwright.sync_api import expect
from selenium.webdriver import Keys

from labs.coding import runtime
from labs.coding.stages import LONGEST_DRAFT, STAGES
from tests import pyodide
from tests.browser import engines
from tests.browser.harness import LONGEST_WAIT_MS, Server, new_tab
from tests.browser.test_every_page import serious_faults
from tests.browser.test_progress import RECORD, download, upload
from tests.solutions import CLASSIC, OURS, RIGHT

ENDLESS = "import itertools; max(itertools.count())"  # which the checks' own clock cannot stop
STORED = "JSON.parse(localStorage['forest-lab-progress']).events"


def editor(tab):
    return tab.page.locator("textarea:not([readonly])")


def stored_drafts(tab):
    return [each["given"] for each in tab.page.evaluate(STORED) if each["kind"] == "draft"]


def test_the_editor_indents_undoes_and_lets_the_keyboard_leave(visit):
    tab = visit("code?stage=vote")
    box, keys = editor(tab), tab.page.keyboard
    box.fill("")
    keys.type("if a:\nb\n")
    keys.press("Shift+Tab")
    keys.type("c")
    expect(box).to_have_value("if a:\n    b\nc")
    keys.press("ControlOrMeta+a")
    keys.press("Tab")
    expect(box).to_have_value("    if a:\n        b\n    c")
    keys.press("ControlOrMeta+z")
    expect(box).to_have_value("if a:\n    b\nc")

    keys.insert_text("x" * (LONGEST_DRAFT + 1))
    assert "at most 10,000 characters" in tab.text(".run")
    keys.press("Escape")
    keys.press("Tab")
    expect(box).not_to_be_focused()
    tab.settle().press("Start again")
    expect(box).to_have_value(STAGES["vote"].starter)
    tab.press("Undo")
    expect(box).to_have_value("if a:\n    b\nc")


def test_start_again_can_be_undone_after_a_reload_and_an_import_loses_nothing(visit):
    tab, phone = visit("code"), visit("code")
    editor(tab).fill("mine")
    tab.press("Start again").page.reload()
    expect(editor(tab.settle())).to_have_value(STAGES["gini"].starter)
    tab.click(".earlier summary").press("Bring it back")
    expect(editor(tab)).to_have_value("mine")
    editor(tab).fill("mine, finished")
    backup = download(tab.go(RECORD), "Export")
    editor(phone).fill("a stub")
    editor(phone).blur()
    assert "the file’s later draft" in upload(tab, download(phone.go(RECORD), "Export"))
    assert "your later draft" in upload(tab, backup)
    expect(editor(tab.open("code"))).to_have_value("a stub")
    assert sorted(tab.texts(".earlier pre")) == ["mine", "mine, finished"]
    assert serious_faults(tab.click(".earlier summary")) == []


def test_typing_outlives_a_reload_and_back_and_only_the_latest_draft_is_kept(visit):
    tab = visit("code")
    editor(tab).fill("\nfirst")
    tab.page.reload()
    expect(editor(tab.settle())).to_have_value("\nfirst")
    editor(tab).fill("second")
    editor(tab.go("code?stage=oob")).fill("third")
    tab.page.go_back()
    expect(editor(tab)).to_have_value("second")
    editor(tab).fill("fourth")
    editor(tab).blur()
    assert sorted(stored_drafts(tab.settle())) == ["fourth", "third"]
    expect(editor(tab.go("code?stage=oob"))).to_have_value("third")


@pytest.fixture(scope="module")
def coder(browser, tmp_path_factory):
    """A tab on a server that has fetched Python from a mirror."""
    env = {runtime.MIRROR_VARIABLE: str(pyodide.mirror())}
    env["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))
    with Server(env=env) as server, new_tab(browser, server.url) as tab:
        yield tab.open("code").click(".fetch button")
        assert tab.faults == []


def begin(tab, stage, draft=None, **job):
    tab.go(f"code?stage={stage}")
    tab.page.evaluate(
        "(job) => Object.assign(document.querySelector('[data-script]').data, job)", job
    )
    if draft:
        editor(tab).fill(draft)
        editor(tab).press("Control+Enter")
    else:
        tab.page.locator("[data-run]").click()


def judged(tab, stage, draft=None, **job):
    begin(tab, stage, draft, **job)
    expect(tab.page.locator("[data-run]")).to_be_visible(timeout=LONGEST_WAIT_MS)
    assert tab.text(".run span") == ""
    return tab.settle().text(".result.shown, .told:not(:empty)")


@pytest.mark.sweep
@pytest.mark.parametrize("style", RIGHT)
def test_right_solutions_pass_every_stage(coder, style):
    for stage, draft in RIGHT[style].items():
        assert "Every check passed." in judged(coder, stage, draft), stage


@pytest.mark.sweep
def test_the_learner_s_forest_is_drawn_and_scored(coder):
    for stage, draft in RIGHT["lists"].items():
        editor(coder.go(f"code?stage={stage}")).fill(draft)
    assert "All the code is yours." in judged(coder, "forest")
    assert coder.count(".answer-map") == 2 and coder.count("[aria-current] .sign.right") == 1
    assert serious_faults(coder) == []


@pytest.mark.sweep
@pytest.mark.parametrize("words", CLASSIC)
def test_a_classic_mistake_gets_its_message(coder, words):
    assert words in judged(coder, *CLASSIC[words])


@pytest.mark.sweep
def test_the_worker_has_no_origin_and_python_no_view_of_it(coder):
    said = judged(coder, "gini", "import js\nprint(hasattr(js, 'indexedDB'), '<b>')")
    assert "False <b>" in said and serious_faults(coder) == []
    assert [worker.evaluate("origin") for worker in coder.page.workers] == ["null"]


@pytest.mark.sweep
def test_stop_and_the_time_limit_end_an_endless_loop(coder):
    begin(coder, "gini", ENDLESS)
    expect(coder.page.locator(".run span")).to_have_text("Running gini…", timeout=LONGEST_WAIT_MS)
    assert coder.press("Stop").text(".run span") == "Stopped."
    assert "for gini was stopped after 2 seconds" in judged(coder, "gini", ENDLESS, seconds=2)
    assert "line 1 of your code for gini" in judged(coder, "gini", "while True: pass")
    assert "Every check passed." in judged(coder, "gini", OURS["gini"])
    editor(coder).press("x")
    expect(coder.page.locator(".said")).to_be_hidden()


@pytest.mark.sweep
@pytest.mark.parametrize("engine", engines.NEEDS)
def test_typed_code_passes_in_the_other_engines(coder, engine):
    if (missing := engines.lacking(engine)) and not os.environ.get("CI"):
        pytest.skip(f"{' and '.join(missing)} not installed")
    with engines.window(engine, coder.base_url) as window:
        find = partial(window.go("code").driver.find_element, "css selector")
        window.run("(box) => { box.focus(); box.select() }", find("textarea"))
        find("textarea").send_keys(
            "def gini(y):", Keys.ENTER, "return 1 - sum((np.bincount(y) / len(y)) ** 2)"
        )
        window.run("(button) => button.click()", find("[data-run]"))
        idle = "() => !document.querySelector('[data-running]')"
        window.until(partial(window.run, idle), LONGEST_WAIT_MS / 1000)
        assert "Every check passed." in window.settle().run("() => document.body.innerText")


def test_the_public_wheel_is_pinned_as_the_lock_file_has_it():
    lock = json.loads((pyodide.mirror() / "pyodide-lock.json").read_text())["packages"]["numpy"]
    wheel = runtime.PUBLIC_WHEEL
    assert (lock["file_name"], lock["sha256"]) == (runtime.name_of(wheel), wheel.sha256)
