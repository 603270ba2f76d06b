"""A small forest is built, asked and tested, one part at a time."""

from functools import lru_cache

from labs import oob
from labs.applicants import FEATURES, NEWCOMER, ROWS
from labs.method import Member, small_forest
from labs.oob import Walkthrough
from pages.parts.draw.markup import Markup, join, picture
from pages.parts.draw.method import whole_method
from pages.parts.draw.out_of_bag import describe_all
from pages.parts.draw.words import listed

TREES = 5  # odd, so that the vote cannot tie


@lru_cache(maxsize=128)
def at_stage(
    stage: str, seed: int, newcomer: tuple[float, ...] = NEWCOMER
) -> tuple[Markup, Markup]:
    """The picture and the sentence."""
    members, tested = small_forest(TREES, newcomer, seed), oob.walk_through(TREES, seed)
    drawn = picture(whole_method(stage, members, tested), alt="The method, a column for each tree")
    return drawn, join(describe(stage, members, tested, newcomer))


def describe(
    stage: str, members: list[Member], tested: Walkthrough, newcomer: tuple[float, ...]
) -> str:
    match stage:
        case "rows":
            return (
                f"We start with one table: {len(ROWS)} applicants, each with {len(FEATURES)} "
                "features and a label."
            )
        case "bags":
            return (
                f"Each bag takes {len(ROWS)} draws, and a row can come again. These bags leave out "
                f"{(tested.bags == 0).sum() / TREES:.1f} applicants on average."
            )
        case "trees":
            return (
                f"Each tree grows on its own bag. Every split draws {oob.M} of the {len(FEATURES)} "
                "features again. The crossed-out ones were hidden from the first split."
            )
        case "vote":
            yes = sum(member.says_repaid for member in members)
            values = zip(FEATURES, newcomer, strict=True)
            facts = listed(f"{each.short} {each.show(value)}" for each, value in values)
            return (
                f"A newcomer with {facts} goes down every tree. The vote is {yes} for “repaid” and "
                f"{TREES - yes} for “not repaid”."
            )
    return f"Only trees that never saw an applicant vote on them. {describe_all(tested)}"
