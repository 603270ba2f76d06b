"""The code page without a browser: what it teaches, keeps and makes of a report."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from labs import progress
from labs.coding.checks.forest import MAP_CELLS, TEST_ROWS
from labs.coding.stages import LONGEST_DRAFT, STAGES
from pages.parts.host.progress import Ledger
from tests.pages.headless import open_page
from tests.pyodide import distribution

PASSED = {"passed": True, "message": "Every check passed."}
RECORD = "interview?step=progress"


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


def ran(tab, draft, **report):
    """What script.js sends when Run is pressed."""
    tab.set(draft=draft)
    return tab.send(tab.aimed(tab.find(".run")[0], {"report": json.dumps(report), "judged": draft}))


def test_a_report_is_noted_and_shown_as_text():
    tab = ran(
        opened("code?stage=vote"), "a", passed=False, message="<b>**no**</b>", printed="<img>"
    )
    assert tab.texts(".said span, .result dd") == ["<b>**no**</b>", "<img>"]
    ran(tab, "b", **PASSED)
    assert [each.right for each in noted(tab, "code") if each.subject == "vote"] == [False, True]
    assert tab.find("[aria-current=step] .sign.right")
    assert tab.press("Next: Out-of-bag →").settings.stage == "oob"


def test_a_pass_is_not_shown_over_changed_code_and_its_draft_is_kept_once():
    tab = ran(ran(opened("code"), "<b>good", **PASSED), "<b>good", **PASSED)
    assert "Every check passed" in tab.text(".result") and not tab.find(".changed")
    assert "Every check passed" not in tab.set(draft="bad").text(".result.changed")
    assert tab.texts(".earlier pre") == [each.given for each in noted(tab, "kept")] == ["<b>good"]


@pytest.mark.parametrize(
    ("own", "says", "never"),
    [
        (["tree"], "Both forests use bagging", "one random feature"),
        (["features"], "one random feature", "A tree"),
        (list(STAGES), "All the code is yours", "stood in"),
    ],
)
def test_the_ending_says_what_was_grown(own, says, never):
    tab = opened("code?stage=forest")
    forest = {"map": [[1] * MAP_CELLS] * MAP_CELLS, "wrong": [0] * TEST_ROWS, "oob": 0.1}
    report = json.dumps({"own": own, "failed": {}, "yours": forest, "ours": forest})
    about = json.loads(tab.find("[data-data]")[0]["data-data"])["about"]
    tab.send(tab.aimed(tab.find(".run")[0], {"report": report, "judged": about}))
    assert says in tab.text(".told") and never not in tab.text(".told")
    assert tab.go("code?stage=gini").set(draft="new").go("code?stage=forest").text(".told") == ""


def exported(tab):
    return tab.go(RECORD).press("Export").downloads["forest-lab-progress.json"]


def imported(tab, file):
    return tab.go(RECORD).upload("progress.json", file).text(".said")


def reachable(tab, stage):
    """With only a stage's latest draft in storage, as web/progress.js leaves it."""
    latest = progress.latest_drafts(tab.stored).values()
    tab.stored = {each for each in tab.stored if each.kind != "draft" or each in latest}
    return tab.forget().go(f"code?stage={stage}").texts("textarea, .earlier pre")


def test_an_import_says_what_it_did_to_a_solution_whose_pass_is_recorded_without_its_code():
    solved = (
        progress.Event(1, "draft", "gini", given="solution"),
        progress.Event(9, "code", "gini", True),
    )
    stub = progress.write([progress.Event(5, "draft", "gini", given="stub")]).encode()
    tab = opened("code", *solved)
    assert "“Gini”, the editor holds the file’s later draft, and yours is" in imported(tab, stub)
    assert reachable(tab, "gini") == ["stub", "solution"] and "1 passed" in tab.text(".earlier")

    phone = opened("code", *progress.read(stub))
    assert "holds your later draft" in imported(phone, progress.write(solved).encode())
    assert reachable(phone, "gini") == ["stub", "solution"] and "1 passed" in phone.text(".earlier")
    assert imported(phone, progress.write(solved).encode()).startswith("Imported 0 new")


MOVES = some.tuples(
    some.integers(0, 1),
    some.sampled_from(["type", "pass", "pass", "export", "import", "import"]),
    some.sampled_from(["gini", "oob"]),
    some.integers(0, 9),
)


@settings(max_examples=20, derandomize=True, deadline=None)
@given(some.lists(MOVES, min_size=4, max_size=12))
def test_no_order_of_imports_and_exports_loses_a_passing_draft(moves):
    browsers, owed, files = [opened("code"), opened("code")], [set(), set()], []
    for who, move, stage, number in moves:
        tab, before = browsers[who], reachable(browsers[who], stage)
        if move == "type":
            tab.set(draft=f"stub {number}")
        elif move == "pass":
            ran(tab, f"solution {number}", **PASSED)
            owed[who].add((stage, f"solution {number}"))
        elif move == "export":
            files.append((exported(tab), set(owed[who])))
        else:
            files.append((exported(browsers[1 - who]), set(owed[1 - who])))
            file, passing = files[number % len(files)]
            imported(tab, file)
            owed[who] |= passing
            assert set(before) - set(reachable(tab, stage)) <= {
                " ".join(STAGES[stage].starter.split())
            }
        for passed, text in owed[who]:
            assert text in reachable(tab, passed)[1:]
