"""What several steps draw alike: the formula's symbols, measured lines, and plots over m."""

from collections.abc import Sequence
from typing import NamedTuple

from labs.correlation.estimate import Estimate
from labs.correlation.studies import Study
from pages.parts.draw.formula import fraction, symbol
from pages.parts.draw.markup import EMPTY, Child, Markup, h, join, sets
from pages.parts.draw.plot import Axis, Plot

RHO = symbol(
    h.i("ρ"),
    "Rho: for one test row, the correlation of two trees of the same forest, over fresh training sets.",
)
_SIGMA2 = symbol(
    (h.i("σ"), "²"),
    "Sigma squared: the variance of one tree’s answer, over training sets, bags and offered features.",
)
_TREES = symbol(h.i("B"), "The number of trees in the forest.")
VARIANCE = join(RHO, _SIGMA2, " + ", fraction(("(1 − ", RHO, ")", _SIGMA2), _TREES))


def panel(title: Child, value: Child, plot: Markup) -> Markup:
    return h.section["panel"](h.p["spread"](h.span(title), h.b(value)), plot)


def measured(plot: Plot, kind: str, xs: Sequence[float], found: Sequence[Estimate]) -> Markup:
    """A line with a band of two standard errors."""
    band = plot.area(kind, xs, [each.low for each in found], [each.high for each in found])
    return band + plot.path(f"line {kind}", zip(xs, [each.value for each in found], strict=True))


class OverM(NamedTuple):
    """Plots with one evenly spaced column for each m. A click on a column chooses it."""

    study: Study
    m: int

    def plot(self, low: float, high: float, spelling: str = "g") -> Plot:
        up = Axis("", low, high, spelling, ticks=(low, (low + high) / 2, high))
        return Plot(Axis("", -0.4, len(self.study.ms) - 0.6), up)

    def line(self, plot: Plot, kind: str, found: Sequence[Estimate]) -> Markup:
        pairs = list(zip(self.study.ms, found, strict=False))
        dots = (
            plot.mark(f"dot {kind} {'chosen' if m == self.m else ''}", column, each.value)
            for column, (m, each) in enumerate(pairs)
        )
        told = h.ul["spoken"](h.li(f"{each.value:.3f} at m = {m}") for m, each in pairs)
        return join(measured(plot, kind, range(len(found)), found), dots, told) if found else EMPTY

    def frame(self, plot: Plot, *marks: Child) -> Markup:
        width = 0.8 * (plot.x.share(1) - plot.x.share(0))
        columns = []
        for column, m in enumerate(self.study.ms):
            style = f"left:{plot.x.share(column):.2%};width:{width:.2%}"
            columns.append(h.i["column", m == self.m and "chosen"](style=style, **sets(m=m)))
        ticks: dict[float, str] = dict(enumerate(map(str, self.study.ms)))
        return plot.frame(columns, *marks, across=ticks | {0: "m = 1"})
