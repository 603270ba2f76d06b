"""Features down the side, measures across, and every training set's result as a dot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from labs.importance import TRAINING_SETS
from labs.populations import Floats
from pages.parts.draw.markup import Child, Markup, h, picture
from pages.parts.draw.plot import Axis
from pages.parts.draw.words import count, signed, spelled

GROWING = f"Growing {TRAINING_SETS} forests"
IMPURITY = Axis("% of all Gini removed", 0, 0.7, ticks=(0, 0.3, 0.6))
PERMUTATION = Axis("accuracy lost, in points", -0.03, 0.25, ticks=(0, 0.1, 0.2))


class Row(NamedTuple):
    name: str
    note: str = ""
    look: str = ""  # "added" for a column that we made up, "group" for several at once


@dataclass(frozen=True)
class Panel:
    title: str
    axis: Axis
    values: Floats  # (training sets, rows), shown in hundredths
    references: Mapping[int, float] = field(default_factory=dict)  # by row


def hundredths(share: float, plus: bool = False) -> str:
    """`17.2`, `−0.4`; `plus` marks a rise."""
    return signed(100 * share, 1, plus)


def spot(kind: str, axis: Axis, value: float) -> Markup:
    return h.i[kind](style=f"--from:{axis.share(value):.3f}")


def stretch(kind: str, axis: Axis, *ends: float) -> Markup:
    low, high = sorted(map(axis.share, ends))
    return h.i[kind](style=f"--from:{low:.3f};--to:{high:.3f}")


def scale(axis: Axis, unit: str = "") -> Markup:
    ticks = (
        h.span(spelled(100 * tick, "g"), unit, style=f"--from:{axis.share(tick):.3f}")
        for tick in axis.ticks or ()
    )
    return h.div["scale note"](ticks, aria_hidden=True)


def line(row: Row, value: Child, *marks: Child) -> Markup:
    name = h.span["name"](row.name, h.span["note"](row.note))
    told = name, h.span["spoken"](": "), h.span["value"](value)
    return h.div["line", row.look](told, h.span["track"](marks), role="paragraph")


def _bar(row: Row, panel: Panel, place: int) -> Markup:
    values, axis = panel.values[:, place], panel.axis
    mean, spread = float(values.mean()), float(values.std(ddof=len(values) > 1))
    return line(
        row,
        (h.b(hundredths(mean)), len(values) > 1 and h.span["note"](f" ± {hundredths(spread)}")),
        spot("zero", axis, 0),
        stretch("bar", axis, 0, mean),
        stretch("error", axis, mean - spread, mean + spread),
        (spot("dot", axis, value) for value in values.tolist()),
        place in panel.references and spot("reference", axis, panel.references[place]),
    )


def panels(rows: Sequence[Row], both: Sequence[Panel], alt: Markup, reference: str = "") -> Markup:
    """`reference` says what the diamonds mark."""
    sections = []
    for panel in both:
        title = h.p["title"](h.b(panel.title), h.span["note"](panel.axis.title))
        bars = (_bar(row, panel, place) for place, row in enumerate(rows))
        sections.append(h.section(title, bars, scale(panel.axis)))
    samples = count(len(both[0].values), "sample")
    legend = h.p["legend note"](
        reference and h.span(h.i["reference"](), reference),
        h.span(f"Dots: {samples}. Bar: their average. ±: their usual spread."),
    )
    drawn = h.div["panels"](sections, legend, style=f"--rows:{len(rows)}")
    return picture(drawn, alt=alt.striptags())
