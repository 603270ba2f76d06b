"""The teaching plans of data/plans.toml. `plan=25-3` in the address is the third stop of one."""

import tomllib
from dataclasses import dataclass
from itertools import accumulate

from pages.parts.catalog import beside
from pages.parts.host import state
from pages.parts.lesson import course
from pages.parts.lesson.course import DATA, Place


@dataclass(frozen=True)
class Stop:
    id: str
    minute: int
    place: Place
    title: str
    notes: str  # for the desk, never for the projector

    def present(self) -> None:
        """Exactly as planned. Within a page, the seed and a tree grown by hand stay."""
        if self.place.entry is state.page():
            state.move_to(self.place.opening().apart_from_defaults())
        else:
            state.go(self.place.target)
        state.present(True)
        state.set_mode("plan", self.id)


@dataclass(frozen=True)
class Plan:
    title: str
    minutes: int
    stops: tuple[Stop, ...]


def _read() -> dict[str, Plan]:
    data, plans = tomllib.loads((DATA / "plans.toml").read_text("utf-8")), {}
    for name, plan in data["plans"].items():
        *starts, end = accumulate(plan["minutes"].values(), initial=0)
        told = (data["stops"][key] for key in plan["minutes"])
        stops = (
            Stop(f"{name}-{number}", start, Place.at(each["show"]), each["title"], each["notes"])
            for number, (start, each) in enumerate(zip(starts, told, strict=True), 1)
        )
        plans[name] = Plan(plan["title"], end, tuple(stops))
    return plans


PLANS = _read()
_BESIDE = {stop.id: beside(stop, plan.stops) for plan in PLANS.values() for stop in plan.stops}


@dataclass(frozen=True)
class _AlongTheCourse:
    place: Place
    title: str

    def present(self) -> None:
        course.move(self.place)


def turns() -> tuple[Stop | _AlongTheCourse | None, ...]:
    """Where the clicker leads, back and on: through the chosen plan, or else along the course."""
    if planned := _BESIDE.get(state.mode("plan")):
        return planned
    here = course.here()
    near = course.neighbours(here) if here.entry.is_lesson else (None, None)
    return tuple(_AlongTheCourse(place, place.seen_from(here)) if place else None for place in near)
