"""Two sliders, the formula's curve and the simulated forests. script.js moves the marks."""

from base64 import b64encode
from functools import lru_cache

import numpy as np

from labs.variance import TREE_COUNTS, simulate, variance_of_average
from pages.parts.draw.formula import slot
from pages.parts.draw.markup import Child, Markup, h, packed
from pages.parts.draw.plot import SIDE, Axis, Plot, canvas
from pages.parts.draw.table import spoken_table

TREES = Axis("trees, B", 1, TREE_COUNTS[-1], log=True, ticks=(1, 10, 100, 1000))
VARIANCE = Axis("", 0, 1, ticks=(0, 0.5, 1))
DISTANCE = Axis("distance from the centre (box: about 95% of dots)", -4, 4, ticks=(-4, -2, 0, 2, 4))
UNMARKED = Axis("", 0, 1)

_CURVE = h.section["curve"](
    h.p["caption"]("Variance of the average"),
    Plot(TREES, VARIANCE).frame(
        h.i["floor"](),
        canvas(h.path["area"](), h.path["line"]()),
        h.span["on-floor"]("floor ρσ² = ", slot("floor")),
        h.i["at point"](),
        h.b["at-point"](data_slot="total"),
    ),
)


def strip(kind: str, caption: Child, variance: Child, plot: Markup) -> Markup:
    reading = h.span("variance ", h.b(variance))
    return h.div["strip", kind](h.p["spread"](h.span(caption), reading), plot)


def clouds(caption: str, single: Markup, average: Markup) -> Markup:
    return h.section["clouds"](h.p["caption"](caption), single, average)


def _simulated(kind: str, caption: Child, axis: Axis) -> Markup:
    cloud = canvas(h.rect(height=SIDE), h.path["dots"]())
    return strip(kind, caption, slot(f"{kind}-variance"), Plot(axis, UNMARKED).frame(cloud))


_CLOUDS = clouds(
    "Each dot: a made-up prediction",
    _simulated("single", "One tree", UNMARKED),
    _simulated("average", ("Average of ", slot("trees")), DISTANCE),
)


@lru_cache(maxsize=256)
def made_up(rho: float, *sliders: Markup) -> Markup:
    rows = ((trees, f"{variance_of_average(rho, trees).total:.3f}") for trees in (1, 10, 100, 1000))
    told = spoken_table(f"The curve at ρ = {rho:g}", ["Trees", "Variance of the average"], rows)
    return h.div["sliders"](sliders) + h.div["variance"](_CLOUDS, _CURVE) + told


@lru_cache(maxsize=128)
def simulation(seed: int) -> Markup:
    """What the script draws from. The simulated distances are in thousandths, as 16-bit numbers."""
    errors = simulate(seed)
    parts = np.rint(1000 * np.array([errors.shared, *errors.own.values()])).astype("<i2")
    frame = {"counts": TREE_COUNTS, "side": SIDE, "reach": DISTANCE.high}
    return packed(frame | {"parts": b64encode(parts.tobytes()).decode()})
