"""Have I understood it?"""

from collections.abc import Sequence
from dataclasses import dataclass

from pages.parts.draw.method import ORDER
from pages.parts.lesson import method
from pages.parts.lesson.checks import Check
from pages.parts.lesson.controls import button, control
from pages.parts.lesson.steps import Lesson, Scene, Step
from pages.recap import quiz
from pages.recap.questions import CHECKS
from pages.recap.settings import Settings

__all__ = ["Settings", "show"]

ONWARD = (
    "Draw the bags",
    "Grow the trees",
    "Ask about a newcomer",
    "Test the forest",
    "Start again",
)


def next_stage(now: Settings) -> dict[str, str]:
    return {"stage": ORDER[(ORDER.index(now.stage) + 1) % len(ORDER)]}


def whole_method(settings: Settings) -> Scene:
    onward = button(ONWARD[ORDER.index(settings.stage)], next_stage, "primary onward-stage")
    shown = method.at_stage(settings.stage, settings.seed)
    return Scene(*shown, controls=[onward, control("stage")])


@dataclass(frozen=True, eq=False)
class Recap(Lesson):
    checks: Sequence[Check]


lesson = Recap(
    steps={
        "method": Step(
            "The whole method in one picture",
            "You have met every part of a random forest. Here they work together, on the eight "
            "applicants. A crossed-out feature was hidden from that tree’s first split, and the "
            "green one was chosen.\n\n"
            "A deep tree has little bias, but it learns luck. So we grow many deep trees, and make "
            "them differ in two ways: each gets its own bag, and each split sees only some "
            "features. Their mistakes then differ too, and the vote cancels many of them. The rows "
            "that a bag left out give a free test.",
            "Choose “Rows” to start again. Before each press of the large button, say aloud what "
            "will happen next.",
            whole_method,
            on_the_eight=True,
        ),
        "check": Step(
            "Ten questions",
            "In six of these questions you do a forest’s work yourself, with new numbers. Take paper "
            "and a calculator. The other four ask why a forest works.\n\n"
            "Only your first try counts in the result. A miss shows what went wrong, and leads back "
            "to the step that teaches it. Then you can try again with other numbers. Your answers "
            "are saved in this browser.",
            "Answer without looking back. Then press “Next question”.",
            quiz.scene,
        ),
    },
    checks=CHECKS,
)
show = lesson.show
