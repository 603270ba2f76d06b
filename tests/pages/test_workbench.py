"""The workbench without a browser: every step on odd tables, and what must never leak."""

import gc
import hashlib
import json
import re
import subprocess
import sys
import threading
import warnings
import weakref
from dataclasses import replace

import openpyxl
import pandas as pd
import pytest

from labs.tables import MAX_BYTES
from labs.workbench import king_county, plan, tuning
from labs.workbench.examples import EXAMPLES
from labs.workbench.scoring import Fit
from pages import workbench
from pages.workbench import doubts, take_away, tasks
from pages.workbench.settings import STEPS
from tests.generated_tables import catalogue, many_shops, repeated_subjects
from tests.pages.headless import Tab, open_page
from tests.pages.test_every_page import assert_sound
from tests.workbench_files import UNUSABLE, as_csv, churn, file_server, shop

SECRET = "Zebediah"
ODD_TABLES = {
    "one input": [["x", "y"], *([row % 5 + 0.5, row * 1.1] for row in range(8))],
    "words alone": [
        ["a", "b", "label"],
        *(["pqr"[n % 3], "st"[n % 2], "uv"[n % 4 // 2]] for n in range(40)),
    ],
    "two rows a class": [["x", "label"], *([row * 1.5, f"kind {row % 20}"] for row in range(40))],
    "one odd target": [
        ["x", "y"],
        *([row * 1.5, 2.5 + 7 * (row == 3) + (row == 4)] for row in range(12)),
    ],
    "a rare class": [["x", "label"], *([row * 1.5, "b" if row < 2 else "a"] for row in range(9))],
    "huge and tiny": [
        ["a", "b", "y"],
        *([(n - 9) * 1e300, n * 1e-300, n % 9 * 1e30] for n in range(30)),
    ],
    "never together": [
        ["a", "b", "when", "y"],
        *([*[n + 0.5, ""][:: 1 - n % 2 * 2], f"{n % 24:02}:15", n * 0.7] for n in range(30)),
    ],
}


def uploaded(data, name="table.csv", query="trees=10"):
    return open_page(f"workbench?{query}").upload(name, data)


def go_to(tab, step):
    return tab.set(step=step)


def options(tab, label):
    return tab.texts(f'select[name="{label}"] option')


def trouble(tab):
    return " ".join(tab.texts(".trouble"))


def search(tab):
    return tab.click("[data-to=search]")


def script_prints(tab, folder):
    script = go_to(tab, "export").press("Python script").downloads["forest.py"]
    (folder / "forest.py").write_bytes(script)
    return subprocess.check_output([sys.executable, "forest.py"], cwd=folder, text=True)


def walk(tab):
    for step in STEPS:
        go_to(tab, step)
        if step == "tune":
            assert "Among" in search(tab).sentence
        assert not trouble(tab)
        assert step == "data" or tab.sentence.endswith(".")
        for code in tab.find(".copyable"):  # Python may say None
            code.decompose()
        assert_sound(tab)


def held_up(monkeypatch, module, name, after=0):
    """After that many calls, the function reports until the gate opens or its job is stopped."""
    real, gate, reached, finished = getattr(module, name), threading.Event(), threading.Event(), []

    def held(*args):
        while len(finished) >= after and not gate.wait(0.01):
            reached.set()
            args[-1](0, 1) if module is tuning else args[-1](0)
        result = real(*args)
        finished.append(args[1:-1])
        return result

    monkeypatch.setattr(module, name, held)
    return gate, reached, finished


@pytest.mark.parametrize("name", ["applicants", "exam", "diabetes"])
def test_every_step_works_on_an_example(name):
    tab = open_page(f"workbench?example={name}&trees=10")
    assert EXAMPLES[name].filename in tab.text()
    walk(tab)


@pytest.mark.parametrize("name", ODD_TABLES)
def test_every_step_works_on_an_odd_table(name):
    walk(uploaded(as_csv(ODD_TABLES[name])))


def test_every_step_works_when_no_tree_can_split():
    tab = open_page("workbench?example=exam&trees=500&features=all&depth=20&split=20&leaf=100")
    assert "not clearly better than the baseline" in tab.sentence
    assert "no column mattered" in go_to(tab, "importance").sentence
    assert "asks nothing" in go_to(tab, "trees").sentence
    assert_sound(go_to(tab, "what-if"))


def test_an_unusable_file_gets_a_sentence_and_the_last_result_stays():
    tab = uploaded(as_csv(churn()), "good.csv")
    before = tab.sentence, tab.text(".scores")
    for name, (data, cause) in UNUSABLE.items():
        assert cause in trouble(tab.upload(name, data))
        assert "“churn” in good.csv" in trouble(tab)
        assert (tab.sentence, tab.text(".scores")) == before
    tab.upload("table.csv", UNUSABLE["lone.csv"][0])
    assert trouble(tab.choose("Target to predict", "a")) == ""
    assert "R²" in tab.sentence


def test_a_file_over_the_limit_is_refused_and_the_next_is_read():
    tab = uploaded(b"1" * (MAX_BYTES + 1))
    assert "has 50.1 MB, and the limit is 50 MB" in trouble(tab)
    assert "test rows" in tab.upload("shop.csv", as_csv(shop())).sentence
    assert not trouble(tab)


def test_the_task_and_the_reading_can_be_corrected():
    rows = [["Größe", "n", "y"], *([f"{n}.{n + 100}", n % 4, n % 3] for n in range(1, 60))]
    tab = uploaded(as_csv(rows, delimiter=";"))
    assert "right" in tab.sentence
    assert "R²" in tab.choose("Predict it as", "A number").sentence
    assert "please check" in options(go_to(tab, "data"), "Decimal mark")[0]
    assert "1101 · 2102" in tab.choose("Decimal mark", "A comma: 1.234,5").text()
    assert "1.101 · 2.102" in tab.choose("Decimal mark", "A point: 1,234.5").text()
    assert "GrÃ¶" in tab.choose("Encoding", "cp1252").text()


def test_a_job_that_is_too_large_says_what_would_fit(monkeypatch):
    tab = open_page("workbench?example=noisy-synthetic&trees=10")
    before = tab.sentence
    monkeypatch.setattr(plan, "MAX_JOB_BYTES", 64 * 2**20)
    assert "would fit" in trouble(tab.set(trees=500))
    assert tab.sentence == before
    assert not trouble(tab.press("Grow that forest"))


def test_repeated_subjects_give_two_scores_and_every_step_follows_the_split():
    data = repeated_subjects(1).to_csv(index=False).encode()
    name = data.decode().partition(",")[0]
    tab = uploaded(data, query="trees=25")
    first, *rest = tab.sentence.split(". ")
    assert re.search(
        f"% right on random test rows, but .*% on test rows with a new “{name}”", first
    )
    assert "Out-of-bag is fooled in the same way" in rest
    lower = re.search(r"but (\S+)", first)[1]
    for step in ("importance", "tune", "export", "scores"):
        assert f"but {lower} on test rows with a new" in go_to(tab, step).text(f"#step-{step}")
    assert f"gets {lower} right" in tab.choose("Test on", "Whole groups").sentence
    for step in ("importance", "export"):
        assert f"with a new “{name}”" in go_to(tab, step).sentence
    assert options(go_to(tab, "tune"), "Judge by") == ["Cross-validation"]
    walk(tab)


def test_where_the_data_cannot_tell_the_page_asks_and_follows_the_answer():
    tab = uploaded(catalogue().to_csv(index=False).encode())
    assert "lower score" not in tab.sentence
    assert "Does “item_id” follow the order of time?" in tab.text(".doubt")
    assert "a later “item_id”" in tab.press("Yes: test on the latest rows").sentence
    tab.upload("shops.csv", many_shops("weekend", rows=900).to_csv(index=False).encode())
    assert "lower score" not in tab.sentence
    assert "a new “shop”" in tab.choose(doubts.SUBJECTS, "shop").sentence
    walk(tab.choose("Test on", "Random rows"))


def test_numbered_shops_become_a_category_in_one_click():
    frame = many_shops("level", rows=900)
    frame["shop"] = frame["shop"].str.strip("Sx").astype(int) + 101
    tab = uploaded(frame.to_csv(index=False).encode(), query="trees=25")
    before = float(tab.text(".of-forest"))
    assert float(tab.press("Use it as a category").text(".of-forest")) > before + 0.2
    assert "Use it as a category" not in tab.text()


def test_three_spellings_of_yes_are_joined_in_one_click():
    rows = [["x", "y"], *([n % 7 + 0.5, ["yes", "Y", "1", "no"][n % 4]] for n in range(60))]
    tab = uploaded(as_csv(rows)).press("Read “Y” as “yes” and “1” as “yes”")
    assert tab.texts(".confusion tbody th") == ["no", "yes"]


def test_every_step_works_when_a_class_is_only_in_the_latest_rows():
    rows = [["x", "label"], *([n % 7 + 0.5, "bca"[n // 20]] for n in range(52))]
    tab = uploaded(as_csv(rows)).choose("Test on", "The latest rows")
    assert "from the end of the file" in tab.sentence
    walk(tab)


def test_a_rare_outcome_is_said_to_be_judged_by_its_chances():
    rows = [["a", "b", "ill"], *([n % 2, n % 7, int(n % 10 == 1)] for n in range(300))]
    assert "Brier score" in uploaded(as_csv(rows), query="trees=25&step=importance").sentence


def test_names_that_differ_only_at_the_end_are_told_apart_on_every_step():
    asked = (
        "How content were you with all that our staff did for you during your last visit here? - "
    )
    head, *body = shop()
    ends = ["Speed", "Price"]
    tab = uploaded(as_csv([[head[0], *(asked + end for end in ends), *head[3:]], *body]))
    for step in ("data", "importance", "what-if"):
        assert all(end in go_to(tab, step).text(f"#step-{step}") for end in ends)
    names = options(go_to(tab, "scatter"), "Across")
    assert [name[:20] for name in names[:2]] == ["How c…Speed", "How c…Price"]


def test_the_scatter_names_categories_and_dates():
    tab = uploaded(as_csv(churn()), query="trees=10&step=scatter")
    tab.choose("Across", "joined").choose("Up", "town")
    rows = json.loads(tab.find(".chart [data-data]")[0]["data-data"])["datasets"]["rows"]
    written = dict(enumerate(churn(), 1))
    assert len(rows) == 200
    for row in rows:
        *_, town, joined, label = written[row["row"]]
        assert (row["y"], row["group"]) == (town, label)
        assert row["x"] == pd.Timestamp(joined).timestamp() * 1000


@pytest.mark.sweep
def test_a_workbook_is_corrected_and_its_script_runs(tmp_path):
    book = openpyxl.Workbook()
    coded = [[row[0], -999 if row[1] == "?" else row[1], *row[2:]] for row in shop()]
    for sheet, rows in ((book.active, churn()), (book.create_sheet("Spending"), coded)):
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    tab = uploaded((tmp_path / "book.xlsx").read_bytes(), "book.xlsx", "trees=25")
    assert "right" in tab.sentence
    assert "R²" in tab.choose("Sheet", "Spending").sentence
    go_to(tab, "data").press("Treat -999 as missing")
    assert tab.text(".uses tbody tr:nth-child(2) td:nth-child(3)") == "10"
    assert "Left out “noise”" in tab.choose("Use of noise", "Left out").text(".report")
    assert set(go_to(tab, "importance").texts(".importances tbody th")) == {"age", "town", "joined"}
    assert "Forest, test R^2: 0." in script_prints(tab, tmp_path)


@pytest.mark.sweep
def test_a_mended_label_and_the_chosen_split_reach_the_script(tmp_path):
    frame, name = repeated_subjects(1), 'the "new" ones.csv'
    frame.iloc[0, -1] = "lwo"
    (tmp_path / name).write_text(frame.to_csv(index=False))
    tab = uploaded((tmp_path / name).read_bytes(), name, "trees=25")
    assert "on random test rows, but" in tab.press("Read “lwo” as “low”").sentence
    assert "test rows with a new" in tab.press("Test this way").sentence
    baseline = float(tab.text(".of-baseline").removesuffix("%"))
    printed = script_prints(tab, tmp_path)
    assert 100 * float(printed.splitlines()[0].split()[-1]) == pytest.approx(baseline, abs=0.06)
    assert "only one row" in trouble(go_to(tab, "data").press("Keep “lwo” as written"))


def test_long_predictions_arrive_whole():
    tab = uploaded(as_csv(churn(4_100)), query="trees=10&step=export")
    assert len(tab.press("Predictions").downloads["predictions.csv"].splitlines()) == 4_101


def test_after_stop_the_page_names_the_forest_on_show(monkeypatch):
    tab = uploaded(as_csv(shop()))
    held_up(monkeypatch, tasks, "grow")
    tab.finishes = False
    assert "in table.csv: 10 trees" in trouble(tab.set(trees=500).press("Stop"))


def test_a_search_resumes_after_stop_and_after_another_page(monkeypatch):
    gate, reached, finished = held_up(monkeypatch, tuning, "_score", after=7)
    tab = open_page("workbench?example=exam&step=tune&trees=10")
    tab.finishes = False
    search(tab)
    assert reached.wait(60)
    assert "Stopped before the end." in tab.press("Stop").text(".job")
    assert "not tried yet" in tab.text(".trials")
    tab.press("Run again").go("cheat-sheet")
    gate.set()
    assert "not tried yet" not in tab.go("workbench").finish().text(".trials")
    assert len(finished) == 5 * len(tab.find(".trials tbody tr"))


def test_a_winner_is_used_and_survives_a_visit_to_another_page():
    tab = open_page("workbench?example=diabetes&step=tune&trees=25&leaf=100")
    assert "the best out-of-bag R²" in search(tab.choose("Judge by", "Out-of-bag")).sentence
    tuned = go_to(go_to(tab, "scores").set(trees=50), "tune").press("Use number 1").query
    assert (tuned["trees"], tuned["leaf"] != "100") == ("50", True)
    assert tab.go("cheat-sheet").go("workbench").query == tuned
    best = go_to(go_to(tab, "scores").set(trees=25), "tune").text(".trials tbody tr")
    assert best.endswith("in use")
    assert go_to(tab, "scores").text(".of-oob") in best


def test_an_upload_that_is_gone_is_not_replaced_by_an_example():
    address = uploaded(as_csv(shop()), f"{SECRET}.csv").view["address"]
    assert SECRET not in address
    again = open_page(address)
    assert "no longer here" in trouble(again)
    assert not re.search(f"penguins|{SECRET}", again.markup)
    assert "R²" in again.upload("table.csv", as_csv(shop())).sentence
    assert not again.choose("Table", "Exam").settings.upload
    assert "penguins.csv" in open_page(address).press("Open an example").text(".report")


def test_king_county_is_fetched_only_on_a_click_and_only_once(monkeypatch, tmp_path):
    head, *body = shop()
    data = as_csv([[*head[:3], "zipcode", "date", "price"], *body])
    pinned = replace(king_county.FILE, sha256=hashlib.sha256(data).hexdigest())
    monkeypatch.setattr(king_county, "FILE", pinned)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with file_server(data) as (address, requests):
        monkeypatch.setenv("FOREST_LAB_KING_COUNTY_URL", address)
        tab = open_page("workbench?example=king-county&trees=10")
        assert requests == []
        assert "R²" in tab.press("Download King County").sentence
        assert "R²" in open_page("workbench?example=king-county&trees=10").sentence
        assert len(requests) == 1


def test_a_failed_download_says_why(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with file_server(b"", 503) as (address, requests):
        monkeypatch.setenv("FOREST_LAB_KING_COUNTY_URL", address)
        tab = open_page("workbench?trees=10").choose("Table", "King County houses")
        assert requests == []
        assert "moved" in trouble(tab.press("Download King County"))
        assert "test rows" in tab.choose("Table", "Exam").sentence


def test_choosing_an_example_lets_go_of_the_upload():
    tab = uploaded(as_csv(shop()))
    for step in STEPS:
        go_to(tab, step)
    shelf = tab.cached(tasks.Shelf)
    fits = (run.value for run in shelf.done.values() if isinstance(run.value, Fit))
    held = [*map(weakref.ref, (*shelf.files.values(), *fits))]
    tab.choose("Table", "Exam")
    gc.collect()
    assert [each() for each in held] == [None, None]


@pytest.mark.sweep
def test_nothing_holds_the_text_of_a_closed_tab():
    word = SECRET[::-1]

    def work():
        rows = ([n % 9 + 0.5, word + "ab"[n % 2], word + "cd"[n % 3 // 2]] for n in range(40))
        tab = uploaded(as_csv([[f"{word} a", f"{word} b", f"{word} y"], *rows]), f"{word}.csv")
        walk(tab)
        tab.press("Predictions").press("Python script").close()

    work()
    gc.collect()
    held = gc.get_referents(*gc.get_objects())
    # The collector does not follow a tuple or a dict of plain values, such as a cache's key.
    held += gc.get_referents(*(each for each in held if type(each) in (tuple, dict)))
    assert {each for each in held if issubclass(type(each), str) and word in each} <= {word}


def test_a_fault_in_a_job_is_logged_without_its_words(monkeypatch, caplog):
    tab = open_page("workbench?trees=10")
    before = tab.sentence
    monkeypatch.setattr(tasks.source, "open_source", lambda source, _: float(source.data))
    assert "could not be handled" in trouble(tab.upload("table.csv", SECRET.encode()))
    assert tab.sentence == before
    assert "ValueError" in caplog.text
    assert SECRET not in caplog.text


@pytest.mark.parametrize("has_a_file", [True, False])
def test_faults_and_warnings_lose_their_words_only_where_a_file_is_at_hand(
    monkeypatch, caplog, has_a_file
):
    shown = []

    def fail(*_):
        shown.append(warnings.formatwarning(SECRET, UserWarning, "module.py", 1))
        try:
            {}[SECRET]
        except KeyError as error:
            raise ValueError(SECRET) from error

    tab = Tab("workbench?trees=10&step=export", raising=False)
    if has_a_file:
        tab.upload("table.csv", as_csv(shop()))
    monkeypatch.setattr(take_away.export, "script", fail)
    monkeypatch.setattr(tasks, "grow", fail)
    monkeypatch.setitem(workbench.STEPS, "trees", fail)
    tab.press("Python script").set(seed=1).set(step="trees")
    for what in ("An input", "A job", "A page"):
        assert f"{what} failed" in caplog.text
    assert "ValueError" in caplog.text
    assert {SECRET in each for each in (caplog.text, *shown)} == {not has_a_file}
