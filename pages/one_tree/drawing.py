"""The applicants as switches, and the newcomer's way down the tree before and the tree after."""

from functools import cache

from labs.applicants import ROWS, X
from labs.forest import Node
from labs.one_tree import Grown, relabelled
from pages.parts.draw.chips import KEY, OUTCOMES, answer, chip, newcomer_chip
from pages.parts.draw.markup import Child, Markup, h, sets
from pages.parts.draw.trees import applicant_label, diagram

SORTING_SECONDS = 0.4  # the newcomer sets out once the applicants have found their leaves


@cache
def switches(flipped: int | None) -> Markup:
    buttons = []
    for row, label in enumerate(relabelled(flipped)):
        on, name = row == flipped, f"Flip applicant {row + 1}, now {OUTCOMES[label]}"
        flip = sets(relabel=0 if on else row + 1)
        buttons.append(h.button(chip(row, label), aria_pressed=on, aria_label=name, **flip))
    return h.div["switches"](h.b("Flip a label"), h.span(buttons), KEY)


def _tree(grown: Grown, side: str, caption: str, flipped: int | None) -> Markup:
    leaves = grown.tree.apply(X).tolist()
    # Under a new name it sets out from the top again.
    newcomer = newcomer_chip(
        data_moves=f"{side}-newcomer-{flipped}-{grown.path[-1]}",
        data_from=" ".join(f"{side}-node-{index}" for index in grown.path[:-1]),
        data_wait=SORTING_SECONDS,
    )

    def label(node: Node) -> Child:
        if not node.is_leaf:
            return h.span(applicant_label(node), data_spot=f"{side}-node-{node.index}")
        rows = (row for row in ROWS if leaves[row] == node.index)
        held = (chip(row, grown.labels[row], data_moves=f"{side}-{row}") for row in rows)
        return h.span["chips"](held, node.index == grown.path[-1] and newcomer)

    says = h.p["verdict"]("For ", newcomer_chip(), " it predicts ", answer(grown.says_repaid))
    return h.section(h.p["caption"](caption), diagram(grown.tree, label, grown.path), says)


def both_trees(before: Grown, after: Grown, flipped: int | None) -> Markup:
    caption = "Nothing flipped yet" if flipped is None else f"After flipping #{flipped + 1}"
    trees = _tree(before, "before", "Before", flipped), _tree(after, "after", caption, flipped)
    return h.div["both"](trees)
