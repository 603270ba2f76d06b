"""A teaching plan, and its file. data/plans.toml shows the form."""

import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from typing import Annotated, Any

import tomli_w
from msgspec import Meta, Struct, ValidationError, convert

from .typed import Refusal, as_line

MOST_STOPS, MOST_OPTIONS, MOST_MINUTES, MOST_IN_A_FILE, MOST_BYTES = 60, 6, 180, 10, 2**20
LONGEST_QUESTION, LONGEST_OPTION, LONGEST_NOTES, LONGEST_LINK = 200, 80, 1000, 8000
LONGEST_PLAN = 60_000  # characters in all
_PLAINLY = {
    "Object contains unknown field": "There is no such key as",
    "Object missing required field": "This lacks",
    "`str`": "text in quotes",
    "`str | null`": "text in quotes",
    "`int`": "a whole number",
    "`array`": "a list",
    "`object`": "a table",
}


@dataclass(frozen=True)
class Stop:
    """It shows a view, or asks a question. A question's `show` is its lab, if it has one."""

    key: str
    minutes: int = 2
    show: str = ""
    title: str = ""
    notes: str = ""  # for the desk, never for the projector
    question: str = ""
    options: tuple[str, ...] = ()
    right: str = ""

    def checked(self) -> "Stop":
        asks = bool(self.question or self.options or self.right)
        question = as_line(self.question, "the question", LONGEST_QUESTION, needed=asks)
        options = tuple(as_line(each, "each option", LONGEST_OPTION, True) for each in self.options)
        right = as_line(self.right, "the right answer", LONGEST_OPTION)
        if asks and not 2 <= len(set(options)) == len(options) <= MOST_OPTIONS:
            raise Refusal(f"A question needs 2 to {MOST_OPTIONS} options that differ.")
        if right and right not in options:
            raise Refusal("The right answer must be one of the options, letter for letter.")
        if not 0 <= self.minutes <= MOST_MINUTES:
            raise Refusal(f"A stop takes 0 to {MOST_MINUTES} minutes.")
        show, title = as_line(self.show, "the link", LONGEST_LINK), as_line(self.title, "the title")
        as_line(self.notes, "the notes", LONGEST_NOTES)
        lines = self.notes.strip().splitlines()
        notes = "\n".join(as_line(line, "", LONGEST_NOTES) for line in lines)
        return Stop(self.key, self.minutes, show, title, notes, question, options, right)


@dataclass(frozen=True)
class Plan:
    title: str
    stops: tuple[Stop, ...] = ()

    def __post_init__(self) -> None:
        if len(self.stops) > MOST_STOPS or len(repr(self)) > LONGEST_PLAN:
            raise Refusal(f"A plan can hold {MOST_STOPS} stops and {LONGEST_PLAN:,} characters.")

    @property
    def minutes(self) -> int:
        return sum(stop.minutes for stop in self.stops)

    def named(self, title: str) -> "Plan":
        return replace(self, title=as_line(title, "the plan’s name", needed=True))

    def having(self, stop: Stop) -> "Plan":
        """In place of the stop with its key, or else at the end."""
        stops = {each.key: each for each in self.stops}
        key = stop.key or next(key for at in count(1) if (key := f"stop-{at}") not in stops)
        stops[key] = replace(stop, key=key).checked()
        return replace(self, stops=tuple(stops.values()))

    def without(self, key: str) -> "Plan":
        return replace(self, stops=tuple(stop for stop in self.stops if stop.key != key))

    def moving(self, key: str, by: int) -> "Plan":
        places = {stop: at + 1.5 * by * (stop.key == key) for at, stop in enumerate(self.stops)}
        return replace(self, stops=tuple(sorted(places, key=places.__getitem__)))


def write(plan: Plan) -> bytes:
    def told(stop: Stop) -> dict[str, Any]:
        written = {name: value for name, value in vars(stop).items() if value}
        shown = {} if stop.question else {"show": stop.show}  # the start page's address is empty
        return shown | {name: written[name] for name in written if name not in ("key", "minutes")}

    minutes = {stop.key: stop.minutes for stop in plan.stops}
    plans = {"lecture": {"title": plan.title, "minutes": minutes}}
    return tomli_w.dumps({"plans": plans, "stops": {s.key: told(s) for s in plan.stops}}).encode()


class _File(Struct, forbid_unknown_fields=True):
    plans: Annotated[dict[str, Any], Meta(min_length=1, max_length=MOST_IN_A_FILE)]
    stops: dict[str, Any] = {}


class _Plan(Struct, forbid_unknown_fields=True):
    title: str
    minutes: dict[str, Any]


class _Stop(Struct, forbid_unknown_fields=True):
    show: str | None = None
    title: str = ""
    notes: str = ""
    question: str = ""
    options: tuple[str, ...] = ()
    right: str = ""


def read(data: bytes, as_target: Callable[[str], str]) -> dict[str, Plan]:
    """Every plan of a file, or a `Refusal` that names the line. `as_target` checks a link."""
    try:
        text = data.decode("utf-8-sig")
        parsed = tomllib.loads(text)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(f"Line {line}: this is not UTF-8. Save the file again, as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise Refusal(f"This is not a TOML file: {error}.") from None
    with _at(text):
        file = convert(parsed, _File)
    stops, plans = {}, {}
    for key, told in file.stops.items():
        with _at(text, "stops", key):
            each = convert(told, _Stop)
            if each.show is None and not each.question:
                raise Refusal("A stop needs `show`, or `question` and `options`.")
            stops[key] = Stop(key, **told | {"options": each.options}).checked()
        with _at(text, "stops", key, "show"):
            stops[key] = replace(stops[key], show=as_target(stops[key].show))
    for name, told in file.plans.items():
        with _at(text, "plans", name):
            listed = convert(told, _Plan)
            plans[name] = Plan("").named(listed.title)
        for key, minutes in listed.minutes.items():
            with _at(text, "plans", name, "minutes", key):
                if key not in stops:
                    raise Refusal(f"The file has no [stops.{key}].")
                plans[name] = plans[name].having(replace(stops[key], minutes=convert(minutes, int)))
    for key in stops.keys() - {stop.key for plan in plans.values() for stop in plan.stops}:
        with _at(text, "stops", key):
            raise Refusal(f"No plan lists `{key}` under its `minutes`.")
    return plans


@contextmanager
def _at(text: str, *path: str) -> Iterator[None]:
    """Adds the line to a fault. tomllib keeps none, so the keys are looked for one after another."""
    try:
        yield
    except (Refusal, ValidationError) as fault:
        named = re.findall(r"(?:unknown field `|`\$\.)([^`\[]+)", str(fault))
        position = 0
        for key in (*path, *named):
            written = re.compile(rf"""(?m)(^|[.,{{\[]) *["']?{re.escape(key)}["']? *[].=]""")
            found = written.search(text, position)
            position = found.start() if found else position
        words = str(fault).partition(" - at `$")[0]
        for theirs, ours in _PLAINLY.items():
            words = words.replace(theirs, ours)
        line = text.count("\n", 0, position) + 1
        raise Refusal(f"Line {line}: {words.removesuffix('.')}.") from None
