"""Five small trees answer for the new applicant, and their answers gather into a vote."""

from functools import lru_cache

from labs.applicants import NEWCOMER
from labs.method import Member, small_forest, yes_votes
from pages.parts.draw.chips import OUTCOMES, answer, mark, newcomer_chip
from pages.parts.draw.markup import Markup, h, join
from pages.parts.draw.trees import answer_class, asks, thumbnail

TREES, MANY_TREES = 5, 501  # odd, so that no vote ties


def _member(number: int, member: Member) -> Markup:
    root = member.tree.root
    return h.li["member"](
        h.span["note"]("no question" if root.is_leaf else asks(root)),
        thumbnail(member.tree, answer_class, member.path),
        h.span["vote"](answer(member.says_repaid), data_spot=f"tree-{number}"),
    )


def _ballot(number: int, member: Member, seed: int) -> Markup:
    way = {"data_moves": f"vote-{seed}-{number}", "data_from": f"tree-{number}"}
    return mark(member.says_repaid, **way, data_wait=number / 10)


@lru_cache(maxsize=32)
def five_trees(seed: int) -> Markup:
    members = list(enumerate(small_forest(TREES, NEWCOMER, seed)))
    yes = sum(member.says_repaid for _, member in members)
    in_piles = sorted(members, key=lambda each: each[1].says_repaid)
    ballots = h.span(_ballot(*each, seed) for each in in_piles)
    return join(
        h.p(h.b("Five trees vote on "), newcomer_chip()),
        h.p["spread note heads"](h.span("First question"), h.span("Vote")),
        h.ul(_member(*each) for each in members),
        h.p["forest"](ballots, h.span("Forest: ", answer(2 * yes > TREES))),
    )


@lru_cache(maxsize=32)
def describe(seed: int) -> str:
    def result(trees: int) -> str:
        yes = yes_votes(trees, NEWCOMER, seed)
        no = trees - yes
        return f"“{OUTCOMES[yes > no]}” by {max(yes, no)} to {min(yes, no)}"

    return (
        f"On the new applicant, these {TREES} trees vote {result(TREES)}. A forest of "
        f"{MANY_TREES} trees votes {result(MANY_TREES)}."
    )
