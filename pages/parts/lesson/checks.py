"""Quick checks: a question, a right answer, and for each wrong answer why it is wrong."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from pages.parts.draw.markup import Markup, h, prose, sets
from pages.parts.host import progress, state
from pages.parts.lesson import course, glossary
from pages.parts.lesson.controls import link


@dataclass(frozen=True, eq=False)
class Check:
    id: str  # progress stores it: never change or reuse one
    step: str  # the id of the step that teaches it
    question: str
    right: str
    why: str
    wrong: Mapping[str, str]  # each wrong answer, and what to say to someone who chose it
    shuffled: bool = True  # otherwise the options stand in alphabetical order

    @cached_property
    def options(self) -> list[str]:
        options = [self.right, *self.wrong]
        random.Random(self.id).shuffle(options)
        return options if self.shuffled else sorted(options)

    def feedback(self, chosen: str) -> Markup:
        if chosen == self.right:
            return h.b("Right. ") + glossary.tappable(prose(self.why))
        return h.b("Not quite. ") + glossary.tappable(prose(self.wrong[chosen]))


@dataclass
class _Tries:
    by_check: dict[str, list[str]] = field(default_factory=dict)


def _key(check: Check) -> str:
    """One id may stand for a question whose numbers change."""
    return state.fingerprint(check.id, check.question)


def tries(check: Check) -> list[str]:
    """What this tab has chosen so far, in order."""
    tried = state.kept(_Tries).by_check.get(_key(check), ())
    return [each for each in tried if each in check.options]


def ask_again(check: Check) -> None:
    state.kept(_Tries).by_check.pop(_key(check), None)


def draw(check: Check) -> Markup:
    """It stays open until the right answer is found. Progress keeps every try."""
    tried = tries(check)

    def take(sent: state.Sent) -> None:
        chosen = check.options[int(sent["option"])]
        if chosen not in tried and check.right not in tried:
            state.kept(_Tries).by_check[_key(check)] = [*tried, chosen]
            right, items = chosen == check.right, () if tried else ("first",)
            progress.note("check", check.id, given=chosen, right=right, items=items)

    return _card(check, tuple(tried), course.here(), **state.on(f"check {check.id}", take))


@lru_cache(maxsize=512)
def _card(check: Check, tried: tuple[str, ...], here: course.Place, **to: str) -> Markup:
    def option(number: int, text: str) -> Markup:
        fate = ("right" if text == check.right else "wrong") if text in tried else ""
        closed = bool(fate) or check.right in tried
        return h.button[fate](prose(text), aria_disabled=closed, **sets(option=number))

    again, place = None, course.ON_PATH.get(check.step)
    if tried and check.right not in tried and place and place != here:
        again = (" ", link(place.target, f"See it again: {place.title}"))
    return h.div["check"](
        h.p["asked"](glossary.tappable(prose(check.question))),
        h.div["options"](option(*each) for each in enumerate(check.options)),
        h.p["feedback"](tried and check.feedback(tried[-1]), again, role="status"),
        id=f"check-{check.id}",
        **to,
    )
