"""The settings of both steps."""

from dataclasses import dataclass

from pages.parts.draw.method import STAGES
from pages.parts.lesson.settings import BaseSettings, choice, number, seed
from pages.recap.questions import ASKED

RESULT = len(ASKED) + 1  # it follows the last question


@dataclass(frozen=True)
class Settings(BaseSettings):
    step: str = choice("Step", {"method": "The method", "check": "Ten questions"}, "method")
    stage: str = choice("Part of the method", STAGES, "vote")
    question: int = number("Question", 1, RESULT, 1)
    seed: int = seed()
