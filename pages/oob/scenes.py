"""The settings, and what the steps show and say for them."""

from dataclasses import dataclass

from labs import oob
from labs.applicants import REPAID, ROWS
from labs.oob import Verdict
from pages.oob import drawing
from pages.parts.draw.chips import ANSWERS
from pages.parts.draw.markup import join
from pages.parts.draw.out_of_bag import TIE_RULE, describe_all, formula
from pages.parts.draw.picture import picture
from pages.parts.draw.words import count
from pages.parts.lesson.controls import control
from pages.parts.lesson.settings import BaseSettings, choice, seed, stops
from pages.parts.lesson.steps import Scene

STEPS = {"unseen": "Unseen", "votes": "Votes", "verdict": "Verdict", "all": "All eight"}


@dataclass(frozen=True)
class Settings(BaseSettings):
    step: str = choice("Step", STEPS, "unseen")
    applicant: int = choice("Applicant", {row + 1: f"#{row + 1}" for row in ROWS}, 2)
    trees: int = stops("Trees", (1, 2, 3, 5, 8, 12, 16, 20, 30, 60, 200, 2000), 20)
    seed: int = seed()


def one_applicant(settings: Settings) -> Scene:
    found, row = oob.walk_through(settings.trees, settings.seed), settings.applicant - 1
    sentence = describe(found.verdicts[row], settings)
    stage = picture(drawing.draw(found, settings.step, row), alt=sentence)
    return Scene(stage, join(sentence), controls=[control("applicant"), control("trees")])


def all_eight(settings: Settings) -> Scene:
    found = oob.walk_through(settings.trees, settings.seed)
    sentence = describe_all(found)
    stage = picture(drawing.draw(found, settings.step, settings.applicant - 1), alt=sentence)
    return Scene(stage, join(sentence), formula(found), [control("trees")])


def describe(verdict: Verdict, settings: Settings) -> str:
    name = f"#{verdict.row + 1}"
    if not verdict.scored:
        return f"Every bag holds {name}, so no tree can judge them fairly. Add trees."
    judges = verdict.yes + verdict.no
    if settings.step == "unseen":
        return (
            f"{name} is missing from {judges:,} of {count(settings.trees, 'bag')}. To a tree grown "
            f"on such a bag, {name} is as new as any future applicant."
        )
    votes = (
        f"Will {name} repay? From the {count(judges, 'tree')} that never saw {name}: "
        f"{verdict.yes:,} yes, {verdict.no:,} no."
    )
    if settings.step == "votes":
        return votes
    said = TIE_RULE if verdict.tied else f"The verdict is {ANSWERS[verdict.says_repaid]}."
    mark = "wrong" if verdict.wrong else "right"
    truth = "repaid" if REPAID[verdict.row] else "did not repay"
    return f"{votes} {said} In fact {name} {truth}, so this counts as {mark}."
