"""Trees stacked by their first question, and one tree opened up."""

import math
from functools import cache

from labs.applicants import FEATURES
from labs.features import Census, Contest, by_tie
from labs.forest import Node, Tree
from pages.parts.draw.chips import bag_rows, chips
from pages.parts.draw.markup import Child, Markup, h, join, sets, variables
from pages.parts.draw.table import row, table
from pages.parts.draw.trees import applicant_label, diagram
from pages.parts.lesson.steps import aside

NAMES = [*(feature.short for feature in FEATURES), "no split"]
RULES = {  # what each step adds, and what that makes
    "copies": ("many trees", "copies"),
    "bagging": ("a bag each", "bagging"),
    "forest": ("random features", "a random forest"),
}
_LEGEND = h.span["note legend"](
    h.span(h.i["tile"](), " won alone"),
    h.span(h.i["tile tie"](), " won a tie"),
    h.span(h.i["expected"](), " expected count"),
)


@cache
def _tile(by_tie: bool, number: int) -> Markup:
    tile, opens = h.button["tile", by_tie and "tie"], sets(tree=number, node=1)
    return tile(tabindex=-1, title=f"Tree {number}", data_moves=f"tree-{number}", **opens)


@cache
def _recipe(step: str) -> Markup:
    """The rules so far, and what they make."""
    reached = list(RULES).index(step)
    rules = (
        h.span["rule", place > reached and "to-come"](rule if place <= reached else "?")
        for place, (rule, _) in enumerate(RULES.values())
    )
    return h.p["recipe"](join(*rules, between=" + "), " ", h.b(f"= {RULES[step][1]}"))


def stacks(census: Census, shares: list[float], step: str) -> Markup:
    trees = len(census.first)
    deep = 2 if trees <= 60 else 3 if trees <= 120 else 4
    wide = math.ceil(trees / deep)
    tied = by_tie(census)

    def stack(first: int) -> Markup:
        own = [tree for tree in range(trees) if census.first[tree] == first]
        members = sorted((tied[tree], tree + 1) for tree in own)
        expected = h.i["expected"](style=f"left:{shares[first] * trees / deep / wide:.1%}")
        return h.div["stack"](
            h.p(h.b(NAMES[first]), h.span["note"](f"expected {shares[first]:.1%}")),
            h.b["tally"](len(members)),
            h.div["tiles"]((_tile(*member) for member in members), expected),
        )

    return h.div["stacks", step](
        _recipe(step),
        h.p["spread"](h.span["caption"](f"First question of {trees} trees"), _LEGEND),
        map(stack, range(len(NAMES))),
        aside("“No split”: all of that tree’s rows have the same label."),
        style=variables(deep=deep, wide=wide),
    )


def _entrant(contest: Contest, column: int) -> Markup:
    if column == contest.node.feature:
        fate = "won a tie" if len(contest.winners) > 1 else "won"
    elif column in contest.node.offered:
        fate = "lost the tie" if column in contest.winners else "lost"
    else:
        fate = "hidden"
    score = contest.scores[column]
    shown = f"{score:.3f}" if score < math.inf else "no split"
    return row(NAMES[column], shown, fate, kind=fate.split()[0])


def _scores(contest: Contest) -> Markup:
    entrants = (_entrant(contest, column) for column in range(len(FEATURES)))
    scores = table(["Feature", "Split score", "Result"], entrants)
    caption = h.p["caption"]("At “", applicant_label(contest.node), "”")
    return caption + chips(bag_rows(contest.counts)) + scores


def opened(tree: Tree, number: int, trees: int, contests: list[Contest], chosen: int) -> Markup:
    """Tree `number` of `trees`, with the scores at its question number `chosen`."""
    places = {contest.node.index: place for place, contest in enumerate(contests, 1)}

    def label(node: Node) -> Child:
        if node.is_leaf:
            return applicant_label(node)
        place = places[node.index]
        return h.button(applicant_label(node), aria_pressed=place == chosen, **sets(node=place))

    back = h.button("←", aria_label="Previous tree", **sets(tree=(number - 2) % trees + 1, node=1))
    onward = h.button("→", aria_label="Next tree", **sets(tree=number % trees + 1, node=1))
    bag = h.span["bag"](chips(bag_rows(tree.bag.tolist())))
    side = _scores(contests[chosen - 1]) if contests else h.p("One label only: nothing to ask.")
    return h.div["opened"](
        h.div["bar"](h.b(f"Tree {number}"), bag, h.span["turn"](back, " ", onward)),
        diagram(tree, label),
        h.section(side, aside("Click a question to see what it was offered.")),
        style=variables(leaves=len(contests) + 1),
    )
