from dataclasses import dataclass

from labs.classes.forest import TEST_ROWS
from pages.parts.classes.plans import BUILT_IN
from pages.parts.lesson.settings import MAX_SEED, BaseSettings, choice, number

AT_THE_DESK = {"lecture": "Lecture", "homework": "Homework"}
PROJECTED = {"invite": "Join", "bags": "Bags", "forest": "Grow", "vote": "Vote", "errors": "Errors"}
STEPS = AT_THE_DESK | PROJECTED | {"stop": "A plan’s stop", "worksheet": "Worksheet"}
MOST_COMPUTED = 1000


@dataclass(frozen=True)
class Settings(BaseSettings):
    step: str = choice("Step", STEPS, "lecture")
    minutes: str = choice("Plan", {name: f"{name} minutes" for name in BUILT_IN}, "25")
    newcomer: int = number("Newcomer", 1, TEST_ROWS, 1)
    computed: int = number("Computed bags", 0, MOST_COMPUTED, 0)
    sheet: int = number("Worksheet", 1, MAX_SEED, 1)
