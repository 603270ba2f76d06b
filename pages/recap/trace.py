"""A newcomer to send down a tree by hand. Each seed gives another tree and another newcomer."""

from functools import lru_cache

from labs import hand_tree, overfitting
from labs.applicants import FEATURES
from labs.hand_tree import Node
from pages.parts.draw.markup import Markup
from pages.parts.draw.trees import asks, diagram, quoted
from pages.parts.lesson.checks import Check
from pages.parts.lesson.settings import MAX_SEED
from pages.recap.questions import ASKED, TRACE

SPLITS = 4


@lru_cache(maxsize=64)
def pose(seed: int) -> tuple[Markup, Check]:
    training, test = overfitting.draw_rows(MAX_SEED + 1 + seed)  # rows that `tree` never shows
    full = hand_tree.finish(hand_tree.grow(training.X, training.y))
    tree = hand_tree.grow(training.X, training.y, full.splits[:SPLITS])
    x = max(test.X[:5], key=lambda each: len(tree.path(each)))
    path, way_to = tree.path(x), {leaf: tree.path(tree.X[leaf.rows[0]]) for leaf in tree.leaves}
    from_the_left = enumerate(sorted(way_to, key=way_to.__getitem__))
    names = {leaf: f"Leaf {'ABCDE'[at]}" for at, leaf in from_the_left}

    def turn(leaf: Node) -> str:
        """Where the way to that leaf parts from the newcomer's."""
        fork = tree.node(max(set(path) & set(way_to[leaf])))
        way = "yes, and goes left" if fork.left in path else "no, and goes right"
        return f"At {quoted(fork)} the newcomer answers {way}."

    reached = tree.node(path[-1])
    facts = (f"{each.short} {each.show(value)}" for each, value in zip(FEATURES, x, strict=False))
    check = Check(
        TRACE,
        ASKED[TRACE],
        f"A newcomer has {' and '.join(facts)}. Which leaf do they reach?",
        names[reached],
        "A yes goes left and a no goes right, from the top down.",
        {name: turn(leaf) for leaf, name in names.items() if leaf is not reached},
        shuffled=False,
    )
    return diagram(tree, lambda node: names.get(node) or asks(node)), check
