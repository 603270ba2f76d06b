"""The code page's checks, as the browser calls them and from the downloaded file."""

import ast
import json
import re
import subprocess
import sys

import pytest

from labs import chance
from labs.coding import checks, reports, take_away
from labs.coding.checks import running
from labs.coding.stages import CHECKS, SOLUTION, STAGES
from tests import mutants
from tests.solutions import (
    CLASSIC,
    ODD,
    OTHERS,
    OURS,
    RIGHT,
    UNNAMED,
    WITH_ARRAYS,
    WITH_LISTS,
    slip,
)

MISTAKES = CLASSIC | OTHERS


def judged(stage, draft):
    return checks.run(SOLUTION, {stage: draft}, stage)


def from_the_file(folder, drafts, *stages):
    (folder / take_away.FILENAME).write_text(take_away.script(drafts), encoding="utf-8")
    command = [sys.executable, "-I", take_away.FILENAME, *stages]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)


@pytest.mark.parametrize("style", RIGHT)
def test_right_solutions_pass_every_stage(style):
    for stage in checks.STAGES:
        assert (report := judged(stage, RIGHT[style][stage]))["passed"], report


@pytest.mark.parametrize("words", MISTAKES)
def test_a_mistake_gets_its_own_message_and_no_other(words):
    report = judged(*MISTAKES[words])
    assert not report["passed"] and report["call"]
    assert [each for each in MISTAKES if each in report["message"]] == [words], report


@pytest.mark.parametrize("name", ODD)
def test_odd_working_code_passes(name):
    assert (report := judged(*ODD[name]))["passed"], report


@pytest.mark.parametrize("name", UNNAMED)
def test_a_mistake_that_no_hint_explains_gets_none(name):
    """The message may still say what is plain to see in the answer."""
    report = judged(*UNNAMED[name])
    named = [each for each in MISTAKES if each in report["message"]]
    assert not report["passed"] and set(named) <= {"stops at a mixed group", "empty side"}, report


@pytest.mark.sweep
@pytest.mark.parametrize("stage", STAGES)
def test_each_mutant_of_our_solution_fails_or_still_answers_rightly(stage):
    fates = mutants.fates(stage, OURS[stage])
    assert [line for line in fates if fates[line] == "WRONG"] == []
    assert "fails" in fates.values()


def test_a_failure_on_a_large_input_is_shrunk():
    report = judged(*slip("gini", "np.bincount(y) / len(y)", "np.bincount(y[:30]) / len(y[:30])"))
    assert len(ast.literal_eval(report["call"].removeprefix("gini"))) == 31


def test_a_crash_in_our_stand_in_says_so():
    report = judged(*slip("oob", "if judges:", "if True:"))
    assert "where our predict_forest cannot use what it is given" in report["got"]


def test_an_endless_loop_is_stopped_with_its_line_and_stage(monkeypatch):
    monkeypatch.setattr(running, "CALL_SECONDS", 0.2)
    endless = "def gini(y):\n    while True:\n        try: len(y)\n        except: pass"
    report = judged("gini", endless)
    assert "never ends" in report["message"] and "line 2 of your code for gini" in report["got"]
    assert (
        "gini: Your code took too long"
        in checks.run(SOLUTION, {"gini": endless}, "forest")["message"]
    )


def test_the_failing_input_is_a_smallest_one():
    report = judged(*CLASSIC["This asks < in place of ≤"])
    assert report["call"] == "predict_tree(Split(0, 2.0, Leaf(0), Leaf(1)), [2.0])"
    assert (report["expected"], report["got"]) == ("0", "1")
    assert judged(*CLASSIC["Drawing without replacement"])["call"] == "draw_bag(2, rng)"


def test_no_starter_passes_and_each_has_the_stage_s_functions():
    assert list(STAGES) == list(checks.STAGES)
    for name, stage in STAGES.items():
        assert "is not written yet" in judged(name, stage.starter)["message"]
        assert tuple(re.findall(r"^def (\w+)", stage.starter, re.M)) == checks.STAGES[name][0]


@pytest.mark.parametrize(
    "answer", ["None", "'a'", "np.nan", "np.ones((2, 2))", "[[], []]", "(0, 9)"]
)
def test_nonsense_fails_every_stage_with_its_input(answer):
    for stage, (names, _) in checks.STAGES.items():
        report = judged(stage, "".join(f"def {name}(*_): return {answer}\n" for name in names))
        assert not report["passed"] and report["call"]


def test_errors_name_their_line_and_printing_is_bounded():
    assert judged("gini", "\ndef gini(y)")["got"].startswith("SyntaxError in line 2")
    assert judged("gini", "exit()")["message"] == "Python could not run your code."
    report = judged("gini", "def gini(y):\n    print(y, 'x' * 10**6)\n    return 1 / 0")
    assert report["got"].startswith("ZeroDivisionError in line 3")
    assert report["printed"].startswith("[0] x") and len(report["printed"]) == running.LONGEST_TEXT


def test_a_learner_s_helper_does_not_disturb_our_stand_ins():
    assert judged("tree", OURS["tree"] + "\ndef split_score(): pass")["passed"]


def ending(*drafts):
    return checks.run(SOLUTION, dict(drafts), "forest")


def test_the_forest_says_which_drafts_it_left_out():
    report = ending(("gini", OURS["gini"]), CLASSIC["Every tree votes"])
    assert report["own"] == ["gini"] and "Every tree votes" in report["failed"]["oob"]
    assert report["yours"] == report["ours"] and not report["passed"]
    assert "Pass a stage first" in ending()["message"]


@pytest.mark.sweep
def test_without_random_features_both_forests_are_bagging():
    bagging, forest = (ending((stage, OURS[stage])) for stage in ("tree", "features"))
    assert checks.is_bagging(bagging["own"]) and not checks.is_bagging(forest["own"])
    assert bagging["yours"] == bagging["ours"] != forest["ours"] == forest["yours"]


@pytest.mark.sweep
def test_each_stage_gets_what_its_task_promises_from_the_others():
    report = ending(
        slip("gini", "    shares =", "    y.sort()\n    shares ="),
        ("bootstrap", WITH_LISTS["bootstrap"]),
        ODD["a float for a vote"],
        slip("oob", "row not in bag", "not np.any(bag == row)"),
    )
    assert len(report["own"]) == 4 and 0.05 < report["yours"]["oob"] < 0.35


def test_stages_that_fail_only_together_are_named():
    report = ending(
        slip("gini", "    shares =", "    1 / len(y)\n    shares ="),
        slip("best-split", "    best, lowest = None", "    gini(y[:0])\n    best, lowest = None"),
    )
    assert "not together. This call ran gini, best-split." in report["message"]
    assert "ZeroDivisionError in line 3 of your code for gini" in report["got"]


@pytest.mark.sweep
def test_a_right_forest_scores_like_ours():
    found = reports.read(json.dumps(checks.run(SOLUTION, WITH_ARRAYS, "forest")))
    assert found.passed and found.yours.lean[0].mean() > 0 > found.yours.lean[-1].mean()
    assert chance.compare(found.yours.wrong, 0.5) == -1
    assert ((found.yours.lean > 0) == (found.ours.lean > 0)).mean() > 0.9


@pytest.mark.parametrize("text", ["", "[]", "3", '{"own": []}', '{"own": [], "yours": {"map": 1}}'])
def test_an_unreadable_report_fails(text):
    assert reports.read(text) == reports.read("{") and not reports.read(text).passed


@pytest.mark.sweep
@pytest.mark.parametrize("style", RIGHT)
def test_right_solutions_pass_from_the_file(tmp_path, style):
    ran = from_the_file(tmp_path, RIGHT[style])
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert ran.stdout.count("PASSED") == len(STAGES) and "yours: test error" in ran.stdout


@pytest.mark.sweep
@pytest.mark.parametrize("words", CLASSIC)
def test_a_classic_mistake_fails_from_the_file(tmp_path, words):
    stage, draft = CLASSIC[words]
    ran = from_the_file(tmp_path, {stage: draft}, stage)
    assert ran.returncode == 1 and words in ran.stdout


def test_the_file_holds_the_same_checks_and_names_its_own_lines(tmp_path):
    drafts = {"tree": "print(gini(np.array([0, 1])))\n1 / 0"}
    text = take_away.script(drafts)
    assert CHECKS in text
    said = from_the_file(tmp_path, drafts).stdout
    assert f"in line {text.splitlines().index('1 / 0') + 1} of" in said and "Printed: 0.5" in said


@pytest.mark.parametrize("broken", ["def vote(", "  x = '''\n# %% gini", "return 1"])
def test_a_draft_that_python_cannot_read_fails_its_own_stage_alone(tmp_path, broken):
    drafts = {"gini": "from __future__ import annotations\n" + OURS["gini"], "vote": broken}
    said = from_the_file(tmp_path, drafts, "gini", "vote").stdout
    line = take_away.script(drafts).splitlines().index(f"#| {broken.splitlines()[0]}") + 1
    assert "gini: PASSED" in said and "vote: FAILED" in said and f"Error in line {line}:" in said


def test_the_modules_of_the_checks_share_no_name():
    names = []
    for node in ast.parse(CHECKS).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            stored = (each for each in ast.walk(node) if isinstance(each, ast.Name))
            names += [each.id for each in stored if isinstance(each.ctx, ast.Store)]
    assert len(set(names)) == len(names) and "from ." not in CHECKS
