"""The row above a page's picture: its steps, the seed, and reset, share and present."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from pages.parts.classes import plans
from pages.parts.draw import chips
from pages.parts.draw.fields import whole_number
from pages.parts.draw.icons import icon
from pages.parts.draw.markup import Markup, h, join
from pages.parts.host import state
from pages.parts.lesson import course, share
from pages.parts.lesson.controls import action, button, card, dialog
from pages.parts.lesson.settings import MAX_SEED, seed_after


@lru_cache(maxsize=256)
def _face(label: str, drawn: str) -> Markup:
    return join(icon(drawn), h.span(label))


def _tool(label: str, drawn: str, act: Callable[[], object], name: str = "") -> Markup:
    return action(_face(label, drawn), act, name or label, title=label)


_TABLE_NOTE = "Income is in thousands a month. Debt ratio is the share of income that goes on debt."
_APPLICANTS = h.button(
    _face("The eight", "table"),
    type="button",
    popovertarget="applicants",
    title="The eight applicants’ table",
) + card("applicants", chips.TABLE, h.p["note"](_TABLE_NOTE), kind="wide")


def toolbar(steps: Markup, on_the_eight: bool = False) -> Markup:
    now, tools = state.current(), [_APPLICANTS] if on_the_eight else []
    if "seed" in now.rules():
        seed = whole_number("Seed", "seed", now.seed, 0, MAX_SEED)
        dice = button(_face("New seed", "dice"), _new_seed, name="New seed", title="New seed")
        tools += [seed, dice]
    if state.page().is_lesson:
        sharing = dialog(_face("Share", "share"), "Share exactly this", share.panel, title="Share")
        tools += [_tool("Reset", "reset", _reset), sharing, *presenting_tools()]
    return h.div["toolbar"](steps, h.div["lab-tools"](tools))


def _new_seed(now: Any) -> dict[str, int]:
    return {"seed": seed_after(now.seed)}


def _reset() -> None:
    """Back to how this step opened."""
    place = course.here()
    state.reset({} if place.opening() == type(state.current())() else dict(place.query))


def presenting_tools() -> list[Markup]:
    if not state.presenting():
        return [_tool("Present", "present", partial(state.present, True))]
    ways = zip(("Back", "Next"), ("previous", "next"), plans.turns(), strict=True)
    turns = [
        _tool(f"{word}: {turn.title}", word.lower(), turn.present, name)
        for word, name, turn in ways
        if turn
    ]
    return [*turns, _tool("Stop presenting", "close", partial(state.present, False))]
