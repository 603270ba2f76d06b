"""Guess first: one click that moves the lab to the setting it asked about."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from pages.parts import jobs
from pages.parts.draw.ballot import UNFINISHED
from pages.parts.draw.markup import EMPTY, Markup, h, sets
from pages.parts.host import progress, state
from pages.parts.lesson import course

R = TypeVar("R")
Revealed = tuple[list[str], str]  # the right options, and a sentence


class Guess(NamedTuple):
    question: str
    options: Sequence[str]
    moves: Mapping[str, Any]  # from the step's opening settings to those that the question is about
    # It works out the answer for those settings. It may ask for a job, and is None until that ends.
    reveal: Callable[[Any], tuple[Sequence[str], str] | None]

    def carry_out(self, place: course.Place) -> None:
        state.move_to({**place.opening().apart_from_defaults(), **self.moves})


def final(run: jobs.Progress[R]) -> R | None:
    """An answer rests on the whole experiment, never on its result so far."""
    return run.result if run.finished else None


def nearest(options: Mapping[str, float], found: float) -> list[str]:
    """The right option of a guess whose options stand for numbers."""
    return [min(options, key=lambda option: abs(options[option] - found))]


@dataclass
class _Answer:
    step: str
    chosen: str
    settings: dict[str, str]  # those that the question was about
    right: bool = False
    why: str = ""  # empty until the experiment has answered


@dataclass
class _Guesses:
    closed: set[str] = field(default_factory=set)  # the steps whose guess is answered or skipped
    latest: _Answer | None = None


def asking(guess: Guess | None) -> Markup:
    """The question, unless it is closed, or the learner's link has already answered it."""
    guesses, place = state.kept_for_visit(_Guesses), course.here()
    linked = state.kept_for_visit(state.Arrival).query
    if not guess or place.id in guesses.closed or _spoiled(place, tuple(linked.items())):
        return EMPTY

    def take(sent: state.Sent) -> None:
        guesses.closed.add(place.id)
        if chosen := {str(at): text for at, text in enumerate(guess.options)}.get(sent["option"]):
            guess.carry_out(place)
            guesses.latest = _Answer(place.step, chosen, state.current().query())

    options = (h.button(text, **sets(option=at)) for at, text in enumerate(guess.options))
    return h.div["guess open"](
        h.p(h.b("Guess first."), f" {guess.question}"),
        h.div(options, h.button["quiet"]("Skip", **sets(option="skip"))),
        **state.on(f"guess {place.id}", take),
    )


@lru_cache(maxsize=512)
def _spoiled(place: course.Place, link: tuple[tuple[str, str], ...]) -> bool:
    """The link sets something that neither the course nor the page's own defaults would."""
    defaults = place.entry.settings()()
    linked = defaults.read(dict(link))
    openings = (place.opening(), defaults.read({"step": place.step}))
    arrived_here = course.place_of(place.entry, getattr(linked, "step", "")) == place
    return arrived_here and not any(map(linked.same_but_for_seed, openings))


def verdict(by_step: Mapping[str, Guess | None]) -> Markup:
    """On the latest guess, for as long as the lab shows what it asked about."""
    answer = state.kept_for_visit(_Guesses).latest
    if not (answer and (guess := by_step.get(answer.step))):
        return EMPTY
    if not answer.why and (revealed := guess.reveal(type(state.current())().read(answer.settings))):
        answer.right, answer.why = answer.chosen in revealed[0], revealed[1]
        page = state.page()
        asked_at = (course.place_of(page, answer.step).id,)
        progress.note("guess", page.path, given=answer.chosen, right=answer.right, items=asked_at)
    if answer.settings != state.current().query():
        return EMPTY
    said = answer.why and (h.b("Right." if answer.right else "Not this time."), f" {answer.why}")
    words = f"You guessed “{answer.chosen}”. ", said or UNFINISHED
    return h.div["guess"](h.p(words, role="status", tabindex=-1))
