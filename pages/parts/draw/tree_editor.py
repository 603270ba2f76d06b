"""Growing a tree by hand: pick a leaf, and drag a draft of its split across or up.

The editor sends `draft`, a split as labs/hand_tree.py spells it. The page makes the split, with a
button that has `MAKES_SPLIT`. Its script.js exports `painted` of web/tree_editor.js.
"""

from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from labs.applicants import FEATURES
from labs.hand_tree import HandTree, Node, Split, spell
from pages.parts.draw import hand_tree
from pages.parts.draw.chips import ANSWERS, answer
from pages.parts.draw.formula import slot
from pages.parts.draw.hand_tree import Box, Pair
from pages.parts.draw.markup import Markup, h, join, packed, picture, sets, variables
from pages.parts.draw.plot import Axis, Plot
from pages.parts.draw.trees import quoted
from pages.parts.draw.words import count

MAKES_SPLIT = {"data_makes_split": "1"}  # Enter on a grip presses it
WAYS = ("horizontal", "vertical")


def first_draft(tree: HandTree, leaf: Node, features: Pair) -> Split:
    """Down the middle of an open leaf, across and up by turns."""
    by_turns = features[::-1] if leaf.depth % 2 else features
    choices = tree.choices(leaf.index, by_turns[0]) or tree.choices(leaf.index, by_turns[1])
    return choices[len(choices) // 2]


def _describe(tree: HandTree, split: Split, sides: tuple[Node, Node]) -> str:
    left, right = sides
    before = len(tree.node(split.node).wrong)
    after = len(left.wrong) + len(right.wrong)
    change = f"only {after}" if after < before else f"still {after}"
    return (
        f"{quoted(split)} would send {len(left.rows)} left (yes) and {len(right.rows)} right (no). "
        f"Without this split, {before} of them are predicted wrongly. With it, {change}."
    )


def draft_sentence(tree: HandTree, draft: Split) -> Markup:
    """It follows the drag."""
    return slot("draft-sentence", join(_describe(tree, draft, tree.sides(draft))))


@cache
def _halves(left: int, right: int) -> Markup:
    return join((h.i["region", ANSWERS[label]]() for label in (left, right)), h.i["fence"]())


def _state(tree: HandTree, box: Box, split: Split) -> dict[str, Any]:
    left, right = sides = tree.sides(split)
    at, way = round(box.share(split), 4), WAYS[box.features.index(split.feature)]
    return {
        "draft": spell([split]),
        "at": at,
        "threshold": f"{split.threshold:g}",
        "sides": [side.rows for side in sides],
        "wrong": left.wrong + right.wrong,
        "slots": {
            "draft-map": h.span[way](_halves(left.label, right.label), style=f"--at:{at}"),
            "draft-question": hand_tree.asks(split.feature, split.threshold),
            "draft-left": answer(left.label),
            "draft-right": answer(right.label),
            "draft-sentence": join(_describe(tree, split, sides)),
        },
    }


@lru_cache(maxsize=640)  # one for each phone of a full hall
def _states(tree: HandTree, leaf: int, box: Box) -> tuple[list[list[dict[str, Any]]], Markup]:
    """All that a drag in this leaf can show, across and up; and the same for the script."""
    states = [[_state(tree, box, each) for each in tree.choices(leaf, way)] for way in box.features]
    return states, packed(states)


def _grip(way: int, feature: int, states: list[dict[str, Any]], chosen: int | None) -> Markup:
    place = len(states) // 2 if chosen is None else chosen
    return h.b["grip", chosen is not None and "active"](
        states[place]["threshold"],
        style=variables(at=states[place]["at"]),
        data_way=way,
        translate="no",
        tabindex=0,
        role="slider",
        aria_label=f"Threshold for {FEATURES[feature].short}. Enter makes the split",
        aria_orientation=WAYS[way],
        aria_valuemin=0,
        aria_valuemax=len(states) - 1,
        aria_valuenow=place,
        aria_valuetext=states[place]["threshold"],
    )


def _faces(drafted: HandTree, draft: Split, picks: dict[int, dict[str, str]]) -> dict[int, Markup]:
    """The draft's three nodes, and a button for each other leaf that can be split."""
    parent = drafted.node(draft.node)
    asked = hand_tree.node_face(drafted, parent)
    faces = {parent.index: h.span["face drafted"](asked, data_slot="draft-question")}
    for name, index in (("draft-left", parent.left), ("draft-right", parent.right)):
        face = hand_tree.node_face(drafted, drafted.node(index), data_slot=name)
        faces[index] = h.span["face drafted side"](face)
    for index, pick in picks.items():
        leaf = drafted.node(index)
        name = f"Pick the leaf of {hand_tree.holds(drafted, leaf)}"
        faces[index] = h.button["face"](hand_tree.node_face(drafted, leaf), aria_label=name, **pick)
    return faces


def _zoomed(tree: HandTree, leaf: int, features: Pair) -> Box:
    """A whole map for one leaf's rows."""

    def axis(feature: int) -> Axis:
        values = tree.values(leaf, feature)
        room = 0.06 * (values[-1] - values[0])
        return Axis.around(FEATURES[feature].name, [values[0] - room, values[-1] + room])

    return Box(features, zoom=Plot(*map(axis, features)))


def _leaf_points(drafted: HandTree, leaf: int, box: Box) -> Markup:
    """A point for every row, as the script counts them, but only the leaf's are in sight."""
    plot, places = box.plot, list(map(tuple, drafted.X[:, box.features].tolist()))
    rows, wrong = drafted.node(leaf).rows, drafted.wrong
    stacked = Counter(places[row] for row in rows)
    points = (
        h.i["at point", ANSWERS[label], row in wrong and "missed"](
            style=plot.place(*places[row]), hidden=row not in rows
        )
        for row, label in enumerate(drafted.y.tolist())
    )
    times = (plot.mark("after", *at, f"×{many}") for at, many in stacked.items() if many > 1)
    return h.span["points"](points, times)


def editor(
    tree: HandTree, draft: Split, features: Pair, offers: Mapping[int, Pair] | None = None
) -> Markup:
    """`features` are the two that the draft's leaf may be split by.

    With `offers`, each leaf that may be split has its own two, so the map shows the draft's alone.
    """
    drafted = tree.after(draft)
    if offers:
        box = _zoomed(tree, draft.node, features)
        points = _leaf_points(drafted, draft.node, box)
    else:
        box = hand_tree.boxes(tree, features)[draft.node]
        points = hand_tree.points(tree, features, drafted.wrong)
    pairs = offers or {leaf.index: features for leaf in tree.open_leaves}
    (states, data), way = _states(tree, draft.node, box), features.index(draft.feature)
    place = tree.choices(draft.node, draft.feature).index(draft)
    picks = {
        leaf: sets(draft=spell([first_draft(tree, tree.node(leaf), pair)]))
        for leaf, pair in pairs.items()
        if leaf != draft.node
    }
    grips = (
        _grip(each, feature, states[each], place if each == way else None)
        for each, feature in enumerate(features)
        if states[each]
    )
    halves = states[way][place]["slots"]["draft-map"]
    draft_map = h.span["draft"](halves, data_slot="draft-map", style=box.style)
    over = draft_map, h.i["chosen"](style=box.style), points, h.span(grips)
    if offers:
        drawn_map = box.plot.frame(over, kind="tree-map")
    else:
        drawn_map = hand_tree.tree_map(tree, features, over, leaves=picks)
    drawn_diagram = hand_tree.tree_diagram(drafted, _faces(drafted, draft, picks))
    told = hand_tree.rows_told(drafted, features)
    both = hand_tree.map_and_diagram(drawn_map, drawn_diagram, told)
    alt = f"A map and a diagram of a tree with {count(len(tree.splits), 'split')}, and a draft"
    return picture(both, alt=alt, script=True, data=data)
