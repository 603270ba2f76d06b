"""A newcomer goes down every tree of a small forest, and the trees vote."""

from collections.abc import Iterator
from itertools import pairwise

from labs.applicants import FEATURES
from labs.method import Member, small_forest
from labs.voting import Combined, combine
from pages.parts.draw.chips import ANSWERS, OUTCOMES, answer, mark, newcomer_chip
from pages.parts.draw.markup import Markup, h, join, picture, prose, variables
from pages.parts.draw.plot import SIDE, canvas
from pages.parts.draw.trees import answer_class, thumbnail
from pages.parts.draw.words import count, listed
from pages.parts.lesson.guess import Revealed
from pages.parts.lesson.newcomer import newcomer_controls
from pages.parts.lesson.steps import Scene
from pages.voting.settings import Settings

TREES = 7
FOREST_SAYS = ("Not repaid", "Repaid")
LEG_SECONDS = 0.38  # as in web/motion.js


def run(settings: Settings) -> tuple[list[Member], Combined]:
    members = small_forest(TREES, settings.newcomer, settings.seed)
    return members, combine([member.says_repaid for member in members])


def scene(settings: Settings) -> Scene:
    members, vote = run(settings)
    sentence = describe(members, vote)
    stage = picture(_voting(members, vote, settings.seed), alt=sentence.striptags())
    return Scene(stage, sentence, controls=newcomer_controls())


def describe(members: list[Member], vote: Combined) -> Markup:
    said = f"say **{OUTCOMES[int(vote.by_vote)]}**, so the forest does too."
    losers = [number for number, each in enumerate(members, 1) if each.says_repaid != vote.by_vote]
    if not losers:
        return prose(
            f"All {vote.trees} trees {said} They grew on different bags, yet each puts this "
            "newcomer on the same side."
        )
    who = f"Tree {losers[0]} loses" if len(losers) == 1 else f"Trees {listed(losers)} lose"
    return prose(
        f"{vote.trees - len(losers)} of {vote.trees} trees {said} {who} the vote. Every tree has "
        "one vote, however good or bad it is."
    )


def _turns(member: Member) -> Iterator[str]:
    """What the newcomer met on the way down, each question put as its answer."""
    for index, following in pairwise(member.path):
        node = member.tree.node(index)
        side = "≤" if following == node.left else ">"
        yield f"{FEATURES[node.feature].key} {side}\N{NO-BREAK SPACE}{node.threshold:g}"


def _journey(number: int, member: Member, seed: int) -> str:
    """A new name whenever this tree's path changes, so that only then the newcomer sets out again."""
    return f"{seed}-{number}-{member.path[-1]}"


def _voter(number: int, member: Member, seed: int) -> Markup:
    trail = f"tree{number}"
    way = " ".join(f"{trail}-{level}" for level in range(len(member.path)))
    name = f"newcomer-{_journey(number, member, seed)}"
    walker = newcomer_chip(data_moves=name, data_from=f"newcomer {way}")
    ballot_place = h.span(mark(member.says_repaid), data_spot=f"answer{number}")
    return h.div["voter"](
        h.span["note"](f"Tree {number}"),
        thumbnail(member.tree, answer_class, member.path, trail=trail),
        h.ol(map(h.li, list(_turns(member)) or ["one label in its bag"])),
        h.span["arrived"](walker, ballot_place, answer(member.says_repaid)),
    )


def _ballot(number: int, member: Member, seed: int) -> Markup:
    """It sets out when the newcomer has come down its tree."""
    return h.span["chip", ANSWERS[member.says_repaid]](
        title=f"Tree {number} votes “{OUTCOMES[member.says_repaid]}”",
        data_moves=f"vote-{_journey(number, member, seed)}",
        data_from=f"answer{number}",
        data_wait=f"{LEG_SECONDS * (len(member.path) + 1):.2f}",
    )


def _streams(members: list[Member], seed: int) -> Markup:
    """A line from each tree to its place among the sorted votes, which take the middle half."""
    order = sorted(range(len(members)), key=lambda tree: members[tree].says_repaid)
    width, lines = SIDE / len(members), []
    for tree, member in enumerate(members):
        start = round(width * (tree + 0.5))
        end = round(SIDE / 4 + width / 2 * (order.index(tree) + 0.5))
        curve = f"M{start} 0C{start} {0.7 * SIDE:g} {end} {0.3 * SIDE:g} {end} {SIDE}"
        lines.append(h.path[ANSWERS[member.says_repaid]](d=curve))
    ballots = (_ballot(tree + 1, members[tree], seed) for tree in order)
    return join(h.div["streams"](canvas(lines)), h.p["votes"](ballots))


def _voting(members: list[Member], vote: Combined, seed: int) -> Markup:
    fewer, more = sorted((vote.yes, vote.trees - vote.yes))
    return h.div["ask"](
        h.p["caption"]("Will the newcomer ", newcomer_chip(data_spot="newcomer"), " repay?"),
        h.div["voters"](_voter(number, member, seed) for number, member in enumerate(members, 1)),
        _streams(members, seed),
        h.p["result"]("The forest says ", answer(int(vote.by_vote)), f", by {more} to {fewer}"),
        style=variables(trees=len(members)),
    )


def reveal(settings: Settings) -> Revealed:
    vote = run(settings)[1]
    return [FOREST_SAYS[int(vote.by_vote)]], (
        f"{vote.yes} of the {vote.trees} trees say “repaid”. Each tree looks only at the features on "
        "its own path, and credit and debt are asked about most."
    )


def describe_margin(settings: Settings) -> str:
    vote = run(settings)[1]
    needed = abs(2 * vote.yes - vote.trees) // 2 + 1
    return (
        f"With this seed the forest says “{OUTCOMES[int(vote.by_vote)]}”, and it takes "
        f"{count(needed, 'changed vote')} to turn that. A small forest can turn by luck, so real "
        "forests have hundreds of trees."
    )
