"""The page's settings, and how each population is named and drawn."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from labs.correlation.maps import MAPPED_SETS
from labs.correlation.studies import STUDIES, Study
from labs.correlation.survey import SIZES
from pages.parts.draw.markup import Markup
from pages.parts.lesson.controls import control
from pages.parts.lesson.settings import BaseSettings, choice, number, seed, stops
from pages.parts.lesson.steps import aside

STEPS = {
    "redraw": "Redraw",
    "trade": "Vary m",
    "predict": "Predict",
    "bound": "Bound",
    "meanings": "Meanings",
}
SHOWN_SETS = 3
PAGES_OF_MAPS = MAPPED_SETS // SHOWN_SETS
WEAKEST = 0.01  # at a strength of 0 there is no bound


class Ranges(NamedTuple):
    """Where one population's axes end, whatever the seed."""

    rho: float
    sigma2: float
    lasting: float  # bias² + ρσ²
    error: tuple[float, float]
    least_variance: float


class Story(NamedTuple):
    name: str
    about: str
    colours: tuple[str, str]  # what a map's two colours stand for, high then low
    sides: str  # of a map
    ranges: Ranges


STORIES = {
    "applicants": Story(
        "Applicants",
        "All 4 features matter, and repaying is partly luck.",
        ("repays", "does not"),
        "Credit runs across and debt ratio up.",
        Ranges(0.2, 0.3, 0.04, (0.16, 0.32), 0.002),
    ),
    "twonorm": Story(
        "Twonorm",
        "Two overlapping clouds: 20 features that each matter a little.",
        ("one cloud", "the other"),
        "Ten features run across, ten up.",
        Ranges(0.1, 0.3, 0.08, (0, 0.1), 0.0004),
    ),
    "needle": Story(
        "Needle in a haystack",
        "Only 2 of the 30 features matter.",
        ("one label", "the other"),
        "Its sides are the two features that matter.",
        Ranges(0.16, 0.3, 0.16, (0, 0.4), 0.001),
    ),
    "esl": Story(
        "ESL’s regression",
        "The textbook’s simulation: predict a noisy sum of 50 features.",
        ("above 0", "below 0"),
        "25 features run across, 25 up.",
        Ranges(0.1, 3, 1.2, (0.6, 2.2), 0.008),
    ),
}
_NAMES = {key: story.name for key, story in STORIES.items()}
_EVERY_M = sorted({m for study in STUDIES.values() for m in study.ms})


@dataclass(frozen=True)
class Settings(BaseSettings):
    step: str = choice("Step", STEPS, "redraw")
    population: str = choice("Population", _NAMES, "applicants")
    m: int = choice("Features offered, m", {m: str(m) for m in _EVERY_M}, 2)
    maps: int = number("Page of maps", 1, PAGES_OF_MAPS, 1)
    trees: int = stops("Trees, B", SIZES, SIZES[-1])
    strength: float = number("Strength, s", WEAKEST, 1.0, 0.7, step=0.01)
    rho_bar: float = number("Correlation, ρ̄", 0.0, 1.0, 0.3, step=0.01)
    seed: int = seed()

    def settled(self) -> Self:
        return replace(self, m=min(self.study.ms, key=lambda each: abs(each - self.m)))

    @property
    def study(self) -> Study:
        return STUDIES[self.population]

    @property
    def story(self) -> Story:
        return STORIES[self.population]


def population_controls(settings: Settings, with_m: bool = True) -> list[Markup]:
    study = settings.study
    sizes = f"A training set has {study.rows} rows, and m = {study.features} is bagging."
    controls = [control("population", menu=True), aside(f"{settings.story.about} {sizes}")]
    return [control("m", among=study.ms), *controls] if with_m else controls
