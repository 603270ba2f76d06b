"""The settings of all the steps."""

from dataclasses import dataclass

from labs.applicants import FEATURES
from pages.parts.lesson.newcomer import NewcomerSettings
from pages.parts.lesson.settings import choice, flag, number, seed, stops

MOST_SHUFFLES = 100
STEPS = {
    "shuffle": "Shuffle",
    "measures": "Two measures",
    "id": "Random ID",
    "copies": "Copies",
    "explain": "Explain",
    "cause": "Cause",
}
SCORED = {"new": "Test rows", "oob": "Out-of-bag", "training": "Training rows"}


@dataclass(frozen=True)
class Settings(NewcomerSettings):
    step: str = choice("Step", STEPS, "shuffle")
    column: str = choice("Column", {each.key: each.key for each in FEATURES}, "credit")
    shuffles: int = number("Shuffles", 1, MOST_SHUFFLES, 1)
    rows: int = stops("Training rows", (100, 300, 1000, 3000), 1000)
    scored: str = choice("Measure accuracy on", SCORED, "new")
    ids: int = stops("Different ID values", (2, 10, 100, 1000), 1000)
    leaf: int = stops("Fewest applicants in a leaf", (1, 5, 20, 50), 1)
    copies: int = choice("Near-copies of credit", {1: "1", 2: "2", 3: "3"}, 1)
    likeness: float = stops("Likeness to credit", (0.0, 0.5, 0.8, 0.9, 0.99), 0.99)
    together: bool = flag("Shuffle them together")
    tracking: float = stops("How well vouchers track risk", (0.0, 0.5, 0.8, 0.9, 0.99), 0.9)
    seed: int = seed()
