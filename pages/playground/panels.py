"""What stands beside and below the maps: a tree's diagram, the votes, the wobble and the errors."""

import math
from collections.abc import Sequence

import numpy as np

from labs.forest import Node, Tree
from labs.playground.models import Fit
from labs.playground.points import Source, training_points
from labs.playground.redraws import Wobble
from labs.playground.shapes import Shape
from labs.playground.votes import Poll, Spot
from pages.parts.draw.markup import EMPTY, Markup, h, join, sets, variables
from pages.parts.draw.table import cell, row, table
from pages.parts.draw.trees import diagram
from pages.parts.draw.words import count, signed
from pages.parts.host import state
from pages.parts.lesson.steps import aside
from pages.playground.actions import offer
from pages.playground.layers import LOOKS, look, mark
from pages.playground.maps import panel
from pages.playground.sentences import amount, measure

BINS = 40  # of a regression's votes
BALLOT, UNSEEN_BALLOT = h.i(), h.i["out"]()


def question(node: Node, shape: Shape, features: Sequence[float]) -> str:
    """With as many decimals as it takes to agree with the way that these features go."""
    span, value = shape.features[node.feature], features[node.feature]
    decimals = span.decimals
    while (value <= round(node.threshold, decimals)) != (value <= node.threshold):
        decimals += 1
    return f"{span.name} ≤ {signed(node.threshold, decimals)}"


def tree_panel(shape: Shape, found: Fit, tree: Tree, levels: int, spot: Spot | None) -> Markup:
    """The diagram, with the spot's path lit. With 0 `levels`, it has as many as fit."""
    levels = levels or (2 if state.presenting() else 3)
    features = spot.features if spot else [math.inf] * 2
    labels = found.forest.classes_.tolist() if shape.classes else []
    names = {each: mark(each) + h.span["spoken"](f"{shape.classes[each]} ") for each in labels}

    def label(node: Node) -> Markup:
        counts = zip(labels, node.counts.tolist(), strict=True)
        tally = join(*(h.span(names[each], draws) for each, draws in counts if draws), between=" ")
        if node.is_leaf:
            return h.b["tally"](tally or signed(node.value))
        draws = h.span["tally note not-presented"](tally or count(node.draws, "draw"))
        return h.span(question(node, shape, features)) + draws

    shown = min(levels, tree.depth)
    buttons = (
        offer("Fewer", shown > 1, sets(levels=shown - 1)),
        offer("More", shown < tree.depth, sets(levels=shown + 1)),
        offer("All", shown < tree.depth, sets(levels=tree.depth)),
    )
    drawn = diagram(tree, label, tree.path(features) if spot else (), levels)
    steppers = h.span["steppers"](buttons, role="group", aria_label="Levels shown")
    return panel(f"{shown} of its {count(tree.depth, 'level')}", drawn, steppers, "diagram")


def ballots(shape: Shape, votes: Poll) -> Markup:
    """One mark for each tree. A tree whose bag lacks the point is underlined."""
    across = variables(across=10 if len(votes.says) <= 50 else 20)

    def group(label: int, name: str) -> Markup:
        unseen = votes.unseen[votes.says == label].tolist()
        marks = BALLOT * unseen.count(False), UNSEEN_BALLOT * unseen.count(True)
        total = h.p["answer", LOOKS[label]](mark(label), f"{name}: {len(unseen)}")
        return total + h.div["ballots", LOOKS[label]](marks, style=across)

    key = aside("Underlined: its bag lacks this point.") if votes.unseen.any() else None
    groups = (group(*each) for each in enumerate(shape.classes))
    return panel("Each tree's vote", h.div["poll"](groups, key))


def heap(shape: Shape, votes: Poll) -> Markup:
    """A histogram on its side, level with the map's y axis."""
    counts, _ = np.histogram(shape.up.share(votes.says), BINS, (0, 1))
    bars = (h.i(style=f"width:{each / len(votes.says):.1%}") for each in counts[::-1])
    level = shape.up.share(votes.mean[0])
    mean = h.b(f"mean {signed(votes.mean[0])}", style=f"bottom:{level:.1%}")
    return panel("Each tree's answer", h.div["heap"](bars, mean))


def wobble_panel(shape: Shape, fits: Sequence[Fit], wobbles: Sequence[Wobble]) -> Markup:
    """Each model's test error on every sample, and how much its answers change."""
    if not wobbles:
        return EMPTY
    worst = max(wobble.errors.max() for wobble in wobbles)
    top = math.ceil(2 * worst) / 2 or 0.5
    changes, strips = EMPTY, EMPTY
    for found, wobble in zip(fits, wobbles, strict=True):
        name = h.span[look(found)](found.model.name)
        changes += h.p["spread"](name, h.b(amount(wobble.change, shape)))
        meter = h.i(style=f"width:{min(wobble.change / top, 1):.1%}")
        changes += h.div["meter", look(found)](meter)
        ticks = (h.i(style=f"left:{error / top:.1%}") for error in wobble.errors)
        strips += h.p["spread"](name, h.span(f"mean {amount(wobble.errors.mean(), shape)}"))
        strips += h.div["strip", look(found)](ticks)
    samples = len(wobbles[0].errors)
    title = h.p["caption later"](f"{measure(shape).capitalize()}, {samples} samples")
    ends = h.p["spread note"](h.span(0), h.span(f"{top:.0%}" if shape.classes else f"{top:g}"))
    caption = "Answers that flip" if shape.classes else "Answers move by"
    return panel(caption, (changes, title, strips, ends), kind="wobble")


def points_table(source: Source) -> Markup:
    shape, points = source.shape, training_points(source)
    labels = (shape.classes[each] if shape.classes else signed(each) for each in points.y)
    rows = (row(label, *map(signed, x)) for label, x in zip(labels, points.X, strict=True))
    return table(["Label", *(each.name for each in shape.features)], rows)


def error_table(shape: Shape, fits: Sequence[Fit], points: int) -> Markup:
    rows = []
    for found in fits:
        name = cell(found.model.name, kind=look(found), heads="row")
        train, test = amount(found.errors.train, shape), amount(found.errors.test, shape)
        rows.append(row(name, train, _oob(found, shape, points), h.b(test)))
    heading = "Error" if shape.classes else "Typical miss (RMSE)"
    return table([heading, "Train", "Out-of-bag (OOB)", "Test"], rows, "data errors")


def _oob(found: Fit, shape: Shape, points: int) -> Markup:
    errors = found.errors
    if not found.model.bootstrap:
        return h.span["note"]("no bags, so no point is left out")
    if errors.oob is None:
        return h.span["note"]("every bag holds every point")
    partly = h.span["note"](f"on {errors.oob_points} of {points} points:") + " "
    return partly * (errors.oob_points < points) + h.span["unseen"](amount(errors.oob, shape))
