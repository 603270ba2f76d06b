"""What all charts share: the app's colours, and a way to make them quickly.

Altair checks each part of a chart as it is built, which takes longer than any lab. So each kind of
chart is built once, on fields with fixed names, and `filled` gives a copy its rows and its words.
A user's text is then only ever a value, and a column called `a.b` cannot be taken for a path.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
from altair.utils.schemapi import SchemaBase, debug_mode

# Each in light and in dark, as the app's style sheets have them.
SHADES = {
    "ink": ("#1d262e", "#e9edf0"),
    "muted": ("#59636c", "#a5afb8"),
    "line": ("#e2ded3", "#333d46"),
    "paper": ("#fdfcf9", "#14191e"),
    "tree": ("#6f6553", "#bdb29c"),
    "forest": ("#0f7450", "#4fcb9b"),
    "oob": ("#8f3d9e", "#dba1ea"),
    "not-repaid": ("#b84a00", "#f59a56"),
    "repaid": ("#1766b3", "#6cb2f5"),
    "class-2": ("#8f7a00", "#e2cb58"),
    "class-3": ("#c2307c", "#f58cc0"),
    "class-4": ("#008594", "#52d3e0"),
    "class-6": ("#949ca3", "#6c7680"),
}
# From low to high, each stands out further from the paper.
BANDS = {
    "#e3c54a": "#54509e",
    "#7dbb57": "#3b7fab",
    "#25978b": "#2bab96",
    "#33608d": "#8bd45b",
    "#440154": "#fde725",
}
INK, MUTED, LINE, PAPER, TREE, FOREST, OOB, *_CLASSES, OTHERS = dict(SHADES.values())
CLASSES = [*_CLASSES, INK, OTHERS]
SHAPES = ["square", "circle", "triangle-up", "diamond", "triangle-down", "cross", "circle"]
WIDTH = 560
TIP = alt.Tooltip("tip:N")

_TITLES = {"x": "x_title", "y": "y_title", "color": "groups_title", "shape": "groups_title"}
_WRITTEN: dict[tuple[int, ...], tuple[alt.LayerChart, dict[str, Any]]] = {}  # by its layers
_IN_THE_DARK = dict(SHADES.values()) | BANDS
_WORDS = {"labelFontSize": 13, "titleFontSize": 13, "labelColor": MUTED, "titleColor": INK}
_CONFIG: dict[str, Any] = {
    "font": "Forest Sans, Arial, sans-serif",
    "background": PAPER,
    "view": {"stroke": None},
    "axis": _WORDS
    | {"gridColor": LINE, "domainColor": MUTED, "tickColor": MUTED, "titleFontWeight": 400},
    "legend": _WORDS
    | {"orient": "top", "columns": 3, "labelLimit": 140, "titleLimit": 330, "titleFontWeight": 400},
    "text": {"color": INK, "fontSize": 13},
}


def word(name: str) -> Any:
    """Stands for what `filled` is given under that name."""
    return alt.ExprRef(name)


def marks(only: str = "") -> alt.Chart:
    """A layer, of the rows for which the expression `only` holds."""
    return alt.Chart().transform_filter(only) if only else alt.Chart()


def by_class(colours: Sequence[str] = CLASSES, shapes: Sequence[str] = SHAPES) -> dict[str, Any]:
    """A colour for each `group` in the word `groups`, doubled by a shape."""
    return {
        "color": alt.Color("group:N").scale(domain=word("groups"), range=list(colours)),
        "shape": alt.Shape("group:N").scale(domain=word("groups"), range=list(shapes)),
    }


def layered(*layers: alt.Chart) -> alt.LayerChart:
    """For a kind of chart that is kept for good. Its layers are written out once, here."""
    kind = alt.LayerChart(data=alt.NamedData("rows"), layer=layers, config=alt.Config(**_CONFIG))
    _WRITTEN[tuple(map(id, kind.layer))] = kind, kind.to_dict()
    return kind


def filled(
    kind: alt.LayerChart,
    rows: Sequence[Mapping[str, Any]],
    height: int,
    width: int = WIDTH,
    **words: Any,
) -> alt.LayerChart:
    """The words `x_title`, `y_title` and `groups_title` also become the titles of axes and legend."""
    titles = {channel: {"title": words[name]} for channel, name in _TITLES.items() if name in words}
    with debug_mode(False):
        chart = alt.LayerChart(data=kind.data, config=kind.config, height=height, width=width)
        chart.encoding = alt.SharedEncoding(**titles)
        chart.params = [alt.VariableParameter(name, value=value) for name, value in words.items()]
    chart.layer, chart.datasets = list(kind.layer), {"rows": rows}  # given above, they are copied
    return chart


def spec(chart: alt.TopLevelMixin, dark: bool = False) -> dict[str, Any]:
    """Any Altair chart as Vega-Lite, without Altair's slow check. With `dark`, in the dark shades."""
    if known := _WRITTEN.get(tuple(map(id, getattr(chart, "layer", ())))):
        own = SchemaBase.to_dict(chart, validate=False, ignore=["datasets", "layer"])
        written = known[1] | own | {"datasets": chart.datasets}
    else:
        written = chart.to_dict(validate=False)
    for name in written.keys() - {"params", "datasets"} if dark else ():
        written[name] = _darkened(written[name])
    return written


def _darkened(part: Any) -> Any:
    if isinstance(part, dict):
        return {name: _darkened(each) for name, each in part.items()}
    if isinstance(part, list):
        return list(map(_darkened, part))
    return _IN_THE_DARK.get(part, part)
