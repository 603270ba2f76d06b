"""What the page's address holds."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from labs.crowd import SIZES
from labs.variance import TREE_COUNTS
from pages.parts.lesson.settings import BaseSettings, choice, number, seed, stops


@dataclass(frozen=True)
class Settings(BaseSettings):
    step: str = choice("Step", {"crowd": "Measure it", "floor": "The formula"}, "crowd")
    size: int = stops("Trees in the average, B", SIZES, 10)
    rho: float = number("Correlation, ρ", 0.0, 1.0, 0.5, step=0.01)
    trees: int = stops("Trees, B", TREE_COUNTS, 1)
    seed: int = seed()

    def read(self, query: Mapping[str, str]) -> Self:
        """A link that sets the sliders of `floor`, and names no step, opens that step."""
        implied = {"step": "floor"} if query.keys() & {"rho", "trees"} else {}
        return super().read({**implied, **query})
