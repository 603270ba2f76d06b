"""The settings of all the steps."""

from dataclasses import dataclass

from pages.parts.lesson.newcomer import NewcomerSettings
from pages.parts.lesson.settings import choice, number, seed, stops

STEPS = {
    "ask": "Ask",
    "rules": "Vote or mean",
    "leaves": "Leaves",
    "regression": "Regression",
    "method": "Method",
}
STAGES = {"rows": "Rows", "bags": "Bags", "trees": "Trees", "combine": "Vote", "oob": "Test"}


def _chance(tree: int, default: float) -> float:
    return number(f"Probability from tree {tree}", 0.0, 1.0, default, step=0.01)


@dataclass(frozen=True)
class Settings(NewcomerSettings):
    step: str = choice("Step", STEPS, "ask")
    voters: int = choice("Trees", {2: "2", 3: "3", 5: "5"}, 3)
    p1: float = _chance(1, 0.3)
    p2: float = _chance(2, 0.65)
    p3: float = _chance(3, 0.9)
    p4: float = _chance(4, 0.4)
    p5: float = _chance(5, 0.7)
    # Odd, so that no disagreement is a mere tie.
    trees: int = stops("Trees", (1, 3, 7, 15, 25, 51), 15)
    leaf: int = stops("Fewest applicants in a leaf", (1, 2, 5, 10, 20, 50), 10)
    stage: str = choice("Stage", STAGES, "rows")
    seed: int = seed()

    @property
    def chances(self) -> tuple[float, ...]:
        return (self.p1, self.p2, self.p3, self.p4, self.p5)[: self.voters]
