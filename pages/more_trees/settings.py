"""The settings of all four steps."""

from dataclasses import dataclass

from pages.parts.draw.plot import Axis
from pages.parts.lesson.settings import BaseSettings, choice, number, seed, stops

STEPS = {"trees": "Trees", "depth": "Depth", "check": "OOB check", "copies": "Duplicates"}
DATA = {
    "applicants": "Applicants",
    "exam": "Exam",
    "cancer": "Breast cancer",
    "noisy": "Noisy synthetic",
}
HIGHEST_ERROR = {"applicants": 0.4, "exam": 0.6, "cancer": 0.15, "noisy": 0.4}
TREE_COUNTS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)


@dataclass(frozen=True)
class Settings(BaseSettings):
    step: str = choice("Step", STEPS, "trees")
    data: str = choice("Data", DATA, "applicants")
    trees: int = stops("Trees", TREE_COUNTS, 10)
    leaf: int = stops("Fewest rows in a leaf", (1, 2, 5, 10, 20), 1)
    size: int = stops("Trees in a forest", (5, 10, 20, 50, 100), 100)
    show: str = choice("Show", {"error": "Error", "size": "Size", "time": "Time"}, "error")
    copies: int = number("Copies of each row", 1, 3, 2)
    seed: int = seed()

    def error_axis(self, title: str = "error") -> Axis:
        top = HIGHEST_ERROR[self.data]
        step = 0.1 if top > 0.2 else 0.05
        ticks = tuple(round(step * each, 2) for each in range(round(top / step) + 1))
        return Axis(title, 0, top, ".0%", ticks=ticks)
