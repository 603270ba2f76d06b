"""Trees on screen: a diagram with its questions written out, and a thumbnail of its shape."""

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Protocol, TypeVar

from labs import hand_tree
from labs.applicants import FEATURES
from labs.forest import Node
from pages.parts.draw.chips import ANSWERS, answer
from pages.parts.draw.markup import Child, Markup, h
from pages.parts.draw.table import scrolling

N = TypeVar("N", Node, hand_tree.Node, covariant=True)
End = tuple[int, str, bool]  # of a thumbnail: its level, its class, and whether it is off the path
Link = tuple[float, int, float, bool]  # where it starts, its level, where it ends, and if it is lit


class Drawable(Protocol[N]):
    """One of a forest's trees, or one grown by hand. Its root is node 0."""

    def node(self, index: int) -> N: ...


def diagram(
    tree: Drawable[N], label: Callable[[N], Child], path: Collection[int] = (), depth: int = 99
) -> Markup:
    """Nodes and links, with `path` lit. `label` gives what stands in each node.

    Nodes `depth` levels down that still have children are marked as going on.
    """

    def branch(index: int, level: int, reply: str) -> Markup:
        node, below = tree.node(index), None
        if not node.is_leaf and level < depth:
            below = h.ul(branch(node.left, level + 1, "yes"), branch(node.right, level + 1, "no"))
        kind = "leaf" if node.is_leaf else "question" if below else "question goes-on"
        edge = reply and h.span["reply"](reply)
        lit = index in path and h.span["spoken"]("on the path: ")
        return h.li[lit and "lit"](lit, edge, h.div["node", kind](label(node)), below)

    return scrolling("Tree diagram", h.ul["tree"](branch(0, 0, "")))


def question(column: int, threshold: float) -> str:
    """A question about an applicant."""
    return f"{FEATURES[column].short} ≤ {threshold:g}"


def asks(split: Node | hand_tree.Node | hand_tree.Split) -> str:
    return f"{question(split.feature, split.threshold)}?"


def quoted(split: Node | hand_tree.Node | hand_tree.Split) -> str:
    return f"“{asks(split)}”"


def applicant_label(node: Node) -> Child:
    """The plain label for a tree that grew on the applicants."""
    return answer(int(node.value.argmax())) if node.is_leaf else asks(node)


def answer_class(leaf: Node) -> str:
    return ANSWERS[leaf.value.argmax()]


def thumbnail(
    tree: Drawable[N],
    leaf_class: Callable[[N], str],
    path: Collection[int] = (),
    depth: int = 4,
    trail: str = "",
) -> Markup:
    """The top of the tree without words. `leaf_class` gives an end's CSS class, such as "yes".

    With a `trail`, the path's nodes are spots for web/motion.js: `trail-0` at the top, and so on down.
    """
    ends: list[End] = []
    links: list[Link] = []

    def place(node: N, level: int) -> float:
        if node.is_leaf or level == depth:
            ends.append((level, leaf_class(node), bool(path) and node.index not in path))
            return len(ends) - 0.5
        children = {child: place(tree.node(child), level + 1) for child in (node.left, node.right)}
        middle = sum(children.values()) / 2
        links.extend((middle, level, at, child in path) for child, at in children.items())
        return middle

    return _shape(place(tree.node(0), 0), tuple(ends), tuple(links), trail)


@lru_cache(maxsize=2048)  # small trees have few shapes
def _shape(top: float, ends: tuple[End, ...], links: tuple[Link, ...], trail: str) -> Markup:
    across, down = 100 / len(ends), 50 / max(2, *(level for level, _, _ in ends))
    size = min(7.0, 0.45 * across)

    def point(at: float, level: int, back: float = 0) -> tuple[str, str]:
        return f"{at * across - back:.1f}", f"{6 + level * down - back:.1f}"

    branches = (
        h.path[lit and "lit"](d="M{} {}L{} {}".format(*point(start, level), *point(end, level + 1)))
        for start, level, end, lit in links
    )
    leaves, spots, side = [], [], f"{2 * size:.1f}"
    for number, (level, kind, unlit) in enumerate(ends):
        x, y = point(number + 0.5, level, back=size)
        leaves.append(h.rect[kind, unlit and "unlit"](x=x, y=y, width=side, height=side))
    passed = [(0, top), *sorted((level + 1, end) for _, level, end, lit in links if lit)]
    for level, at in passed if trail else ():
        x, y = point(at, level)
        spots.append(h.circle(cx=x, cy=y, r=1, data_spot=f"{trail}-{level}"))
    return h.svg["thumbnail"](spots, branches, leaves, viewBox="0 -2 100 67", aria_hidden=True)
