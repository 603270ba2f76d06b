"""The number line with its threshold, the two children, and each feature's curve of scores."""

from functools import cache

from labs.applicants import FEATURES, REPAID, ROWS, X
from labs.gini import Group, Split, best, group, splits
from pages.parts.draw.chips import KEY, chip
from pages.parts.draw.fields import track
from pages.parts.draw.formula import slot
from pages.parts.draw.markup import Markup, h, join, sets
from pages.parts.draw.trees import question

TICKS = {"credit": 50, "income": 1, "debt": 0.1, "years": 2}
WORST = group(ROWS).impurity
SCALE = f"The split score of every threshold, from 0 (bottom, best) to {WORST:g} (top, worst)"


def _along(column: int, value: float) -> str:
    feature = FEATURES[column]
    return f"{100 * (value - feature.low) / (feature.high - feature.low):.2f}%"


def _left(column: int, value: float) -> str:
    return f"left:{_along(column, value)}"


def _spot(split: Split) -> str:
    return f"{_left(split.column, split.threshold)};bottom:{100 * split.score / WORST:.1f}%"


def _child(side: str, child: Group) -> Markup:
    size = len(child.rows)
    working = f"{side} Gini: 1 − ({child.counts[1]}/{size})² − ({child.counts[0]}/{size})² ="
    members = h.span["chips"](chip(row, data_moves=f"sorted-{row}") for row in child.rows)
    return members + h.p(h.span["note"](working), " ", h.b(f"{child.impurity:.3f}"))


def slots(split: Split) -> dict[str, Markup]:
    """The parts of the picture that change with the cut."""
    weighted = " + ".join(
        f"{len(child.rows)}/{len(ROWS)} × {child.impurity:.3f}" if child.impurity else "0"
        for child in (split.left, split.right)
    )
    return {
        "question": join(f"{question(split.column, split.threshold)}?"),
        "left": _child("Left", split.left),
        "right": _child("Right", split.right),
        "score": join(f"Split score: {weighted} = ", h.b(f"{split.score:.3f}")),
        "here": h.i["here"](style=_spot(split)),
    }


def _applicant(column: int, row: int) -> Markup:
    told = h.span["spoken"](FEATURES[column].show(X[row, column]))
    return h.span[f"spot lane-{REPAID[row]}"](chip(row), told, style=_left(column, X[row, column]))


def _number_line(split: Split, asked: Markup, mark_best: bool) -> Markup:
    column, feature = split.column, FEATURES[split.column]
    step = TICKS[feature.key]
    ticks = (feature.low + step * n for n in range(round((feature.high - feature.low) / step) + 1))
    spoken = {"aria_label": "Threshold", "aria_valuetext": f"{split.threshold:g}"}
    marked = best(splits(column)) if mark_best else []
    return h.div["line"](
        track("threshold", split.threshold, feature.low, feature.high, "any", **spoken),
        h.div["handle"](),
        h.b["asks"](slot("question", asked)),
        (h.span["best"]("▼", style=_left(column, each.threshold)) for each in marked),
        (h.span["tick note"](f"{at:g}", style=_left(column, at), aria_hidden=True) for at in ticks),
        (_applicant(column, row) for row in sorted(ROWS, key=lambda row: X[row, column])),
        style=f"--at:{_along(column, split.threshold)}",
    )


def _scores(column: int, marked: bool) -> Markup:
    cuts, lowest = splits(column), best(splits(column)) if marked else []
    points = " ".join(
        f"{_along(column, each.threshold)[:-1]},{100 - 100 * each.score / WORST:.1f}"
        for each in cuts
    )
    stretched = {"viewBox": "0 0 100 100", "preserveAspectRatio": "none"}
    line = h.svg(h.polyline(points=points), **stretched, aria_hidden=True)
    marks = (h.i["lowest" if each in lowest else "cut"](style=_spot(each)) for each in cuts)
    told = "; ".join(f"{each.threshold:g} scores {each.score:.3f}" for each in cuts)
    return join(line, marks, h.span["spoken"](told))


def _curve(column: int, here: Markup | None, revealed: bool, mark_best: bool) -> Markup:
    """`here` marks the cut on the curve of the chosen feature."""
    feature, marked = FEATURES[column], mark_best or revealed
    curve, summary = h.span["unknown"]("?"), ""
    if here or revealed:
        curve = join(_scores(column, marked), here and slot("here", here))
        summary = f"▼ {best(splits(column))[0].score:.3f}" if marked else ""
    title = h.span["spread"](h.b(feature.short), h.span["note"](summary))
    choose = sets(feature=feature.key)
    return h.button(title, h.span["scores"](curve), aria_pressed=bool(here), **choose)


@cache
def splitting(split: Split, searching: bool, mark_best: bool, compare: bool) -> Markup:
    parts = slots(split)
    curves = (
        _curve(column, parts["here"] if column == split.column else None, compare, mark_best)
        for column in range(len(FEATURES))
    )
    return h.div["gini", not searching and "large"](
        h.div["spread"](h.span["note"]("Drag the line. Those who answer yes go left."), KEY),
        _number_line(split, parts["question"], mark_best),
        h.div["children"](h.div(parts[side], data_slot=side) for side in ("left", "right")),
        h.p["score"](parts["score"], data_slot="score"),
        searching and (h.p["note"](SCALE), h.div["curves"](curves)),
    )
