"""Progress in the browser: labs, two tabs, files, and storage that is damaged, newer or blocked."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from labs.progress import read
from tests.browser.harness import Tab

KEY = "forest-lab-progress"
RECORD = "interview?step=progress"
VERSION_1 = (Path(__file__).parents[1] / "unit/fixtures/progress-v1.json").read_text("utf-8")
NEWER = json.dumps(json.loads(VERSION_1) | {"version": 2})


def stored(tab):
    return tab.page.evaluate("key => localStorage.getItem(key)", KEY)


def store(tab, text):
    tab.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])


def done(text):
    """Without the steps, which are noted just for arriving."""
    return [event for event in sorted(read(text)) if event.kind != "step"]


def happened(tab):
    return sorted((event.kind, event.subject) for event in done(stored(tab)))


def guess(tab):
    return tab.click(".guess button")


def give_up(tab, question):
    return tab.go(f"interview?step=questions&question={question}").press("I don’t know")


def upload(tab, text):
    tab.page.get_by_label("Import").set_input_files(
        {"name": "progress.json", "mimeType": "application/json", "buffer": text.encode()}
    )
    return tab.settle().text(".said")


def download(tab, label):
    with tab.page.expect_download() as started:
        tab.press(label)
    return started.value.path().read_text("utf-8")


def erase(tab):
    return tab.press("Reset").press("Erase my progress")


def test_a_lab_saves_a_guess_without_a_message_of_its_own(visit):
    tab, sent = visit("gini"), []
    tab.page.on("websocket", lambda socket: socket.on("framesent", lambda data: sent.append(data)))
    tab.open("gini")
    before = len(sent)
    guess(tab)
    assert len(sent) == before + 1
    assert happened(tab) == [("guess", "gini"), ("lab", "gini")]
    assert "worked 1 of" in tab.open(RECORD).text(".summary")


@pytest.mark.sweep
def test_two_tabs_add_to_each_other_and_a_reset_holds_in_both(visit):
    first = visit(RECORD)
    second, third = (Tab(first.page.context, first.base_url) for _ in range(2))
    guess(third.open("gini"))
    give_up(second.open("gini"), "scaling")
    expect(first.page.locator(".tally")).to_contain_text("1 missed")
    first.press("Questions").press("I don’t know")
    assert [kind for kind, _ in happened(first)] == ["answer", "answer", "guess", "lab"]

    erase(first.press("Progress"))
    expect(second.page.locator(".tally")).not_to_contain_text("missed")
    expect(third.go("interview?step=pitch").page.locator(".clock")).to_be_visible()
    assert stored(third.settle()) is None
    assert second.faults + third.faults == []


def test_a_write_that_loses_a_race_is_made_again(visit):
    tab = visit("gini")
    tab.page.add_init_script("performance.now = () => 0")  # so that it is still the same instant
    rival = Tab(tab.page.context, tab.base_url)
    rival.page.goto(f"{tab.base_url}/_stcore/health")
    tab.page.goto(f"{tab.base_url}/gini")
    tab.page.locator(".guess button").first.click()
    rival.page.wait_for_function("key => localStorage.getItem(key)", arg=KEY, polling=50)
    store(rival, VERSION_1)
    mended = "key => JSON.parse(localStorage[key]).events.length > 13"
    rival.page.wait_for_function(mended, arg=KEY, polling=50)
    assert read(stored(rival)) > read(VERSION_1)


def test_a_reset_holds_when_the_learner_leaves_before_its_answer(visit):
    tab = give_up(visit("gini"), "scaling").press("Progress").press("Reset")
    tab.page.get_by_role("button", name="Erase my progress").evaluate(
        """(button) => {
          button.click();
          document.querySelector("header a[href='./gini']").click();
        }"""
    )
    assert happened(tab.settle()) == []
    guess(tab)
    assert happened(tab) == [("guess", "gini"), ("lab", "gini")]


def test_what_the_browser_holds_opens_whole_and_is_only_added_to(visit):
    tab, held = visit("cheat-sheet"), json.loads(VERSION_1)
    held["events"].append({"at": 1, "kind": "of a later release", "more": "é😀"})
    store(tab, text := json.dumps(held))
    assert read(download(tab.go(RECORD), "Export")) == read(text)
    assert stored(tab) == text
    assert json.loads(stored(give_up(tab, "scaling")))["events"][:-1] == held["events"]


def test_what_could_not_be_saved_is_saved_once_there_is_room(visit):
    tab = visit(RECORD)
    tab.page.evaluate("""() => {
      for (let size = 2 ** 23, key = 0; size >= 1; ) {
        try { localStorage.setItem(key++, "x".repeat(size)); } catch { size /= 2; }
      }
    }""")
    assert "is full" in give_up(tab, "scaling").text(".trouble")
    tab.page.evaluate("localStorage.clear()")
    assert tab.press("Progress").count(".trouble") == 0
    assert happened(tab) == [("answer", "scaling")]


@pytest.mark.parametrize("granted", [True, False])
def test_lasting_storage_is_asked_for_and_the_export_is_offered_without_it(visit, granted):
    tab = visit("gini")
    tab.page.evaluate("granted => { navigator.storage.persist = async () => granted; }", granted)
    give_up(tab, "scaling")
    expect(tab.page.locator(".offer")).to_have_count(int(not granted))
    assert ("has agreed" in tab.press("Progress").text(".storage")) == granted


def test_import_export_and_reset(visit):
    tab = give_up(visit("gini"), "parallelism").press("Progress")
    assert upload(tab, VERSION_1) == "Imported 13 new entries of 13 in the file."
    assert "worked 2 of" in tab.text(".summary")
    held = stored(tab)
    assert upload(tab, VERSION_1) == "Imported 0 new entries of 13 in the file."
    assert "newer Forest Lab" in upload(tab, NEWER)
    assert "damaged" in upload(tab, VERSION_1[:200])
    assert stored(tab) == held

    exported = download(tab, "Export")
    assert read(exported) == read(held) > read(VERSION_1)
    assert erase(tab).text(".said") == "Your progress has been erased."
    assert stored(tab) is None
    upload(tab, exported)
    assert read(stored(tab)) == read(held)


@pytest.mark.parametrize(
    ("text", "says"), [(VERSION_1[:200], "damaged"), (NEWER, "newer")], ids=["damaged", "newer"]
)
def test_stored_text_that_cannot_be_read_is_left_alone(visit, text, says):
    tab = visit("gini")
    store(tab, text)
    give_up(guess(tab), "scaling").press("Progress")
    assert says in tab.text(".trouble")
    assert "1 missed" in tab.text(".tally")
    assert stored(tab) == download(tab, "Download the stored text") == text
    assert erase(tab).count(".trouble") == 0
    assert happened(give_up(tab, "scaling")) == [("answer", "scaling")]


@pytest.mark.parametrize(
    ("error", "method", "says"),
    [("SecurityError", "getItem", "does not let"), ("QuotaExceededError", "setItem", "is full")],
)
def test_storage_that_refuses_breaks_no_page(visit, error, method, says):
    tab = visit("gini")
    tab.page.add_init_script(f"""
        const usual = Storage.prototype.{method};
        Storage.prototype.{method} = function (key, ...rest) {{
          if (key === "{KEY}") throw new DOMException("", "{error}");
          return usual.call(this, key, ...rest);
        }};""")
    assert "You guessed" in guess(tab.open("gini")).text(".guess")
    give_up(tab, "scaling").press("Progress")
    assert says in tab.text(".trouble")
    assert [each.kind for each in done(download(tab, "Export"))] == ["lab", "guess", "answer"]
