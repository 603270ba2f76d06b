"""Have I understood it?"""

from collections.abc import Sequence
from dataclasses import dataclass

from pages.parts.lesson.checks import Check
from pages.parts.lesson.steps import Lesson, Step
from pages.recap import method, quiz
from pages.recap.questions import CHECKS
from pages.recap.settings import Settings

__all__ = ["Settings", "show"]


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
            "A single tree learns the luck in its training rows. So we grow many trees, and make "
            "them differ in two ways: each gets its own bag, and each split sees only some "
            "features. Their mistakes then differ too, and the vote cancels many of them. The rows "
            "that a bag left out give a free test.",
            "Choose “Rows” to start again. Before each press of the large button, say aloud what "
            "will happen next.",
            method.scene,
            on_the_eight=True,
        ),
        "check": Step(
            "Ten questions",
            "Each question is about one step of the course. Choose the answer that you believe, "
            "without looking back. If it is wrong, you will read why, and you can choose again.\n\n"
            "Only your first try counts in the result. The result lists the steps that are worth a "
            "second look, and where you can go next. Your answers are saved in this browser.",
            "Think of your own answer before you read the options.",
            quiz.scene,
        ),
    },
    checks=CHECKS,
)
show = lesson.show
