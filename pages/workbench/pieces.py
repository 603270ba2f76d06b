"""What the steps share: names, scores and bars, and controls whose values are no settings."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any, TypeVar

import altair as alt

from labs import charts
from labs.tables import Kind
from labs.tables.phrases import quoted, shortened
from labs.workbench.problem import Holdout
from pages.parts.draw import fields
from pages.parts.draw.markup import EMPTY, Attributes, Child, Markup, h, join, picture, prose
from pages.parts.draw.words import figure, spelled
from pages.parts.host import state, vega
from pages.parts.lesson import controls
from pages.workbench.choices import Choices, View, look

T = TypeVar("T")
LONGEST_TEXT = 60
MENU_LETTERS = 20  # that a closed menu has room for
FIRST_COLUMNS = 10


def text(value: object, longest: int = LONGEST_TEXT) -> Markup:
    """A user's text, shortened."""
    return join(shortened(str(value), longest))


def told_apart(names: Collection[str], letters: int) -> list[str]:
    """For where only the first letters show. Names that are alike so far lose what they share."""
    alike = defaultdict(set)
    for name in names:
        alike[name[:letters]].add(name)

    def own(name: str) -> str:
        if len(others := alike[name[:letters]]) == 1:
            return name
        parted = (end for end in count(letters) if len({each[: end + 1] for each in others}) > 1)
        shared = next(parted)
        # From the start of the word in which they part, if that is near.
        start = max(name.rfind(" ", 0, shared) + 1, shared - letters // 3)
        return f"{name[: letters // 4]}…{name[start:]}"

    return [own(name) for name in names]


def rows_tested(holdout: Holdout) -> str:
    """`test rows`, and which they are unless they are random."""
    if holdout.kind == "random":
        return "test rows"
    if holdout.column is None:
        return "test rows from the end of the file"
    which = "a new" if holdout.kind == "groups" else "a later"
    return f"test rows with {which} {quoted(holdout.column)}"


def score(value: float, classify: bool) -> str:
    """Accuracy or R²."""
    if abs(value) >= 100:
        return figure(value)
    return spelled(value, "z.1%" if classify else "z.3f")


def achieves(value: float, classify: bool) -> str:
    said = score(value, classify)
    return f"gets {said} right" if classify else f"reaches an R² of {said}"


def score_name(classify: bool) -> str:
    return "accuracy" if classify else "R²"


def bar(
    value: float, low: float, high: float, words: str, kind: str = "", spread: float = 0
) -> Markup:
    """A bar from zero to `value` on an axis from `low` to `high`, with its value beside it."""

    def at(place: float) -> float:
        return 100 * (min(max(place, low), high) - low) / ((high - low) or 1)

    def span(one: float, other: float) -> str:
        return f"left:{at(min(one, other)):.1f}%;width:{abs(at(one) - at(other)):.1f}%"

    start = value if "dot" in kind else 0  # an axis that leaves out zero can carry no bar
    whisker = h.u(style=span(value - spread, value + spread)) if spread else None
    marks = h.span(h.s(style=span(0, 0)), h.i(style=span(start, value)), whisker)
    return h.span["bar", kind](marks, h.b(words))


def bench(beside: Child, *stage: Child) -> Markup:
    return h.div["bench"](h.div["controls"](beside), h.div["stage picture"](stage))


def chart(drawn: alt.LayerChart, name: str, described: str) -> Markup:
    """chart.js draws it. Its rows travel with the view, so they have no address to leak."""
    light, dark = charts.spec(drawn), charts.spec(drawn, dark=True)
    data = {"datasets": light.pop("datasets"), "light": light, "dark": dark | {"datasets": None}}
    size = f"min-height:{light['height']}px"
    box = h.div(id=f"chart-{name}", style=size, data_chart=vega.ADDRESS, data_own=True)
    saves = (
        h.button["quiet"](f"Save as {kind.upper()}", type="button", data_saves=f"{name}.{kind}")
        for kind in ("svg", "png")
    )
    return h.div["chart"](picture(box, alt=described, script=True, data=data), h.p["saves"](saves))


def say(sentence: str) -> Markup:
    """The step's outcome, which may quote the file."""
    return h.p["outcome"](sentence, role="status")


def note(words: str) -> Markup:
    """Small print of our own. `prose` remembers its words, so they must not quote the file."""
    return h.p["note"](prose(words))


def menu(name: object, label: str, options: Mapping[str, str], chosen: str, **more: Any) -> Markup:
    """A drop-down with no label in sight."""
    items = (
        h.option(text(words), value=value, selected=value == chosen)
        for value, words in options.items()
    )
    return h.select(items, name=name, aria_label=label, **more)


def pick(label: str, options: Mapping[T, str], value: T, keep: Callable[[T], object]) -> Markup:
    names = told_apart(options.values(), MENU_LETTERS)
    return controls.pick(label, dict(zip(options, names, strict=True)), value, keep)


def use_as(choices: Choices, kinds: Mapping[str, Kind]) -> None:
    both = dict(choices.question.kinds) | dict(kinds)
    choices.ask(question=replace(choices.question, kinds=tuple(both.items())))


def view_pick(
    view: View, name: str, label: str, options: Mapping[T, str], default: T
) -> tuple[T, Markup]:
    """The value of the view's field `name`, and a menu that changes it."""
    value = getattr(view, name) if getattr(view, name) in options else default
    return value, pick(label, options, value, lambda new: look(**{name: new}))


def keeps_number(name: str, low: int = 0, high: int = 1) -> Attributes:
    def keep(sent: state.Sent) -> None:
        with suppress(KeyError, ValueError):
            look(**{name: min(max(int(sent[name]), low), high)})

    return state.on(name, keep)


def view_number(view: View, name: str, label: str, high: int, **more: Any) -> tuple[int, Markup]:
    value, to = min(getattr(view, name), high), keeps_number(name, 1, high)
    return value, fields.whole_number(label, name, value, 1, high, **to, **more)


def view_flag(view: View, name: str, label: str) -> Markup:
    return fields.switch(label, name, bool(getattr(view, name)), **keeps_number(name))


def first_columns(view: View, names: list[str]) -> tuple[list[str], Markup]:
    if len(names) <= FIRST_COLUMNS + 1:
        return names, EMPTY
    switch = view_flag(view, "every_column", "Show every column")
    return names if view.every_column else names[:FIRST_COLUMNS], switch
