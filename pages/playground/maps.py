"""The playground's maps, and the gallery of a forest's members."""

from labs.playground.models import Fit
from labs.playground.points import SIDE, Source, training_points
from labs.playground.redraws import Wobble
from labs.playground.shapes import Shape, Span
from labs.playground.votes import Poll, Spot
from pages.parts.draw.markup import EMPTY, Child, Markup, h, sets
from pages.parts.draw.words import count, spelled
from pages.parts.lesson.steps import aside
from pages.playground import layers
from pages.playground.actions import browse, offer
from pages.playground.layers import look, mark
from pages.playground.settings import GALLERY


def panel(caption: Child, content: Child, buttons: Child = None, kind: str = "") -> Markup:
    return h.div["panel", kind](h.div["spread"](h.span["caption"](caption), buttons), content)


def pad(does: str, **to: str) -> Markup:
    """What takes a map's clicks. Arrow keys move a cursor on it, as on a colour picker."""
    values = {"aria_valuemin": 0, "aria_valuemax": SIDE, "aria_valuenow": SIDE // 2}
    how = f"{does}: move with the arrow keys, then Enter"
    return h.div["pad"](h.i["cursor"](), tabindex=0, role="slider", aria_label=how, **values, **to)


def _axis(span: Span, side: str) -> Markup:
    low, high = (h.span(spelled(end, "g")) for end in (span.low, span.high))
    return h.p["axis", side, "note"](low, span.name, high)


def _framed(shape: Shape, *content: Child) -> Markup:
    up, across = _axis(shape.up, "up"), _axis(shape.across, "across")
    return h.div["framed"](up, h.div["map"](content), across)


def _name(found: Fit) -> Markup:
    trees = "" if found.recipe.model == "tree" else f", {count(found.recipe.trees, 'tree')}"
    return h.span[look(found)](found.model.name + trees)


def model_map(source: Source, found: Fit, *above: Markup, earlier: Wobble | None = None) -> Markup:
    """A model's surface under the training points, or under its outlines on earlier samples."""
    shape = source.shape
    cells = found.surface.argmax(axis=0) if shape.classes else found.surface[0, 0]
    wash = layers.wash(found.surface, cells) if shape.classes else EMPTY
    marks = layers.dots(training_points(source), shape)
    line = layers.outline(cells, shape, look(found))
    if earlier:
        ghosts = (layers.outline(each, shape, "ghost") for each in earlier.outlines[1:])
        drawn = layers.svg(h.g["behind"](marks), ghosts, line)
    else:
        drawn = layers.svg(line, marks) if shape.classes else layers.svg(marks, line)
    framed = _framed(shape, wash, drawn, above)
    return panel(_name(found), framed, kind="redrawn" if earlier else "")


def member_map(source: Source, found: Fit, member: int, spot: Spot) -> Markup:
    """One tree's regions, and its bag."""
    shape, trees = source.shape, found.recipe.trees
    regions = layers.leaves(found.regions.of_tree(member), shape)
    dots = layers.dots(training_points(source), shape, found.forest.estimators_[member].bag)
    drawn = layers.svg(regions, dots) if shape.classes else layers.svg(dots, regions)
    framed = _framed(shape, drawn, layers.pin(spot, shape), pad("Follow a point down the tree"))
    if found.recipe.model == "tree":
        return panel(_name(found), framed, kind="member")
    arrows = _arrows("tree", 1, member > 0, member + 1 < trees)
    return panel(f"Tree {member + 1} of {trees}", framed, arrows, "member")


def _arrows(noun: str, by: int, before: bool, after: bool) -> Markup:
    return h.span["steppers"](
        offer("‹", before, browse(-by), f"Previous {noun}"),
        offer("›", after, browse(by), f"Next {noun}"),
    )


def gallery(
    shape: Shape, found: Fit, member: int, asked: tuple[Spot, Poll] | None = None
) -> Markup:
    """The page of members that holds this one. Asked about a spot, each shows its answer."""

    def tile(tree: int) -> Markup:
        drawn, tag, said = layers.svg(layers.leaves(found.regions.of_tree(tree), shape)), EMPTY, ""
        if asked:
            drawn += layers.pin(asked[0], shape)
            says = asked[1].says[tree]
            tag = mark(says) if shape.classes else EMPTY
            said = f", which says {shape.classes[says] if shape.classes else f'{says:.2f}'}"
        opens, name = sets(step="tree", member=tree + 1), f"Open tree {tree + 1}{said}"
        return h.button["map"](drawn, h.b(tag, tree + 1), aria_label=name, **opens)

    first = member - member % GALLERY
    shown = range(first, min(first + GALLERY, found.recipe.trees))
    tiles = h.div["gallery"](map(tile, shown)) + aside("Pick a tree to look inside it.")
    arrows = _arrows("page of trees", GALLERY, first > 0, shown.stop < found.recipe.trees)
    return panel("Its trees", tiles, arrows)
