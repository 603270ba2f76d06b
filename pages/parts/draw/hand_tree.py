"""A tree of applicants from labs/hand_tree.py, as a map of two features and as a diagram."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

from labs.applicants import FEATURES
from labs.hand_tree import HandTree, Node, Split
from pages.parts.draw.chips import ANSWERS, LABELS, OUTCOMES, answer, mark
from pages.parts.draw.markup import Attributes, Child, Markup, h, join, variables
from pages.parts.draw.plot import Axis, Plot
from pages.parts.draw.table import spoken_table
from pages.parts.draw.trees import diagram

Pair = tuple[int, int]  # the feature that runs across, and the one that runs up
ROOMY_LEAVES = 4  # a diagram with more has no room to write its predictions out
LARGE_LEAVES = 6  # and one with this many has no room for its questions on a projector
KEY = h.p["key"](LABELS, " ", h.i["mark ring"](), "predicted wrongly")
NEWCOMER = "★"


@cache
def plot_of(features: Pair) -> Plot:
    def axis(column: int) -> Axis:
        feature = FEATURES[column]
        ticks = Axis.around(feature.name, [feature.low, feature.high]).labels()
        return Axis(feature.name, feature.low, feature.high, ticks=tuple(ticks))

    return Plot(*map(axis, features))


@dataclass(frozen=True)
class Box:
    """A node's part of the map. Its edges are shares of the map's sides."""

    features: Pair
    left: float = 0.0
    right: float = 1.0
    bottom: float = 0.0
    top: float = 1.0
    zoom: Plot | None = None  # the map's axes, if they are not the usual ones

    @property
    def plot(self) -> Plot:
        return self.zoom or plot_of(self.features)

    @property
    def style(self) -> str:
        return variables(left=self.left, right=self.right, bottom=self.bottom, top=self.top)

    def share(self, split: Split) -> float:
        axis = (self.plot.x, self.plot.y)[self.features.index(split.feature)]
        return axis.share(split.threshold)

    def divided(self, split: Split) -> tuple["Box", "Box", "Box"]:
        """The side that answers yes, the side that answers no, and the line between them."""
        at = self.share(split)
        across, up = (self.left, self.right), (self.bottom, self.top)
        if split.feature == self.features[0]:
            edges = (self.left, at, *up), (at, self.right, *up), (at, at, *up)
        else:
            edges = (*across, self.bottom, at), (*across, at, self.top), (*across, at, at)
        yes, no, line = (Box(self.features, *each, self.zoom) for each in edges)
        return yes, no, line


def boxes(tree: HandTree, features: Pair) -> list[Box]:
    """One for each node. The tree must ask only about these two features."""
    found = [Box(features)]
    for split in tree.splits:
        found += found[split.node].divided(split)[:2]
    return found


def points(tree: HandTree, features: Pair, wrong: Collection[int]) -> Markup:
    """The tree's own rows, with a ring around the `wrong` ones."""
    plot, places = plot_of(features), tree.X[:, features].tolist()
    return h.span["points"](
        h.i["at point", ANSWERS[label], row in wrong and "missed"](style=plot.place(*places[row]))
        for row, label in enumerate(tree.y.tolist())
    )


def rows_told(tree: HandTree, features: Pair) -> Markup:
    """The map's points, as a table."""
    head = ["Applicant", *(FEATURES[each].name for each in features), "Label", "Prediction"]
    columns = *tree.X[:, features].T.tolist(), tree.y.tolist(), tree.predict(tree.X).tolist()
    rows = (
        (number, f"{across:g}", f"{up:g}", OUTCOMES[label], OUTCOMES[said])
        for number, (across, up, label, said) in enumerate(zip(*columns, strict=True), 1)
    )
    return spoken_table("The training rows on the map", head, rows)


def tree_map(
    tree: HandTree, features: Pair, *over: Child, leaves: Mapping[int, Attributes] | None = None
) -> Markup:
    """Each leaf in the colour of its prediction, and each split as a line."""
    where, more = boxes(tree, features), leaves or {}
    regions = (
        h.i["region", ANSWERS[at.label]](style=where[at.index].style, **more.get(at.index, {}))
        for at in tree.leaves
    )
    lines = (h.i["fence"](style=where[split.node].divided(split)[2].style) for split in tree.splits)
    return plot_of(features).frame(h.span(regions), h.span(lines), *over, kind="tree-map")


@lru_cache(maxsize=4096)
def asks(feature: int, threshold: float) -> Markup:
    return join(h.span(FEATURES[feature].short), " ", h.span(f"≤ {threshold:g}?"))


@cache
def _held(row: int, label: int) -> Markup:
    return mark(label, data_moves=f"held-{row}")


def holds(tree: HandTree, leaf: Node) -> str:
    repaid = tree.y[list(leaf.rows)].sum()
    return f"{repaid} repaid and {len(leaf.rows) - repaid} not"


def node_face(tree: HandTree, node: Node, **on_prediction: object) -> Markup:
    """A question, or a leaf's rows over its prediction."""
    if not node.is_leaf:
        return asks(node.feature, node.threshold)
    marks = (_held(row, int(tree.y[row])) for row in node.rows)
    held = h.span["held"](marks, role="img", aria_label=holds(tree, node))
    return held + h.span["predicts"](answer(node.label), **on_prediction)


def tree_diagram(
    tree: HandTree,
    faces: Mapping[int, Markup] | None = None,
    path: Collection[int] = (),
    newcomer: int = 0,
) -> Markup:
    """It shrinks to fit its box. `faces` replace what some nodes show. Each new `newcomer` walks `path`."""

    def label(node: Node) -> Child:
        face = (faces or {}).get(node.index) or h.span["face"](node_face(tree, node))
        if node.index not in path:
            return face
        way = " ".join(f"node-{each}" for each in path)
        walker = h.b["newcomer"](NEWCOMER, data_moves=f"newcomer-{newcomer}", data_from=way)
        return face, h.i["stop"](node.is_leaf and walker, data_spot=f"node-{node.index}")

    leaves = len(tree.leaves)
    dense, large = leaves > ROOMY_LEAVES and "dense", leaves >= LARGE_LEAVES and "large"
    box = h.div["tree-diagram", dense, large]
    return box(diagram(tree, label, path), style=variables(leaves=leaves, depth=tree.depth))


def map_and_diagram(drawn_map: Markup, drawn_diagram: Markup, told: Markup) -> Markup:
    return h.div["hand-tree"](drawn_map, drawn_diagram, KEY, told)
