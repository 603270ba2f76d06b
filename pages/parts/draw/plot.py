"""The one plot frame. Marks stretch with its box, while text and strokes keep their size.

web/plot.css has the classes: `line`, `dashed`, `faint`, `area`, `dots` and `grid` for paths, and
`dot`, `label`, `before` and `after` for marks. They take their colour from `--hue`.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pages.parts.draw import palette
from pages.parts.draw.markup import Child, Markup, h, picture, variables
from pages.parts.draw.words import figure, spelled

SIDE = 1000  # of the box that paths are drawn in
LETTER = 0.5  # about how wide one is, in em
POINTS_TOLD = 11
Points = Iterable[tuple[float, float]]


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    format: str | Callable[[float], str] = ",g"  # of its ticks
    log: bool = False
    ticks: tuple[float, ...] | None = None  # round ones if it has a title, and otherwise none

    @classmethod
    def around(cls, title: str, values: ArrayLike, **more: Any) -> "Axis":
        """A little wider than the values."""
        low, high = float(np.min(values)), float(np.max(values))
        margin = 0.03 * (high - low) or 0.1 * abs(low) or 1
        return cls(title, low - margin, high + margin, **more)

    def _round_ticks(self) -> list[float]:
        low, high = sorted((self.low, self.high))
        if self.log:
            powers = range(math.ceil(math.log10(low)), math.floor(math.log10(high)) + 1)
            return [10**power for power in powers]
        decade = 10 ** math.floor(math.log10((high - low) / 5))
        step = next(each * decade for each in (1, 2, 5, 10) if 5 * each * decade >= high - low)
        return [tick * step for tick in range(math.ceil(low / step), math.floor(high / step) + 1)]

    def shares(self, values: ArrayLike) -> np.ndarray:
        """How far along the axis each value lies: 0 to 1, or beyond for one that is off it."""
        scale: Any = np.log if self.log else np.asarray
        low, high = scale(self.low), scale(self.high)
        floor = min(self.low, self.high) / SIDE if self.log else -np.inf
        return (scale(np.maximum(values, floor)) - low) / (high - low)

    def share(self, value: float) -> float:
        """The same for one value, which stays on the axis."""
        scale = math.log if self.log else float
        inside = min(max(value, min(self.low, self.high)), max(self.low, self.high))
        return (scale(inside) - scale(self.low)) / (scale(self.high) - scale(self.low))

    def labels(self) -> dict[float, str]:
        ticks = self._round_ticks() if self.ticks is None and self.title else self.ticks
        spell = partial(spelled, spec=self.format) if isinstance(self.format, str) else self.format
        return {tick: spell(tick) for tick in ticks or ()}


def canvas(*shapes: Child, **attributes: object) -> Markup:
    """An SVG layer over a box, from 0 to `SIDE` each way and with 0 at the top."""
    stretched = {"viewBox": f"0 0 {SIDE} {SIDE}", "preserveAspectRatio": "none"}
    return h.svg["canvas"](*shapes, **stretched, aria_hidden=True, **attributes)


def dots(kind: str, across: ArrayLike, up: ArrayLike, **attributes: object) -> Markup:
    """Many dots as one path, placed by their shares of the box.

    Each is a very short stroke: WebKit draws one of no length as a block as large as the box.
    """
    steps = "".join(f"M{x} {y}h.01" for x, y in _in_box(across, up))
    return canvas(h.path["dots", kind](d=steps, **attributes))


def _in_box(across: ArrayLike, up: ArrayLike) -> list[list[int]]:
    places = np.column_stack([across, 1 - np.asarray(up)])
    return np.rint(SIDE * places[np.isfinite(places).all(axis=1)]).astype(int).tolist()


@dataclass(frozen=True)
class Plot:
    x: Axis
    y: Axis

    def place(self, x: float, y: float) -> str:
        """The `style` that puts an element of class `at` there."""
        return f"--x:{self.x.share(x):.4f};--y:{self.y.share(y):.4f}"

    def mark(self, kind: str, x: float, y: float, *children: Child, **attributes: object) -> Markup:
        return h.span["at", kind](*children, style=self.place(x, y), **attributes)

    def steps(self, xs: ArrayLike, ys: ArrayLike) -> str:
        """The `d` of a path through these points."""
        corners = _in_box(self.x.shares(xs), self.y.shares(ys))
        return "M" * bool(corners) + "L".join(f"{x} {y}" for x, y in corners)

    def path(self, kind: str, *lines: Points, **attributes: object) -> Markup:
        corners = (np.array(list(line), float).reshape(-1, 2) for line in lines)
        steps = "".join(self.steps(*each.T) for each in corners)
        return canvas(h.path[kind](d=steps, **attributes))

    def area(self, kind: str, xs: ArrayLike, low: ArrayLike, high: ArrayLike) -> Markup:
        """The band between two lines."""
        xs, low, high = np.broadcast_arrays(xs, low, high)
        return canvas(h.path["area", kind](d=self.steps([*xs, *xs[::-1]], [*high, *low[::-1]])))

    def dots(self, kind: str, xs: ArrayLike, ys: ArrayLike, **attributes: object) -> Markup:
        return dots(kind, self.x.shares(xs), self.y.shares(ys), **attributes)

    def frame(
        self,
        *marks: Child,
        across: Mapping[float, str] | None = None,
        up: Mapping[float, str] | None = None,
        kind: str = "",
        **sizes: float,
    ) -> Markup:
        """The axes around some marks. It fills the height that it is given.

        `across` and `up` name the ticks, if numbers will not do. `sizes` are in em: `height`, and
        `right` for labels beyond the right edge.
        """
        across, up = across or self.x.labels(), up or self.y.labels()
        grid = "".join(f"M0 {SIDE * (1 - self.y.share(y)):.0f}H{SIDE}" for y in up)
        ticks = [self.mark("up", self.x.low, y, text) for y, text in up.items()]
        ticks += [self.mark("along", x, self.y.low, text) for x, text in across.items()]
        sizes["left"] = LETTER * max(map(len, up.values()), default=0) + 0.6
        return h.div["plot", kind](
            self.y.title and h.span["title upright"](self.y.title),
            h.div["box"](canvas(h.path["grid"](d=grid)), h.span(ticks, aria_hidden=True), *marks),
            self.x.title and h.span["title"](self.x.title),
            style=variables(**{name: f"{size:.3g}em" for name, size in sizes.items()}),
        )


@dataclass(frozen=True)
class Series:
    name: str  # its label, at the right edge; empty for none
    x: ArrayLike
    y: ArrayLike
    colour: str = palette.FOREST
    low: ArrayLike | None = None  # with `high`, a band around the line
    high: ArrayLike | None = None
    stroke: str = "solid"  # or "dashed", "dotted" or "none"
    dots: bool = False
    faint: bool = False  # one of many, such as one seed's curve
    spoken: str = ""  # its name for a screen reader, if it has no label


def lines(series: Sequence[Series], x: Axis, y: Axis, *, alt: str, height: float = 22) -> Markup:
    """Lines with bands and dots, each named at its right end."""
    plot = Plot(x, y)
    named = [each for each in series if each.name and np.size(each.y)]
    end = max((x.share(float(np.asarray(each.x)[-1])) for each in named), default=1)
    ends = [y.share(float(np.asarray(each.y)[-1])) for each in named]
    labels = (
        h.b["at after"](each.name, style=variables(x=float(end), y=float(level), hue=each.colour))
        for each, level in zip(named, _spread_out(ends, gap=1.15 / (height - 3)), strict=True)
    )
    right = LETTER * max((len(each.name) for each in named), default=0) + 1
    drawn = (_series(plot, each) for each in series)
    told = h.ul["spoken"](_told(plot, each) for each in series if each.name or each.spoken)
    return picture(plot.frame(drawn, labels, height=height, right=right) + told, alt=alt)


def _told(plot: Plot, series: Series) -> Markup:
    """Every dot, or a few points along a line."""
    points = np.column_stack([series.x, series.y])
    along = np.unique(np.linspace(0, len(points) - 1, POINTS_TOLD).round().astype(int))
    spell = "{:.1%}".format if str(plot.y.format).endswith("%") else figure
    told = (f"{spell(y)} at {figure(x)}" for x, y in (points if series.dots else points[along]))
    return h.li(f"{series.name or series.spoken}, by {plot.x.title}: {'; '.join(told)}")


def _series(plot: Plot, series: Series) -> Markup:
    faint, parts = "faint" if series.faint else "", []
    if series.low is not None and series.high is not None:
        parts.append(plot.area("", series.x, series.low, series.high))
    if series.stroke != "none":
        parts.append(canvas(h.path["line", series.stroke, faint](d=plot.steps(series.x, series.y))))
    if series.dots:
        parts.append(plot.dots(faint or "large", series.x, series.y))
    return h.span(parts, style=variables(hue=series.colour))


def _spread_out(places: list[float], gap: float) -> list[float]:
    """Move labels apart until each is `gap` from the next, keeping them between 0 and 1."""
    order = sorted(range(len(places)), key=places.__getitem__)
    moved = list(places)
    for below, above in pairwise(order):
        moved[above] = max(moved[above], moved[below] + gap)
    for rank, label in enumerate(reversed(order)):
        moved[label] = min(moved[label], 1 - rank * gap)
    return moved
