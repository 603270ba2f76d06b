"""The Altair charts: valid, with their marks, in the app's colours, and with users' words as words."""

import re
import tomllib

import altair as alt
import pytest
from lxml import etree

from labs import bootstrap, charts, features, gini, oob, variance
from labs.charts.look import SHADES
from labs.small_table import EXAMPLES, SmallTable
from labs.tables import prepare, read_table
from labs.workbench import scatter
from labs.workbench.plan import Plan
from labs.workbench.problem import split
from labs.workbench.scoring import grow
from tests.browser.harness import ROOT
from tests.workbench_files import as_csv

NAMES = ("a.b", "c[0]", 'say "hi"\\', "![x](y)", "<b>'")
AWKWARD = SmallTable(
    NAMES,
    ((1.0, 2.0, 3.0, 4.0), NAMES[:4], (1.0, 1.0, 2.0, 2.0), (0.0, 1.0, 0.0, 1.0), NAMES[1:]),
    NAMES[-1],
)


def drawn(chart):
    """The words of the saved picture, and how many marks it has of each kind."""
    assert isinstance(chart, alt.LayerChart) and "tooltip" in chart.to_json()
    picture = etree.fromstring(charts.svg(chart).encode())
    marks = {}
    for group in picture.xpath("//*[contains(@class, 'role-mark')]"):
        kind = group.get("class").split()[0].removeprefix("mark-")
        marks[kind] = marks.get(kind, 0) + len(group)
    return {each.text for each in picture.iter("{*}text")}, marks


@pytest.mark.parametrize("table", [*EXAMPLES.values(), AWKWARD], ids=[*EXAMPLES, "awkward"])
def test_each_lab_has_a_mark_for_each_of_its_results(table):
    found, tree, rows = gini.search(table), gini.grow(table), len(table.rows)
    words, marks = drawn(charts.split_scores(found))
    assert marks["symbol"] == len(found.splits) + len(found.best) and words > set(table.features)
    words, marks = drawn(charts.tree(tree))
    assert marks["rule"] == 2 * tree.leaves - 2 and tree.words in words
    bag = bootstrap.one_bag(0, 0, table=table)
    assert drawn(charts.bag(bag))[1] == {"rect": rows, "symbol": len(bag.left_out)}
    many = bootstrap.many_bags(rows, 100, 0)
    assert drawn(charts.many_bags(many))[1]["rect"] == len(many.histogram)
    assert drawn(charts.first_splits(features.census(30, True, 1, 0, table)))[0] > set(
        table.features
    )
    words, marks = drawn(charts.out_of_bag(oob.walk_through(7, 0, table)))
    assert marks["symbol"] == 7 * rows and words > set(table.classes)


def test_a_png_and_a_changed_chart_can_be_saved():
    chart = charts.variance(variance.curve(0.3, 0), 100)
    assert charts.png(chart).startswith(b"\x89PNG")
    assert "For my slide" in drawn(chart.properties(title="For my slide"))[0]
    assert "title" not in charts.spec(charts.variance(variance.curve(0.3, 0)))


@pytest.mark.parametrize("target", NAMES[:2])
def test_the_workbenchs_charts_name_the_files_rows_and_columns(target):
    lines = [
        [n % 13 + 0.5, NAMES[n % 3], f"2024-03-{n % 28 + 1:02}", n * 30_000 % 7, n % 5]
        for n in range(60)
    ]
    dataset = prepare(read_table(as_csv([["A title"], [], NAMES, *lines]), "mine.csv"), target)
    fit = grow(split(dataset, 0), Plan(10).spelled_out(bool(dataset.classes)))
    for across in dataset.inputs:
        chart = charts.scatter(dataset, scatter.points(dataset, across, NAMES[3]))
        words, marks = drawn(chart)
        assert marks == {"symbol": 60} and words > {across, NAMES[3], target}
        assert all(each["y"] == lines[each["row"] - 4][3] for each in chart.datasets["rows"])
    assert drawn(charts.importance(fit.impurity))[0] > set(fit.impurity)
    if dataset.classes:
        assert drawn(charts.roc(fit, 0))[1]["line"] == 3
    else:
        chart = charts.misses(fit)
        assert drawn(chart)[1] == {"rule": 1, "symbol": 15}
        assert all(each["x"] == lines[each["row"] - 4][0] for each in chart.datasets["rows"])


def test_charts_and_streamlit_have_the_colours_of_the_style_sheets():
    sheets = "".join(
        (ROOT / "pages" / each).read_text()
        for each in ("parts/web/base.css", "workbench/style.css")
    )
    sheets = re.sub(r"\.(class-\d) \{ --class:", r"--\1:", sheets)
    styled = {
        name: pair
        for name, *pair in re.findall(r"--([\w-]+): light-dark\((#\w+), (#\w+)\)", sheets)
    }
    assert {name: styled[name] for name in SHADES} == {
        name: list(pair) for name, pair in SHADES.items()
    }
    theme = tomllib.loads((ROOT / ".streamlit/config.toml").read_text())["theme"]
    for option, name in {
        "text": "ink",
        "background": "paper",
        "secondaryBackground": "panel",
        "border": "edge",
    }.items():
        assert [theme[shade][f"{option}Color"] for shade in ("light", "dark")] == styled[name]
    dark = str(charts.spec(charts.bag(bootstrap.one_bag(0, 0)), dark=True))
    assert SHADES["tree"][1] in dark and not any(light in dark for light, _ in SHADES.values())
