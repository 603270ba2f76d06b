"""What the page's address holds."""

from dataclasses import dataclass

from labs.crowd import MAPPED_SAMPLES, ROWS, TREES
from pages.parts.lesson.settings import BaseSettings, choice, number, seed, stops

STEPS = {"maps": "Two maps", "errors": "Test errors", "bias": "Depth"}
EARLIER = 3  # maps that stay in sight, to compare with


@dataclass(frozen=True)
class Settings(BaseSettings):
    step: str = choice("Step", STEPS, "maps")
    sample: int = number("Sample", 1, MAPPED_SAMPLES, EARLIER + 1)
    trees: int = stops("Trees in the forest", (1, 3, 5, 11, 25, TREES), TREES)
    rows: int = stops("Training rows", (50, 100, ROWS, 400, 800), ROWS)
    depth: int = number("Depth limit", 1, 4, 1)
    seed: int = seed()
