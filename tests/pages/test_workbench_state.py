"""Whatever is chosen, page and downloads tell of one forest, and a refusal changes nothing."""

import contextlib
import io
import re
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test
from sklearn.metrics import r2_score

from pages.parts.jobs import memory, worker
from pages.workbench import tasks
from tests.generated_tables import repeated_subjects
from tests.pages.headless import open_page
from tests.pages.test_workbench import go_to, options, search, trouble, uploaded
from tests.workbench_files import UNUSABLE, as_csv, churn, lettings

FILES = {"lettings.csv": as_csv(lettings()), "churn.csv": as_csv(churn(60))}
FILES |= {name: data for name, (data, _) in UNUSABLE.items()}
ANY = st.randoms(use_true_random=True)


def downloads(tab):
    go_to(tab, "export").press("Predictions").press("Python script")
    return tab.downloads["predictions.csv"], tab.downloads["forest.py"]


def agreed(tab):
    """Checks the script and predictions.csv against the page. Gives the latter."""
    predictions, script = downloads(tab)
    name = re.search(r"beside (\S+) and", tab.sentence)[1]
    ran, printed = {}, io.StringIO()
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(printed):
        (path := Path(folder, name)).write_bytes(FILES[name])
        exec(script.decode().replace(repr(name), repr(str(path)), 1), ran)
    lines = pd.read_csv(io.BytesIO(predictions), dtype=str, na_filter=False)
    tested = lines[lines["set"] == "test"]
    assert sorted(ran["table"].index[ran["test"]]) == tested.index.tolist()
    truth, said = tested[ran["TARGET"]], tested["predicted"]
    y = pd.Series(ran["y"], ran["table"].index)[tested.index]
    if ran["CLASSES"]:
        assert truth.tolist() == np.take(ran["CLASSES"], y).tolist()
        forest = (truth == said).mean()
    else:
        assert truth.astype(float).tolist() == y.tolist()
        forest = r2_score(y, said.astype(float))

    def shown(model):
        words = go_to(tab, "scores").text(f".of-{model}").replace("−", "-").replace(",", "")
        value = float(words.removesuffix("%")) / (100 if ran["CLASSES"] else 1)
        return pytest.approx(value, abs=6e-4, rel=5e-3)

    assert forest == shown("forest")
    assert float(printed.getvalue().splitlines()[0].split()[-1]) == shown("baseline")
    return lines


def forest_steps(tab):
    steps = ("scores", "tune", "scatter")
    return downloads(tab), [str(go_to(tab, step).find(f"#step-{step}")[0]) for step in steps]


class Learner(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.tab = uploaded(FILES["lettings.csv"], "lettings.csv")
        self.before = forest_steps(self.tab)

    def teardown(self):
        self.tab.close()

    def check(self, may_be_refused=True):
        before, self.before = self.before, forest_steps(self.tab)
        if trouble(self.tab) and may_be_refused:
            assert self.before == before
        if self.before[0] != before[0]:
            agreed(self.tab)

    def choose(self, step, menus, chance):
        if found := go_to(self.tab, step).find(menus):
            menu = chance.choice(found)
            self.tab.set(**{menu["name"]: chance.choice(menu.select("option")[:8])["value"]})
            self.check()

    @rule(chance=ANY)
    def upload(self, chance):
        name = chance.choice([*FILES, "lettings.csv"])
        self.tab.upload(name, FILES[name])
        self.check()

    @rule(chance=ANY)
    def ask(self, chance):
        self.choose("scores", '.source select:not([name="Table"])', chance)

    @rule(chance=ANY)
    def use_a_column(self, chance):
        self.choose("data", ".uses select", chance)

    @rule(chance=ANY)
    def read_otherwise(self, chance):
        self.choose("data", "#step-data .controls select", chance)

    @rule(chance=ANY)
    def choose_test_rows(self, chance):
        self.choose("scores", '[name="Test on"], [name$=" by"]', chance)

    @rule(chance=ANY)
    def take_an_offer(self, chance):
        if offers := go_to(self.tab, "data").find(":is(.notices, .report) button"):
            self.tab.send(self.tab.click_on(chance.choice(offers)))
            self.check()

    @rule(seed=st.integers(0, 3), leaf=st.sampled_from([1, 5]))
    def change_the_forest(self, seed, leaf):
        go_to(self.tab, "scores").set(seed=seed, leaf=leaf)
        self.check(may_be_refused=False)  # an earlier refusal may still be on the page

    @rule()
    def tune(self):
        search(go_to(self.tab, "tune"))
        self.check(may_be_refused=False)


def test_after_any_choices_page_and_downloads_agree_and_a_refusal_changes_nothing():
    limits = {"max_examples": 4, "stateful_step_count": 12, "deadline": None}
    quiet = {"derandomize": True, "suppress_health_check": list(HealthCheck)}
    run_state_machine_as_test(Learner, settings=settings(**limits, **quiet))


@pytest.mark.parametrize("small", [2**26, pytest.param(1000, marks=pytest.mark.sweep)])
def test_text_that_is_set_to_numbers_and_dates_is_so_everywhere(monkeypatch, small):
    monkeypatch.setattr(memory, "SMALL_BYTES", small)  # above it, a worker prepares the table
    tab = go_to(uploaded(FILES["lettings.csv"], "lettings.csv"), "data")
    go_to(tab.choose("Use of rooms", "Number").choose("Use of let on", "Date"), "scores")
    assert options(tab.choose("Test on", "The latest rows"), "Latest by") == [
        *("The order of the file", "let on", "rooms")
    ]
    assert "a later “let on”" in tab.sentence
    lines = agreed(tab)
    dated = lines[~lines["let on"].str.contains("week") & (lines["set"] != "no target")]
    assert dated["set"].tolist() == sorted(dated["set"], reverse=True)  # training, and then test

    go_to(tab, "data").choose("Use of let on", "Category")
    assert "“let on” cannot choose test rows" in trouble(tab)
    assert "that it never saw" in go_to(tab.press("Test on random rows"), "scores").sentence


def test_a_bad_file_leaves_the_test_rows_the_tuning_and_the_corrections():
    tab = uploaded(repeated_subjects(1).to_csv(index=False).encode()).press("Test this way")
    search(go_to(go_to(tab, "data").choose("Use of a", "Left out"), "tune"))
    before, page = forest_steps(tab), go_to(tab, "data").markup
    for name, (data, cause) in UNUSABLE.items():
        assert cause in trouble(tab.upload(name, data))
        assert forest_steps(tab) == before
        assert go_to(tab, "data").press("Keep that forest").markup == page


def test_the_forest_on_show_can_still_be_changed_beside_a_bad_file():
    tab = open_page("workbench?trees=10").upload("paper.csv", UNUSABLE["paper.csv"][0])
    assert not tab.settings.upload
    assert "of the 25 trees" in go_to(tab.set(trees=25), "trees").sentence


def test_an_unreadable_file_can_be_read_another_way_from_its_refusal():
    tab = uploaded(FILES["churn.csv"], query="trees=10&step=data").choose("Header row", "Row 900")
    assert "Row 900 is empty" in trouble(tab)
    assert tab.text('[name="Header row"] [selected]') == "Detected"
    tab.press("Reading options").choose("Header row of that file", "Row 1")
    assert not trouble(tab)


def test_the_menus_link_keeps_tuned_settings():
    tuned = open_page("workbench?example=exam&trees=10&leaf=5").set(seed=3)
    before = tuned.query
    assert tuned.press("Workbench").query == before
    assert open_page(tuned.view["address"]).press("Workbench").query == before


def test_a_killed_worker_does_not_blame_the_file(monkeypatch):
    def killed(*_):
        raise worker.Lost

    tab = open_page("workbench?trees=10")
    with monkeypatch.context() as patch:
        patch.setattr(tasks.source, "open_source", killed)
        assert "not at fault" in trouble(tab.upload("churn.csv", FILES["churn.csv"]))
    assert "from churn.csv" in tab.press("Try again").text(".report")
