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
from .look import (
    BANDS,
    CLASSES,
    FOREST,
    INK,
    MUTED,
    TIP,
    TREE,
    by_class,
    filled,
    layered,
    marks,
    word,
)

LONGEST_TITLE = 60
MANY_POINTS = 500  # from which each is smaller and fainter
BAR_PIXELS, VALUE_PIXELS = 26, 60  # a bar's height, and the room for its value
_DOTS: dict[str, Any] = {
    "filled": True,
    "aria": False,
    "size": word("many ? 16 : 55"),
    "opacity": word("many ? 0.6 : 0.8"),
}
_TICK = "format(datum.value, abs(datum.value) >= 1e5 ? '.8~s' : '.10~g')"  # a year has no comma


def _along(channel: Any, field: str, kind: str) -> Any:
    axis = {"labelOverlap": True, "labelLimit": 120}
    if kind == "category":  # spread out, so that all its points show
        return channel(f"{field}:N").axis(**axis, labelAngle=-40 if channel is alt.X else 0)
    if kind == "date":
        return channel(f"{field}:T").scale(type="utc", padding=12).axis(**axis, tickCount=5)
    return (
        channel(f"{field}:Q")
        .scale(zero=False, nice=False, padding=12)
        .axis(**axis, tickCount=5, labelFlush=12, labelExpr=_TICK)
    )


def _said(field: str, kind: str) -> str:
    value = f"utcFormat(datum.{field}, '%Y-%m-%d %H:%M')" if kind == "date" else f"datum.{field}"
    return f"' · ' + {field}_title + ': ' + {value}"


def _tip(across: str, up: str) -> str:
    return f"'Row ' + datum.row + {_said('x', across)} + {_said('y', up)}"


@cache
def _scatter(across: str, up: str, classify: bool) -> alt.LayerChart:
    spread = {
        offset: channel(f"{field}_spread:Q").scale(domain=[-0.3, 1.3])
        for offset, channel, field, kind in (
            ("xOffset", alt.XOffset, "x", across),
            ("yOffset", alt.YOffset, "y", up),
        )
        if kind == "category"
    }
    points = marks().transform_calculate(
        tip=f"{_tip(across, up)} + ' · ' + groups_title + ': ' + datum.label",
        x_spread="datum.row * 0.618034 % 1",
        y_spread="datum.row * 0.754878 % 1",
    )
    groups = by_class() if classify else by_class(list(BANDS), ["circle"])
    channels = _along(alt.X, "x", across), _along(alt.Y, "y", up)
    return layered(points.mark_point(**_DOTS).encode(*channels, tooltip=TIP, **groups, **spread))


def _file_rows(dataset: Dataset, rows: np.ndarray) -> list[int]:
    return dataset.table.file_rows[dataset.inputs.index[rows]].tolist()


def _groups(dataset: Dataset, target: np.ndarray) -> tuple[list[str], np.ndarray]:
    """Their names, and each point's place among them."""
    if names := list(dataset.classes):
        if len(rest := names[len(CLASSES) - 1 :]) > 1:
            names[len(CLASSES) - 1 :] = [f"the other {len(rest)}"]
        return names, np.minimum(target, len(names) - 1)
    bands = plotted.bands(target)
    names = [f"{low:,.7g}" if low == high else f"{low:,.7g} to {high:,.7g}" for low, high in bands]
    return names, np.searchsorted([high for _, high in bands], target)


def scatter(dataset: Dataset, points: plotted.Points) -> alt.LayerChart:
    """Two columns, coloured by the target."""
    names, places = _groups(dataset, points.target)
    labels = (
        [dataset.classes[each] for each in points.target]
        if dataset.classes
        else points.target.tolist()
    )
    columns = _file_rows(dataset, points.rows), points.x.tolist(), points.y.tolist(), places, labels
    rows = [
        {"row": row, "x": x, "y": y, "group": names[place], "label": label}
        for row, x, y, place, label in zip(*columns, strict=True)
    ]
    across, up, target = (
        shortened(str(name), LONGEST_TITLE) for name in (*points.names, dataset.target)
    )
    kind = _scatter(*(dataset.roles[name].kind for name in points.names), bool(dataset.classes))
    return filled(
        kind,
        rows,
        400,
        x_title=across,
        y_title=up,
        groups=names,
        groups_title=target,
        many=len(rows) > MANY_POINTS,
    )


@cache
def _misses() -> alt.LayerChart:
    x, y = _along(alt.X, "x", "number"), _along(alt.Y, "y", "number")
    tip = _tip("number", "number")
    exact = (
        marks()
        .transform_fold(["x", "y"])
        .transform_aggregate(x="min(value)", end="max(value)")
        .transform_calculate(y="datum.x")
    )
    return layered(
        exact.mark_rule(color=MUTED, strokeDash=[5, 4], aria=False).encode(
            x, y, x2="end:Q", y2="end:Q"
        ),
        marks()
        .transform_calculate(tip=tip)
        .mark_point(color=FOREST, **_DOTS)
        .encode(x, y, tooltip=TIP),
    )


def misses(fit: Fit) -> alt.LayerChart:
    """For a number: the forest's predictions for the test rows, against the actual values."""
    forest, some = fit.marks["forest"], slice(plotted.MOST_POINTS)
    numbers = _file_rows(fit.problem.dataset, fit.problem.test[some])
    columns = numbers, forest.truth[some].tolist(), forest.predicted[some].tolist()
    rows = [
        {"row": row, "x": x, "y": float(f"{y:.9g}")} for row, x, y in zip(*columns, strict=True)
    ]
    return filled(
        _misses(), rows, 300, x_title="Actual", y_title="Predicted", many=len(rows) > MANY_POINTS
    )


@cache
def _roc() -> alt.LayerChart:
    x = alt.X("x:Q", title="Other rows wrongly flagged").axis(format="%", values=[0, 0.5, 1])
    y = alt.Y("y:Q", title="Its rows found").axis(format="%", values=[0, 0.5, 1])
    models = alt.Scale(domain=["Forest", "One tree", "Guessing"], range=[FOREST, TREE, MUTED])
    curves = marks().encode(
        x, y, alt.Color("model:N", title=None, scale=models), order="x:Q", tooltip=TIP
    )
    strokes = alt.StrokeDash("model:N", title=None).scale(
        domain=models.domain, range=[[1, 0], [8, 3], [2, 4]]
    )
    return layered(
        curves.mark_line().encode(strokes, order="place:Q"),
        curves.mark_circle(opacity=0, size=200, aria=False).encode(color=alt.value(INK)),
    )


def roc(fit: Fit, label: int) -> alt.LayerChart:
    """For the class at that place in `dataset.classes`, against all others."""
    curves: dict[str, Any] = {"Guessing": ((0, 1), (0, 1))}
    curves |= {
        "One tree": scoring.roc(fit.marks["tree"], label),
        "Forest": scoring.roc(fit.marks["forest"], label),
    }
    rows = [
        {
            "model": model,
            "place": place,
            "x": round(float(x), 4),
            "y": round(float(y), 4),
            "tip": f"{model}: finds {y:.0%}, and wrongly flags {x:.0%} of the others",
        }
        for model, curve in curves.items()
        for place, (x, y) in enumerate(zip(*curve, strict=True))
    ]
    return filled(_roc(), rows, 260)


@cache
def _importance(shuffled: bool) -> alt.LayerChart:
    y = alt.Y("place:O", title=None).axis(
        labelExpr="names[datum.value]", labelLimit=150, labelPadding=6, ticks=False, domain=False
    )
    x = alt.X("value:Q").axis(labels=False, ticks=False, grid=False, domain=False)
    x = x.scale(nice=False, range=[0, word(f"width - {VALUE_PIXELS}")])
    bars = marks().encode(x, y, tooltip=TIP)
    return layered(
        bars.mark_bar(color=FOREST if shuffled else TREE, height=15),
        bars.mark_rule(color=INK, aria=False).encode(x="low:Q", x2="high:Q"),
        bars.transform_calculate(end="max(0, datum.high)")
        .mark_text(align="left", dx=5, aria=False)
        .encode(x="end:Q", text="words:N"),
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
        ends = {"low": value - spread, "high": value + spread}
        rows.append(
            {"place": place, "value": value, **ends, "words": said, "tip": f"{name}: {said}"}
        )
    return filled(
        _importance(bool(spreads)),
        rows,
        BAR_PIXELS * len(rows) + 30,
        names=names or list(values),
        x_title=measure,
    )
