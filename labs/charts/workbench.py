"""The charts of a forest on a user's file. Pointing at a mark tells which row of the file it is."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import altair as alt
import numpy as np

from ..tables import Dataset
from ..tables.phrases import shortened
from ..workbench import scatter as plotted
from ..workbench import scoring
from ..workbench.scoring import Fit
from . import look
from .look import FOREST, INK, MUTED, TIP, TREE, filled, layered, marks, word

LONGEST_TITLE = 60
MANY_POINTS = 500  # from which each is smaller and fainter
BAR_PIXELS, VALUE_PIXELS = 26, 60  # a bar's height, and the room for its value
_TICK = "format(datum.value, abs(datum.value) >= 1e5 ? '.8~s' : '.10~g')"  # a year has no comma


def _along(channel: Any, field: str, kind: str) -> Any:
    axis = {"labelOverlap": True, "labelLimit": 120}
    if kind == "category":  # spread out, so that all its points show
        return channel(f"{field}:N").axis(**axis, labelAngle=-40 if channel is alt.X else 0)
    if kind == "date":
        return channel(f"{field}:T").scale(type="utc", padding=12).axis(**axis, tickCount=5)
    numbers = channel(f"{field}:Q").scale(zero=False, nice=False, padding=12)
    return numbers.axis(**axis, tickCount=5, labelFlush=12, labelExpr=_TICK)


def _said(field: str, kind: str) -> str:
    value = f"utcFormat(datum.{field}, '%Y-%m-%d %H:%M')" if kind == "date" else f"datum.{field}"
    return f"' · ' + {field}_title + ': ' + {value}"


def _dots(across: str, up: str, more_tip: str = "", **style: Any) -> alt.Chart:
    """A point for each row, between axes of these two kinds."""
    tip = f"'Row ' + datum.row + {_said('x', across)} + {_said('y', up)}{more_tip}"
    style |= {"size": word("many ? 16 : 55"), "opacity": word("many ? 0.6 : 0.8")}
    dots = marks().transform_calculate(tip=tip).mark_point(filled=True, aria=False, **style)
    return dots.encode(_along(alt.X, "x", across), _along(alt.Y, "y", up), tooltip=TIP)


@cache
def _scatter(across: str, up: str, classify: bool) -> alt.LayerChart:
    dots = _dots(across, up, " + ' · ' + groups_title + ': ' + datum.label").transform_calculate(
        x_spread="datum.row * 0.618034 % 1", y_spread="datum.row * 0.754878 % 1"
    )
    if across == "category":
        dots = dots.encode(alt.XOffset("x_spread:Q").scale(domain=[-0.3, 1.3]))
    if up == "category":
        dots = dots.encode(alt.YOffset("y_spread:Q").scale(domain=[-0.3, 1.3]))
    groups = look.by_class() if classify else look.by_class(list(look.BANDS), ["circle"])
    return layered(dots.encode(**groups))


def _groups(dataset: Dataset, target: np.ndarray) -> tuple[list[str], np.ndarray]:
    """Their names, and each point's place among them."""
    if names := list(dataset.classes):
        if len(rest := names[len(look.CLASSES) - 1 :]) > 1:
            names[-len(rest) :] = [f"the other {len(rest)}"]
        return names, np.minimum(target, len(names) - 1)
    bands = plotted.bands(target)
    names = [f"{low:,.7g}" if low == high else f"{low:,.7g} to {high:,.7g}" for low, high in bands]
    return names, np.searchsorted([high for _, high in bands], target)


def scatter(dataset: Dataset, points: plotted.Points) -> alt.LayerChart:
    """Two columns, coloured by the target."""
    names, places = _groups(dataset, points.target)
    labels = [dataset.classes[y] if dataset.classes else y for y in points.target.tolist()]
    columns = dataset.file_rows(points.rows), points.x.tolist(), points.y.tolist(), places, labels
    rows = [
        {"row": row, "x": x, "y": y, "group": names[place], "label": label}
        for row, x, y, place, label in zip(*columns, strict=True)
    ]
    x, y, target = (shortened(name, LONGEST_TITLE) for name in (*points.names, dataset.target))
    kind = _scatter(*(dataset.roles[name].kind for name in points.names), bool(dataset.classes))
    many = len(rows) > MANY_POINTS
    return filled(
        kind, rows, 400, x_title=x, y_title=y, groups=names, groups_title=target, many=many
    )


@cache
def _misses() -> alt.LayerChart:
    x, y = _along(alt.X, "x", "number"), _along(alt.Y, "y", "number")
    values = marks().transform_fold(["x", "y"])
    ends = values.transform_aggregate(x="min(value)", end="max(value)")
    exact = ends.transform_calculate(y="datum.x").encode(x, y, x2="end:Q", y2="end:Q")
    dashes = exact.mark_rule(color=MUTED, strokeDash=[5, 4], aria=False)
    return layered(dashes, _dots("number", "number", color=FOREST))


def misses(fit: Fit) -> alt.LayerChart:
    """For a number: the forest's predictions for the test rows, against the actual values."""
    forest, some = fit.marks["forest"], slice(plotted.MOST_POINTS)
    numbers = fit.problem.dataset.file_rows(fit.problem.test[some])
    points = zip(numbers, forest.truth[some].tolist(), forest.predicted[some], strict=True)
    rows = [{"row": row, "x": x, "y": float(f"{y:.9g}")} for row, x, y in points]
    many = len(rows) > MANY_POINTS
    return filled(_misses(), rows, 300, x_title="Actual", y_title="Predicted", many=many)


@cache
def _roc() -> alt.LayerChart:
    x = alt.X("x:Q", title="Other rows wrongly flagged").axis(format="%", values=[0, 0.5, 1])
    y = alt.Y("y:Q", title="Its rows found").axis(format="%", values=[0, 0.5, 1])
    models = alt.Scale(domain=["Forest", "One tree", "Guessing"], range=[FOREST, TREE, MUTED])
    colours = alt.Color("model:N", title=None, scale=models)
    dashes = alt.Scale(domain=models.domain, range=[[1, 0], [8, 3], [2, 4]])
    strokes = alt.StrokeDash("model:N", title=None, scale=dashes)
    curves = marks().encode(x, y, colours, order="x:Q", tooltip=TIP)
    return layered(
        curves.mark_line().encode(strokes, order="place:Q"),
        curves.mark_circle(opacity=0, size=200, aria=False).encode(color=alt.value(INK)),
    )


def roc(fit: Fit, label: int) -> alt.LayerChart:
    """For the class at that place in `dataset.classes`, against all others."""
    tree, forest = (scoring.roc(fit.marks[model], label) for model in ("tree", "forest"))
    curves: dict[str, Any] = {"Guessing": ((0, 1), (0, 1)), "One tree": tree, "Forest": forest}
    rows = []
    for model, curve in curves.items():
        for place, (x, y) in enumerate(zip(*curve, strict=True)):
            point = {"x": round(float(x), 4), "y": round(float(y), 4)}
            tip = f"{model}: finds {y:.0%}, and wrongly flags {x:.0%} of the others"
            rows.append({"model": model, "place": place, **point, "tip": tip})
    return filled(_roc(), rows, 260)


@cache
def _importance(shuffled: bool) -> alt.LayerChart:
    y = alt.Y("place:O", title=None).axis(
        labelExpr="names[datum.value]", labelLimit=150, labelPadding=6, ticks=False, domain=False
    )
    x = alt.X("value:Q").axis(labels=False, ticks=False, grid=False, domain=False)
    x = x.scale(nice=False, range=[0, word(f"width - {VALUE_PIXELS}")])
    bars = marks().encode(x, y, tooltip=TIP)
    ends = bars.transform_calculate(end="max(0, datum.high)")
    return layered(
        bars.mark_bar(color=FOREST if shuffled else TREE, height=15),
        bars.mark_rule(color=INK, aria=False).encode(x="low:Q", x2="high:Q"),
        ends.mark_text(align="left", dx=5, aria=False).encode(x="end:Q", text="words:N"),
    )


def importance(
    values: Mapping[str, float],
    measure: str = "Share of impurity removed",
    spreads: Mapping[str, float] | None = None,
    words: Mapping[str, str] | None = None,
    names: list[str] | None = None,
) -> alt.LayerChart:
    """A bar for each column, such as of `fit.impurity`. `words` and `names` replace what is written."""
    rows = []
    for place, (name, value) in enumerate(values.items()):
        spread, said = spreads[name] if spreads else 0, words[name] if words else f"{value:.1%}"
        bar = {"place": place, "value": value, "low": value - spread, "high": value + spread}
        rows.append(bar | {"words": said, "tip": f"{name}: {said}"})
    kind, height = _importance(bool(spreads)), BAR_PIXELS * len(rows) + 30
    return filled(kind, rows, height, names=names or list(values), x_title=measure)
