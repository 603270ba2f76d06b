"""A page's settings as one table: each field's default, its bounds and its spelling in a URL."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, ClassVar, Self, TypeVar

T = TypeVar("T")
N = TypeVar("N", int, float)
MAX_SEED = 9999


@dataclass(frozen=True, eq=False)
class Rule(ABC):
    """What one setting may be."""

    label: str

    @abstractmethod
    def parse(self, text: str) -> Any:
        """The value that a URL spells, or ValueError."""

    @abstractmethod
    def values(self) -> Sequence[Any]:
        """The allowed values, with the ends first and last; a sample, if they are endless."""

    def spell(self, value: Any) -> str:
        return str(value)


@dataclass(frozen=True, eq=False)
class Choice(Rule):
    options: Mapping[Any, str]

    def parse(self, text: str) -> Any:
        return self.values()[[self.spell(value) for value in self.options].index(text)]

    def values(self) -> Sequence[Any]:
        return list(self.options)


@dataclass(frozen=True, eq=False)
class Flag(Rule):
    def parse(self, text: str) -> bool:
        return bool(["0", "1"].index(text))

    def values(self) -> Sequence[bool]:
        return (False, True)

    def spell(self, value: bool) -> str:
        return str(int(value))


def _within(text: str, low: float, high: float) -> float:
    if not low <= float(text) <= high:
        raise ValueError(f"{text} is not between {low} and {high}")
    return float(text)


@dataclass(frozen=True, eq=False)
class Number(Rule):
    """Evenly spaced numbers. One that falls between two steps moves to the nearer."""

    low: float
    high: float
    step: float

    def parse(self, text: str) -> float:
        return self._at(round((_within(text, self.low, self.high) - self.low) / self.step))

    def values(self) -> Sequence[float]:
        steps = math.floor((self.high - self.low) / self.step + 1e-9)
        return [self._at(step) for step in range(steps + 1)]

    def _at(self, step: int) -> float:
        return min(round(self.low + step * self.step, 10), self.high)


@dataclass(frozen=True, eq=False)
class Stops(Rule):
    """Unevenly spaced numbers, such as a log scale. One between two stops moves to the nearer."""

    stops: Sequence[float]

    def parse(self, text: str) -> float:
        number = _within(text, self.stops[0], self.stops[-1])
        return min(self.stops, key=lambda stop: abs(stop - number))

    def values(self) -> Sequence[float]:
        return self.stops


def setting(rule: Rule, default: T) -> T:
    return field(default=default, metadata={"rule": rule})


def choice(label: str, options: Mapping[T, str], default: T) -> T:
    """One of a few values. The URL holds the value, so its wording can change freely."""
    return setting(Choice(label, options), default)


def flag(label: str, default: bool = False) -> bool:
    return setting(Flag(label), default)


def number(label: str, low: N, high: N, default: N, step: N = 1) -> N:
    return setting(Number(label, low, high, step), default)


def stops(label: str, values: Sequence[N], default: N) -> N:
    return setting(Stops(label, values), default)


def seed() -> int:
    return number("Seed", 0, MAX_SEED, 0)


def seed_after(seed: int) -> int:
    return (seed + 1) % (MAX_SEED + 1)


@dataclass(frozen=True)
class BaseSettings:
    """Subclass as a frozen dataclass whose fields come from `choice`, `number` and the like."""

    lasting: ClassVar[tuple[str, ...]] = ("seed",)  # a guess or a preset leaves these as they are

    @classmethod
    @cache
    def rules(cls) -> dict[str, Rule]:
        return {each.name: each.metadata["rule"] for each in fields(cls)}

    def settled(self) -> Self:
        """Override to bring settings that limit each other into line."""
        return self

    def made(self) -> dict[str, str]:
        """Override to spell what the learner has made by hand. It outlives Reset and leaving."""
        return {}

    def changed(self, **changes: Any) -> Self:
        return replace(self, **changes).settled()

    def read(self, query: Mapping[str, str]) -> Self:
        """These settings, changed by whatever in `query` makes sense. The rest is ignored."""
        changes = {}
        for name, rule in self.rules().items():
            with suppress(KeyError, ValueError):
                changes[name] = rule.parse(query[name])
        return self.changed(**changes)

    def apart_from_defaults(self) -> dict[str, Any]:
        defaults = type(self)
        return {name: now for name, now in vars(self).items() if now != getattr(defaults, name)}

    def same_but_for_seed(self, other: Self) -> bool:
        return vars(self) | {"seed": 0} == vars(other) | {"seed": 0}

    def query(self) -> dict[str, str]:
        return {name: rule.spell(getattr(self, name)) for name, rule in self.rules().items()}
