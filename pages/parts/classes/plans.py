"""The plan that a tab presents. `plan=25-3` in the address is the third stop of the plan `25`.

The built-in plans are named in data/plans.toml. A lecturer's own is stored as a class is, and is named
by its code.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from urllib.parse import parse_qsl, urlencode, urlsplit

from labs.classes import plans
from labs.classes import room as rules
from labs.classes.plans import Plan, Stop
from labs.classes.room import Room
from labs.classes.typed import Refusal
from pages.parts.catalog import EVERY_PAGE, MODES, Entry, beside
from pages.parts.classes import classroom
from pages.parts.host import links, state
from pages.parts.lesson import course
from pages.parts.lesson.course import DATA, Place

_ENTRIES = {entry.path: entry for entry in EVERY_PAGE}


def as_target(link: str) -> str:
    """A link of the app, from any server, as the page's path and its settings."""
    with suppress(ValueError):
        url, bare = urlsplit(link.strip()), link.strip().partition("?")[0]
        path = url.path.rstrip("/").rpartition("/")[2]
        query = urlencode([pair for pair in parse_qsl(url.query) if pair[0] not in MODES])
        if url.netloc and bare in (state.tab().origin, links.link_to("", {})[0]):
            return f"?{query}".removesuffix("?")
        if path in _ENTRIES and (path or not url.netloc):
            return f"{path}?{query}".removesuffix("?")
    raise Refusal("That link leads to no page of Forest Lab.")


def entry_of(target: str) -> Entry:
    return _ENTRIES.get(target.partition("?")[0], EVERY_PAGE[0])


def title_of(target: str) -> str:
    if not (entry := entry_of(target)).is_lesson:
        return entry.name
    return course.place_of(entry, getattr(Place.at(target).opening(), "step", "")).title


BUILT_IN = plans.read((DATA / "plans.toml").read_bytes(), as_target)


def named() -> str:
    return state.mode("plan").partition("-")[0]


def stored() -> Room | None:
    """The lecturer's own plan, if the address names one."""
    if len(named()) == rules.CODE_LENGTH and classroom.keys():
        with suppress(Refusal):
            if (room := classroom.HALL.find(named(), classroom.keys())).plan:
                classroom.watch(room)
                return room
    return None


def plan_in(room: Room) -> Plan:
    assert room.plan
    return room.plan


def edit(room: Room, change: Callable[[Plan], Plan]) -> None:
    classroom.change(room, rules.amend, lambda latest: {"plan": change(plan_in(latest))})


@dataclass(frozen=True)
class Planned:
    id: str
    stop: Stop

    @property
    def title(self) -> str:
        """It may be projected before its turn, so it gives no question away."""
        return self.stop.title or ("A question" if self.stop.question else title_of(self.stop.show))

    @property
    def place(self) -> Place:
        """A question, or a page with no present mode of its own, is shown by `teach`."""
        by_itself = not self.stop.question and entry_of(self.stop.show).presentable
        return Place.at(self.stop.show if by_itself else "teach?step=stop")

    def present(self) -> None:
        """Exactly as planned. Within a page, the seed and a tree grown by hand stay."""
        if self.place.entry is state.page():
            state.move_to(self.place.opening().apart_from_defaults())
        else:
            state.go(self.place.target)
        state.present(True)
        state.set_mode("plan", self.id)


def stops_of(name: str, plan: Plan) -> list[Planned]:
    return [Planned(f"{name}-{number}", stop) for number, stop in enumerate(plan.stops, 1)]


def _presented() -> tuple[Planned | None, list[Planned]]:
    plan = room.plan if (room := stored()) else BUILT_IN.get(named())
    stops = stops_of(named(), plan) if plan else []
    return next((each for each in stops if each.id == state.mode("plan")), None), stops


def hosted() -> Planned | None:
    """The stop that `teach` is showing."""
    stop = _presented()[0] if course.here().id == "teach/stop" else None
    return stop if stop and stop.place.id == "teach/stop" else None


@dataclass(frozen=True)
class Turn:
    title: str
    present: Callable[[], None]


def turns() -> tuple[Planned | Turn | None, ...]:
    """Where the clicker leads, back and on: through the chosen plan, or else along the course."""
    stop, stops = _presented()
    if stop:
        return beside(stop, stops)
    here = course.here()
    near = course.neighbours(here) if here.entry.is_lesson else (None, None)
    return tuple(Turn(to.seen_from(here), partial(course.move, to)) if to else None for to in near)
