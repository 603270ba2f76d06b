"""An applicant whom the learner makes up, to send down trees."""

from dataclasses import dataclass
from typing import Any

from labs.applicants import COLUMN, FEATURES, NEWCOMER
from pages.parts.draw.markup import Markup
from pages.parts.lesson.controls import control
from pages.parts.lesson.settings import BaseSettings, number


def _value(key: str) -> Any:
    feature = FEATURES[COLUMN[key]]
    label = f"Newcomer’s {feature.short}"
    return number(label, feature.low, feature.high, NEWCOMER[COLUMN[key]], feature.step)


@dataclass(frozen=True)
class NewcomerSettings(BaseSettings):
    credit: int = _value("credit")
    income: float = _value("income")
    debt: float = _value("debt")
    years: int = _value("years")

    @property
    def newcomer(self) -> tuple[float, ...]:
        return tuple(getattr(self, feature.key) for feature in FEATURES)


def newcomer_controls() -> list[Markup]:
    return [control(feature.key) for feature in FEATURES]
