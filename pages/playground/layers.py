"""The layers of a map: surfaces, borders, regions and points.

None holds a colour. Each names a class and the style sheet fills it, so both themes just work.
"""

from collections import defaultdict
from functools import cache

import numpy as np
from numpy import ndarray

from labs.playground.models import Fit
from labs.playground.points import SIDE, Points
from labs.playground.regions import Regions
from labs.playground.shapes import Shape
from labs.playground.votes import Spot
from pages.parts.draw.marks import png
from pages.parts.draw.markup import Child, Markup, h, join

LOOKS = ("no", "yes", "third")  # the CSS class of each class: a square, a circle and a triangle
FAINTEST, STRONGEST = 0.03, 0.36  # the opacity of a tied vote, and of a unanimous one
SHADES = 16


@cache
def mark(label: int) -> Markup:
    return h.i["mark", LOOKS[label]]()


def look(found: Fit) -> str:
    """The CSS class with a model's colour."""
    return "lone" if found.recipe.model in ("tree", "bagging") else "many"


def svg(*marks: Child) -> Markup:
    return h.svg(marks, viewBox=f"0 0 {SIDE} {SIDE}", preserveAspectRatio="none", aria_hidden=True)


def _opacity(share: ndarray, classes: int) -> ndarray:
    """From the winning class's share of the vote."""
    lead = np.rint(SHADES * (share * classes - 1) / (classes - 1)) / SHADES
    return FAINTEST + (STRONGEST - FAINTEST) * lead


def wash(surface: ndarray, winners: ndarray) -> Markup:
    """A surface as one grey PNG for each class, through which that class's colour shows."""
    grey = (255 * _opacity(surface.max(axis=0), len(surface))).astype(np.uint8)
    masks = [png((grey * (winners == label))[::-1]) for label in range(len(surface))]
    return join(h.i["wash", LOOKS[at]](style=f"mask-image:{mask}") for at, mask in enumerate(masks))


def border(winners: ndarray, look: str) -> Markup:
    """The line along which the winning class changes."""
    cells = winners[::-1]

    def runs(grid: ndarray) -> list[tuple[int, int, int]]:
        differs = np.zeros((len(grid) - 1, grid.shape[1] + 2), bool)
        differs[:, 1:-1] = grid[1:] != grid[:-1]
        lines, ends = np.divmod(np.flatnonzero(differs[:, 1:] != differs[:, :-1]), len(grid) + 1)
        return list(zip((lines[::2] + 1).tolist(), *ends.reshape(-1, 2).T.tolist(), strict=True))

    path = "".join(f"M{start} {y}H{end}" for y, start, end in runs(cells))
    path += "".join(f"M{x} {start}V{end}" for x, start, end in runs(cells.T))
    return h.path["border", look](transform=f"scale({SIDE / len(cells):.4f})", d=path)


def outline(cells: ndarray, shape: Shape, look: str) -> Markup:
    """The border between the classes, or a regression's answer in each cell, as steps."""
    if shape.classes:
        return border(cells, look)
    levels = np.rint(SIDE * (1 - shape.up.share(cells))).astype(int)
    changes = np.flatnonzero(np.diff(levels)) + 1
    steps = zip((changes * SIDE // len(levels)).tolist(), levels[changes].tolist(), strict=True)
    path = "".join(f"H{x}V{y}" for x, y in steps)
    return h.path["border", look](d=f"M0 {levels[0]}{path}H{SIDE}")


def leaves(regions: Regions, shape: Shape) -> Markup:
    """One tree's regions, exactly: a box for each leaf, or a step in a regression."""
    boxes = np.rint(SIDE * regions.boxes).astype(int)
    boxes[:, 1::2] = SIDE - boxes[:, 1::2]
    if not shape.classes:
        order = np.lexsort((boxes[:, 2], boxes[:, 0]))
        levels = np.rint(SIDE * (1 - shape.up.share(regions.values[order, 0]))).astype(int)
        steps = zip(levels.tolist(), boxes[order, 2].tolist(), strict=True)
        path = "".join(f"V{y}H{x}" for y, x in steps)
        return h.path["border lone"](d=f"M0 {levels[0]}{path}")
    winners = regions.values.argmax(axis=1).tolist()
    shades = _opacity(regions.values.max(axis=1), len(shape.classes)).tolist()
    paths: dict[tuple[int, float], str] = defaultdict(str)
    for box, winner, shade in zip(boxes.tolist(), winners, shades, strict=True):
        left, bottom, right, top = box
        paths[winner, shade] += f"M{left} {top}H{right}V{bottom}H{left}z"
    return join(
        h.path["leaves", LOOKS[winner]](fill_opacity=f"{shade:.2f}", d=path)
        for (winner, shade), path in paths.items()
    )


def _glyph(label: int, size: int) -> str:
    """A class's shape, drawn around the pen."""
    half, tall = round(0.9 * size), round(2.1 * size)
    return (
        f"m-{half}-{half}h{2 * half}v{2 * half}h-{2 * half}z",
        f"m-{size} 0a{size} {size} 0 1 0 {2 * size} 0a{size} {size} 0 1 0-{2 * size} 0",
        f"m0-{tall - half}l{size + 3} {tall}h-{2 * size + 6}z",
    )[label]


def dots(points: Points, shape: Shape, bag: ndarray | None = None) -> Markup:
    """The training points. With a bag, a point's area is its draws, and one never drawn is hollow."""
    size = 18 if len(points.y) <= 60 else 13 if len(points.y) <= 300 else 10
    labels = points.y.tolist() if shape.classes else [1] * len(points.y)
    draws = [1] * len(labels) if bag is None else bag.tolist()
    groups: dict[tuple[bool, int, int], list[str]] = defaultdict(list)
    places = np.rint(points.places).astype(int).tolist()
    kinds = zip(points.added.tolist(), labels, draws, strict=True)
    for (x, y), kind in zip(places, kinds, strict=True):
        groups[kind].append(f"M{x} {SIDE - y}")
    paths = []
    for (added, label, drawn), moves in sorted(groups.items()):
        glyph = _glyph(label, round((size + 5 * added) * (drawn or 1) ** 0.5))
        looks = LOOKS[label] * bool(shape.classes), added and "added", not drawn and "out"
        paths.append(h.path["dots", *looks](d=glyph.join(moves) + glyph))
    return join(paths)


def pin(spot: Spot, shape: Shape) -> Markup:
    """A ring around the picked point. With one feature its height means nothing, so it is a line."""
    x, y = (f"{each / SIDE:.1%}" for each in spot.place)
    if not shape.classes:
        return h.i["rule"](style=f"left:{x}")
    return h.i["pin"](style=f"left:{x};bottom:{y}")
