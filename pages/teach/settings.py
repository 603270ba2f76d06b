from dataclasses import dataclass

from labs.classes.forest import TEST_ROWS
from pages.parts.classes.plans import PLANS
from pages.parts.lesson.settings import BaseSettings, choice, number

AT_THE_DESK = {"lecture": "Lecture", "homework": "Homework"}
PROJECTED = {"invite": "Join", "bags": "Bags", "forest": "Grow", "vote": "Vote", "errors": "Errors"}
MOST_COMPUTED = 1000


@dataclass(frozen=True)
class Settings(BaseSettings):
    step: str = choice("Step", AT_THE_DESK | PROJECTED, "lecture")
    minutes: str = choice("Plan", {name: f"{PLANS[name].minutes} minutes" for name in PLANS}, "25")
    newcomer: int = number("Newcomer", 1, TEST_ROWS, 1)
    computed: int = number("Computed bags", 0, MOST_COMPUTED, 0)
