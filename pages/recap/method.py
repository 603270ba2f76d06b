"""The first step: a small forest is built, asked and tested, one part at a time."""

from functools import lru_cache

from labs import oob
from labs.applicants import FEATURES, NEWCOMER, ROWS
from labs.method import Member, small_forest
from labs.oob import Walkthrough
from pages.parts.draw.chips import numbered
from pages.parts.draw.markup import Markup, join
from pages.parts.draw.picture import picture
from pages.parts.draw.words import count, listed
from pages.parts.lesson.controls import button, control
from pages.parts.lesson.steps import Scene
from pages.recap import drawing
from pages.recap.settings import STAGES, Settings

TREES = 5  # odd, so that the vote cannot tie
ONWARD = {
    "rows": "Draw the bags",
    "bags": "Grow the trees",
    "trees": "Ask about a newcomer",
    "vote": "Test the forest",
    "test": "Start again",
}


def scene(settings: Settings) -> Scene:
    onward = button(ONWARD[settings.stage], _next_stage, "primary onward-stage")
    return Scene(*_shown(settings.stage, settings.seed), controls=[onward, control("stage")])


def _next_stage(now: Settings) -> dict[str, str]:
    order = list(STAGES)
    return {"stage": order[(order.index(now.stage) + 1) % len(order)]}


@lru_cache(maxsize=128)
def _shown(stage: str, seed: int) -> tuple[Markup, Markup]:
    members, tested = small_forest(TREES, NEWCOMER, seed), oob.walk_through(TREES, seed)
    sentence = describe(stage, members, tested)
    return picture(drawing.draw(stage, members, tested), alt=sentence), join(sentence)


def describe(stage: str, members: list[Member], tested: Walkthrough) -> str:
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
            facts = listed(
                f"{each.short} {each.show(value)}"
                for each, value in zip(FEATURES, NEWCOMER, strict=True)
            )
            return (
                f"A newcomer with {facts} goes down every tree. The vote is {yes} for “repaid” and "
                f"{TREES - yes} for “not repaid”."
            )
    return _describe_test(tested)


def _describe_test(tested: Walkthrough) -> str:
    tied = [verdict.row for verdict in tested.verdicts if verdict.tied]
    ties = f" A tie ({numbered(tied)}) counts as “not repaid”." if tied else ""
    return (
        f"Only trees that never saw an applicant vote on them. That judges "
        f"{count(len(tested.scored), 'applicant')} and gets {len(tested.wrong)} wrong.{ties} "
        "A real forest has hundreds of trees, so every row gets many votes."
    )
