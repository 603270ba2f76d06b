"""From a table to a scored, explained, tuned and exported forest."""

import csv
import io
import re
import subprocess
import sys
import tracemalloc
from dataclasses import asdict, replace
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import cross_val_score

from labs import spreadsheet
from labs.forest import ensemble
from labs.tables import prepare, read_table
from labs.tables.source import Question, Reading, Source, open_source
from labs.workbench import export, plan, scatter, scoring, tuning, what_if
from labs.workbench.examples import EXAMPLES
from labs.workbench.importance import shuffle_columns
from labs.workbench.plan import Plan, Size, TooLarge, check_memory, estimator
from labs.workbench.problem import Holdout, split
from tests.generated_tables import dataset_of, many_shops
from tests.workbench_files import AWKWARD, as_csv, awkward, churn, shop

SMALL = Plan(trees=50)


def problem_of(rows, seed=0, **question):
    opened = open_source(Source("table.csv", as_csv(rows)), Reading())
    return split(prepare(opened.table, **asdict(opened.settle(Question(**question)))), seed)


def fit_of(rows, seed=0, settings=SMALL, **question):
    return scoring.grow(problem_of(rows, seed, **question), settings)


def example(name):
    chosen = EXAMPLES[name]
    return prepare(read_table(chosen.load(), chosen.filename), **asdict(chosen.question))


@pytest.mark.parametrize("name", ["penguins", "breast-cancer", "diabetes", "noisy-synthetic"])
def test_on_the_examples_the_forest_beats_one_tree_and_oob_tracks_the_test(name):
    dataset = example(name)
    fits = [scoring.grow(split(dataset, seed), SMALL) for seed in range(8)]
    mean = {model: np.mean([fit.marks[model].score for fit in fits]) for model in fits[0].marks}
    assert mean["forest"] > max(mean["tree"], mean["baseline"])
    assert mean["oob"] == pytest.approx(mean["forest"], abs=0.1 if name == "diabetes" else 0.03)


def test_the_scores_are_the_forests_own():
    for rows in (shop(), churn()):
        fit = fit_of(rows)
        own = fit.forest.score(fit.problem.X_test, fit.problem.y_test)
        assert fit.marks["forest"].score == pytest.approx(own)
        assert fit.marks["oob"].score == pytest.approx(fit.forest.oob_score_)


def test_every_class_trains_even_when_each_has_two_rows():
    rows = [["x", "label"], *([row * 1.5, f"kind {row % 5}"] for row in range(10))]
    for seed in range(20):
        problem = problem_of(rows, seed)
        assert set(problem.y_train) == set(range(5))
        assert sorted([*problem.train, *problem.test]) == list(range(10))


def test_the_confusion_matrix_and_the_curve_agree_with_the_scores():
    marks = fit_of(churn()).marks["forest"]
    counts, (false, true) = scoring.confusion(marks), scoring.roc(marks, 1)
    assert counts.sum(axis=1).tolist() == np.bincount(marks.truth).tolist()
    assert counts.trace() / counts.sum() == pytest.approx(marks.score)
    assert np.trapezoid(true, false) == pytest.approx(marks.second)


def test_equally_good_models_are_seldom_called_different():
    random = np.random.default_rng(0)

    def guess(truth, noise):
        return scoring.mark((truth + random.normal(0, noise, 100))[:, None], truth)

    truths = random.normal(size=(200, 100))
    assert np.mean([scoring.clearly_differ(guess(y, 1), guess(y, 1)) for y in truths]) < 0.1
    assert np.mean([scoring.clearly_differ(guess(y, 1), guess(y, 2)) for y in truths]) > 0.9


def test_rows_of_one_group_count_as_one_piece_of_luck():
    groups, truth = np.repeat(np.arange(4), 50), np.arange(200.0)
    one, other = (
        scoring.mark((truth + np.take(misses, groups))[:, None], truth)
        for misses in ([3, 0, 3, 1], [1, 1, 1, 2])
    )
    assert scoring.clearly_differ(one, other)
    assert not scoring.clearly_differ(one, other, groups)


@pytest.mark.parametrize("seed", range(5))
def test_both_importances_name_the_original_columns_that_matter(seed):
    fit = fit_of(shop(seed=seed), seed)
    falls = shuffle_columns(fit).falls
    assert set(falls) == set(fit.impurity) == {"age", "noise", "town", "joined"}
    assert sum(fit.impurity.values()) == pytest.approx(1)
    assert list(fit.impurity)[:2] == sorted(falls, key=falls.get)[:-3:-1] == ["town", "age"]


@pytest.mark.parametrize("rows", [shop(), churn()], ids=["number", "classes"])
def test_a_what_if_row_adds_up_to_the_forests_answer(rows):
    fit = fit_of(rows, kinds={"noise": "category"})
    label = int(fit.problem.classify)
    for row in range(20):
        fields = what_if.form(fit.problem, row)
        values = {name: field.parse(field.spell(field.start)) for name, field in fields.items()}
        found = what_if.account(fit, values, label)
        assert found.answer == pytest.approx(fit.marks["forest"].answers[row, label])
        assert found.start + sum(found.pushes.values()) == pytest.approx(found.answer)
    cheap, dear = (
        what_if.account(fit, {"town": town, "age": 45}, label) for town in ("Ayr", "Deal")
    )
    assert dear.answer > cheap.answer


def test_a_field_reads_what_is_typed_and_takes_junk_as_missing():
    fields = what_if.form(problem_of(shop()), 0)
    assert fields["age"].parse("33.5") == 33.5
    assert fields["town"].parse("2") == "Cork"
    assert str(fields["joined"].parse("2020-02-03T04:05")) == "2020-02-03 04:05:00"
    for field in fields.values():
        assert [field.parse(junk) for junk in ("", "nan", "1e999", "x")] == [None] * 4


def test_latitude_and_longitude_open_as_a_map():
    _, *body = shop()
    assert scatter.opening_axes(fit_of([["id", "Lat", "long", "t", "j", "y"], *body])) == (
        "long",
        "Lat",
    )


def test_bands_cover_every_value_once():
    assert scatter.bands(np.arange(10.0)) == [(0, 1), (2, 3), (4, 5), (6, 7), (8, 9)]
    assert scatter.bands(np.array([0.0] * 9 + [7])) == [(0, 0), (7, 7)]


def test_plans_that_grow_the_same_trees_are_tried_once():
    grid = {"features": ["sqrt", "log2", "all"], "split": [2, 5], "leaf": [1, 5]}
    plans = tuning.candidates(Plan(features="third"), grid, features=18)
    assert plans[0] == Plan(features="third")
    assert [(each.offered(18), each.split, each.leaf) for each in plans[1:]] == [
        (m, *limits) for m in (4, 18) for limits in ((2, 1), (2, 5), (5, 1))
    ]


@pytest.mark.parametrize("rows", [shop(), churn()], ids=["number", "classes"])
def test_a_search_scores_as_scikit_learn_does_and_ranks_the_best_first(rows):
    problem = problem_of(rows, 3)
    X, y, classify = problem.X_train, problem.y_train, problem.classify
    plans = [Plan(10, "sqrt", leaf=100), Plan(10, "all")]
    best, worst = tuning.search(problem, plans, "folds")
    model = estimator(classify, **plans[1].arguments(X.shape[1]), random_state=3)
    scores = cross_val_score(model, X, y, cv=problem.folds())
    assert (best.plan, worst.plan) == (plans[1], plans[0])
    assert (best.score, best.spread) == pytest.approx((scores.mean(), scores.std()))
    by_oob = tuning.search(problem, plans, "oob")[0]
    assert by_oob.score == model.set_params(oob_score=True).fit(X, y).oob_score_


def test_the_test_rows_play_no_part_in_what_a_search_sees():
    rows = shop()
    before = problem_of(rows)
    for place in before.test:
        rows[place + 1][1:] = [99, 0.5, "Elsewhere", "1999-01-01", -place]
    after = problem_of(rows)
    np.testing.assert_array_equal(after.X_train, before.X_train)
    np.testing.assert_array_equal(after.y_train, before.y_train)


def test_a_stopped_search_goes_on_where_it_was(monkeypatch):
    problem, seen, known = problem_of(shop()), [], {}
    plans = [Plan(10, "all", leaf=leaf) for leaf in (1, 2, 5, 10)]
    whole = tuning.search(problem, plans, "folds")

    def report(done, so_far=None):
        seen.append(done)
        if so_far:
            raise InterruptedError(len(so_far))

    with pytest.raises(InterruptedError, match="1"):
        tuning.search(problem, plans, "folds", report, known)
    assert seen == sorted(seen)
    assert seen[-1] == 0.25
    monkeypatch.setattr(tuning, "estimator", grown := Mock(wraps=estimator))
    assert tuning.search(problem, plans, "folds", known=known) == whole
    assert grown.call_count == 15


@pytest.mark.parametrize(
    ("rows", "classes", "settings"),
    [
        (4000, 0, Plan(100)),
        (4000, 0, Plan(200, leaf=5)),
        (4000, 0, Plan(100, depth=10)),
        pytest.param(40_000, 0, Plan(100), marks=pytest.mark.sweep),
        pytest.param(60_000, 50, Plan(10), marks=pytest.mark.sweep),
        pytest.param(60_000, 50, Plan(10, leaf=100), marks=pytest.mark.sweep),
    ],
)
def test_the_memory_estimate_covers_what_a_job_takes(rows, classes, settings, monkeypatch):
    peaks, join = [], ensemble.join_groves

    def joining(groves, *sizes):
        """It ends by shrinking its arrays in place, which NumPy 2.5 reports as a second copy."""

        def watched():
            yield from groves
            peaks.append(tracemalloc.get_traced_memory()[1])

        whole = join(watched(), *sizes)
        tracemalloc.reset_peak()
        return whole

    monkeypatch.setattr(ensemble, "join_groves", joining)
    frame = pd.DataFrame(np.random.default_rng(0).random((rows, 4)), columns=[*"abcy"])
    if classes:
        frame["y"] = (frame["y"] * classes).astype(int).map("kind {}x".format)
    problem = split(dataset_of(frame), 0)
    fit_of(shop())  # so that loading the kernels is not counted
    tracemalloc.start()
    scoring.grow(problem, settings)
    peak = max(*peaks, tracemalloc.get_traced_memory()[1])
    tracemalloc.stop()
    assert peak < problem.size.bytes_needed(settings) < 2 * peak + plan.WORKING_BYTES


def test_too_large_a_job_is_refused_with_what_would_fit():
    size = Size(rows=150_000, cells=200_000 * 20, outputs=10)
    with pytest.raises(
        TooLarge, match=r"trees with leaves of at least \d+ rows would fit"
    ) as caught:
        check_memory(size, Plan(500))
    check_memory(size, caught.value.instead)
    with pytest.raises(TooLarge, match=r"% of the rows would fit"):
        check_memory(replace(size, cells=10**8), Plan())


def test_a_refused_job_builds_nothing(monkeypatch):
    monkeypatch.setattr(plan, "MAX_JOB_BYTES", 1000)
    problem = problem_of(shop())
    with pytest.raises(TooLarge):
        scoring.grow(problem, SMALL)
    assert "X_train" not in vars(problem)


def test_predictions_cover_every_row_with_trees_that_never_saw_it():
    rows = shop()
    rows[5][-1] = ""
    fit = fit_of(rows)
    table = export.predictions(fit).set_index("id")
    assert table["row in file"].tolist() == list(range(2, 202))
    assert table.loc["c4", "set"] == "no target"
    assert table["predicted"].notna().all()
    for part, model in {"test": "forest", "training (out-of-bag)": "oob"}.items():
        some = table[table["set"] == part]
        miss = (some["predicted"] - some["spend"]).abs().mean()
        assert miss == pytest.approx(fit.marks[model].second)


def test_predictions_keep_ids_and_names_as_written():
    ids = [str(100200 + 3 * row) if row != 4 else "" for row in range(40)]
    names = [f"Person {row}x" for row in range(40)]
    rows = [
        [id_, name, row % 7, row % 11 if row else ""]
        for row, (id_, name) in enumerate(zip(ids, names, strict=True))
    ]
    data = spreadsheet.as_csv(export.predictions(fit_of([["order_id", "who", "x", "y"], *rows])))
    table = pd.read_csv(io.BytesIO(data), dtype=str, na_filter=False)
    assert (table["order_id"].tolist(), table["who"].tolist()) == (ids, names)
    assert table["y"].tolist()[:3] == ["", "1", "2"]


def test_a_download_holds_no_formula():
    data = spreadsheet.as_csv(export.predictions(fit_of(awkward())))
    head, *body = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert head[2] == "'=1+1"
    assert {row[2] for row in body} == {*AWKWARD[:-1], "'=1+1"}
    assert not [cell for row in (head, *body) for cell in row if cell.startswith(tuple("=+-@"))]


def test_signed_numbers_stay_numbers_in_a_download():
    frame = pd.DataFrame({"@x": ["-1", "-1+2", " =A1", None], "y": [-1.5, 2, 3, 4]})
    lines = spreadsheet.as_csv(frame).decode("utf-8-sig").splitlines()
    assert lines == ['"\'@x","y"', '"-1",-1.5', '"\'-1+2",2.0', '"\' =A1",3.0', '"",4.0']


def run_script(fit, data, folder):
    """The scores that it prints: of the baseline, one tree, the forest and out-of-bag."""
    (folder / fit.problem.dataset.table.filename).write_bytes(data)
    saving = "np.savez('split.npz', train=train, test=test)\n"
    (folder / "forest.py").write_text(export.script(fit) + saving, encoding="utf-8")
    command = [sys.executable, "-I", "-W", "error", "forest.py"]
    printed = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
    with np.load(folder / "split.npz") as rows:
        np.testing.assert_array_equal(rows["train"], fit.problem.train)
        np.testing.assert_array_equal(rows["test"], fit.problem.test)
    return list(map(float, re.findall(r": (\S+)$", printed.stdout, re.MULTILINE)))


@pytest.mark.parametrize(
    ("rows", "holdout"),
    [
        (shop(600), Holdout()),
        (awkward(), Holdout("groups", "![x](y)")),
        pytest.param(shop(600), Holdout("time", "joined"), marks=pytest.mark.sweep),
        pytest.param(churn(600), Holdout("time"), marks=pytest.mark.sweep),
    ],
    ids=["number", "awkward groups", "dates", "order of the file"],
)
def test_the_script_runs_alone_and_scores_like_another_seed_of_our_forest(rows, holdout, tmp_path):
    problem = split(problem_of(rows).dataset, 0, holdout)
    fit = scoring.grow(problem, Plan(100, depth=10, leaf=2))
    baseline, _, forest, _ = run_script(fit, as_csv(rows), tmp_path)
    ours = [
        scoring.grow(replace(fit.problem, seed=seed), fit.plan).marks["forest"].score
        for seed in range(20)
    ]
    assert baseline == pytest.approx(fit.marks["baseline"].score, abs=1e-4)
    assert forest == pytest.approx(np.mean(ours), abs=4 * np.std(ours))


def test_the_script_tells_shops_apart_as_the_page_does(monkeypatch, tmp_path):
    frame, ran = many_shops("slope"), {}
    fit = scoring.grow(split(dataset_of(frame), 0), Plan(10))
    monkeypatch.chdir(tmp_path)
    frame.to_csv("table.csv", index=False)
    exec(export.script(fit).removesuffix(export.model_code(fit)), ran)
    assert any("by" in feature for feature in ran["FEATURES"])
    np.testing.assert_array_equal(ran["X"][ran["train"]], fit.problem.X_train)
    np.testing.assert_array_equal(ran["X"][ran["test"]], fit.problem.X_test)


@pytest.mark.parametrize("dates", [False, True], ids=["Unix seconds", "dates"])
def test_the_script_agrees_on_seconds_and_on_rows_that_are_in_every_bag(dates, tmp_path):
    seconds = 1_714_554_000 + np.arange(600)
    times = pd.to_datetime(seconds, unit="s") if dates else seconds
    frame = pd.DataFrame({"logged": times, "y": 500 + np.sin(np.arange(600) / 9)})
    dataset = dataset_of(frame, kinds={} if dates else {"logged": "number"})
    fit = scoring.grow(split(dataset, 0), Plan(10))
    assert len(fit.marks["oob"].truth) < len(fit.problem.train)
    *_, forest, oob = run_script(fit, frame.to_csv(index=False).encode(), tmp_path)
    assert min(forest, oob, fit.marks["forest"].score, fit.marks["oob"].score) > 0.95
