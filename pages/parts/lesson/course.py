"""The course path, and the way on from any step."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from pages.parts.catalog import BY_PATH, LESSONS, Entry, beside
from pages.parts.host import state

DATA = Path(__file__).parents[3] / "data"


class Place(NamedTuple):
    """One step of one page, with the settings that it needs."""

    entry: Entry
    query: tuple[tuple[str, str], ...] = ()

    @classmethod
    def at(cls, target: str) -> "Place":
        path, _, query = target.partition("?")
        return cls(BY_PATH[path], tuple(parse_qsl(query)))

    @property
    def step(self) -> str:
        return dict(self.query).get("step", "")

    @property
    def id(self) -> str:
        """Such as `oob/all`, or `one-tree` for a page of one step. Progress stores it."""
        return f"{self.entry.path or 'start'}/{self.step}".removesuffix("/")

    @property
    def target(self) -> str:
        return f"{self.entry.path}?{urlencode(self.query)}".removesuffix("?")

    @property
    def title(self) -> str:
        return self.entry.module().lesson.steps[self.step].title

    def seen_from(self, other: "Place") -> str:
        """What to call it on a button there."""
        return self.title if self.entry is other.entry else self.entry.question

    def opening(self) -> Any:
        """The settings that it opens with."""
        return self.entry.settings()().read(dict(self.query))

    def with_settings(self, settings: Any) -> "Place":
        return Place(self.entry, tuple(settings.query().items()))


_FILE = tomllib.loads((DATA / "course.toml").read_text("utf-8"))
PATH = tuple(map(Place.at, _FILE["path"]))
ON_PATH = {place.id: place for place in PATH}
MERGED = {view: ON_PATH[step] for view, step in _FILE["merged"].items()}  # by the id of a view


@cache
def place_of(entry: Entry, step: str) -> Place:
    plain = Place(entry, (("step", step),) if step else ())
    return (ON_PATH | MERGED).get(plain.id, plain)


def places(entry: Entry) -> list[Place]:
    rule = entry.settings().rules().get("step")
    steps = rule.values() if rule else [""]
    return list(dict.fromkeys(place_of(entry, step) for step in steps))


def here() -> Place:
    return place_of(state.page(), getattr(state.current(), "step", ""))


@cache
def neighbours(place: Place) -> tuple[Place | None, Place | None]:
    """Along the path. From a deeper step: through the rest of its page, and on to the next page."""
    if place in PATH:
        return beside(place, PATH)
    near = (place.entry, *filter(None, beside(place.entry, LESSONS)))
    return beside(place, [each for entry in LESSONS if entry in near for each in places(entry)])


def move(place: Place) -> None:
    """Within a page, what the learner has set stays. Present mode stays too."""
    if place.entry is state.page():
        state.change_as_spelled(dict(place.query))
    else:
        presenting = state.presenting()
        state.go(place.target)
        state.present(presenting)
