"""The settings, and what the steps show and say for them."""

from dataclasses import dataclass

from labs import oob
from labs.applicants import REPAID, ROWS
from labs.oob import Verdict
from pages.oob import drawing
from pages.parts.draw.chips import OUTCOMES
from pages.parts.draw.markup import join, picture
from pages.parts.draw.out_of_bag import TIE_RULE, describe_all, formula
from pages.parts.draw.words import count
from pages.parts.lesson.controls import control
from pages.parts.lesson.settings import BaseSettings, choice, seed, stops
from pages.parts.lesson.steps import Scene

STEPS = {"unseen": "One applicant", "votes": "Votes", "verdict": "Verdict", "all": "All eight"}
SEEDS = 8  # that show how much of the error is luck


@dataclass(frozen=True)
class Settings(BaseSettings):
    step: str = choice("Step", STEPS, "unseen")
    applicant: int = choice("Applicant", {row + 1: f"#{row + 1}" for row in ROWS}, 2)
    trees: int = stops("Trees", (1, 2, 3, 5, 8, 12, 16, 20, 30, 60, 200, 2000), 20)
    seed: int = seed()


def one_applicant(settings: Settings) -> Scene:
    found, row = oob.walk_through(settings.trees, settings.seed), settings.applicant - 1
    stage = picture(drawing.grid(found, False, row), alt="The eight applicants in each tree’s bag")
    sentence = describe_votes(found.verdicts[row], settings.trees)
    return Scene(stage, join(sentence), controls=[control("applicant"), control("trees")])


def all_eight(settings: Settings) -> Scene:
    """A tap on a row leads to the view `verdict`, which tells of that applicant."""
    found = oob.walk_through(settings.trees, settings.seed)
    row = settings.applicant - 1 if settings.step == "verdict" else None
    stage = picture(drawing.grid(found, True, row), alt="The out-of-bag votes on each applicant")
    if row is None:
        sentence = f"{describe_all(found)} {describe_luck(settings)}"
    else:
        sentence = describe_verdict(found.verdicts[row], settings.trees)
    return Scene(stage, join(sentence), formula(found), [control("trees", also={"step": "all"})])


def errors_by_seed(settings: Settings) -> list[float]:
    found = (oob.walk_through(settings.trees, settings.seed + each) for each in range(SEEDS))
    return [each.error for each in found if each.error is not None]


def describe_luck(settings: Settings) -> str:
    low, high = min(errors := errors_by_seed(settings)), max(errors)
    if low == high:
        return f"It is the same with {len(errors)} seeds in a row."
    return f"That is partly luck: {len(errors)} seeds in a row give from {low:.1%} to {high:.1%}."


def describe_votes(verdict: Verdict, trees: int) -> str:
    name = f"#{verdict.row + 1}"
    if not verdict.scored:
        return f"Every bag holds {name}, so no tree can judge them fairly. Add trees."
    return (
        f"{name} is missing from {verdict.judges:,} of {count(trees, 'bag')}. The votes of those "
        f"trees are {verdict.yes:,} for “repaid” and {verdict.no:,} for “not repaid”."
    )


def describe_verdict(verdict: Verdict, trees: int) -> str:
    said = TIE_RULE if verdict.tied else f"The verdict is “{OUTCOMES[verdict.says_repaid]}”."
    truth = "repaid" if REPAID[verdict.row] else "did not repay"
    fate = "wrong" if verdict.wrong else "right"
    marked = f" {said} In fact they {truth}, so this counts as {fate}."
    return describe_votes(verdict, trees) + (marked if verdict.scored else "")
