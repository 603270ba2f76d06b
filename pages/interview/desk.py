"""What the steps share: the settings, the work in hand, and the parts of a card.

A card's `id` and its handler are named after what it asks. So what is typed on it survives a redraw
but never shows on the next card, and a late second click finds no handler.
"""

import random
from dataclasses import dataclass, field

from labs.interview.bank import EVER_ASKED, LEVELS, TOPICS
from labs.interview.drills import DRILLS, LAST_PROBLEM
from labs.progress import Event
from pages.parts.classes.plans import entry_of
from pages.parts.draw.markup import Markup, h
from pages.parts.draw.quiz import marked, sign
from pages.parts.host import progress, state
from pages.parts.lesson.controls import link
from pages.parts.lesson.derivations import DERIVATIONS
from pages.parts.lesson.settings import BaseSettings, choice, number

STEPS = {
    "today": "Today",
    "pitch": "30 seconds",
    "questions": "Questions",
    "derive": "Derive",
    "drills": "Drills",
    "mock": "Mock",
    "progress": "Progress",
}


@dataclass(frozen=True)
class Settings(BaseSettings):
    step: str = choice("Step", STEPS, "today")
    topic: str = choice("Topic", {"all": "All topics"} | TOPICS, "all")
    level: int = choice("Level", {0: "All"} | LEVELS, 0)
    question: str = choice("Question", {each: each for each in ("next", *EVER_ASKED)}, "next")
    derivation: str = choice("Derivation", {at: DERIVATIONS[at].name for at in DERIVATIONS}, "gini")
    drill: str = choice("Drill", {kind: drill.name for kind, drill in DRILLS.items()}, "gini")
    problem: int = number("Problem (0 for a fresh one)", 0, LAST_PROBLEM, 0)
    report: int = number("Mock interview (0 for the last)", 0, 999, 0)


def fresh_number() -> int:
    return random.randint(1, LAST_PROBLEM)


@dataclass
class Attempt:
    """What the learner has put on one card."""

    luck: int = field(default_factory=fresh_number)  # shuffles its options
    typed: str = ""
    objection: str = ""  # why what was typed came back
    answered: bool = False  # and now to be compared with the key points
    helped: bool = False  # they asked for the options
    reply: Event | None = None


@dataclass
class _Attempts:
    by_card: dict[str, Attempt] = field(default_factory=dict)


def attempt(*card: object) -> Attempt:
    cards, name = state.kept(_Attempts).by_card, " ".join(map(str, card))
    if name not in cards:
        cards[name] = Attempt()
    return cards[name]


def start_again(*card: object) -> None:
    state.kept(_Attempts).by_card.pop(" ".join(map(str, card)), None)


def happened(*kinds: str) -> list[Event]:
    return [event for event in progress.ledger().events if event.kind in kinds]


def tries(subject: str, *kinds: str) -> list[Event]:
    return [event for event in happened(*kinds) if event.subject == subject]


def outcome(right: bool, checked: bool) -> Markup:
    return sign("self", "right, self-marked", "✓") if right and not checked else marked(right)


def clock(name: str, seconds: int, left: float | None = None) -> Markup:
    """script.js counts it down: from `left` at once, or else from a press on Start."""
    ring = {"cx": 20, "cy": 20, "r": 18}
    face = h.circle(**ring), h.circle(**ring, pathLength=1)
    return h.div["clock"](
        h.svg(face, viewBox="0 0 40 40", aria_hidden=True),
        h.span(role="timer", aria_label="Time left"),
        data_clock=name,
        data_seconds=seconds,
        data_left=None if left is None else f"{left:.1f}",
    )


def lab_link(target: str, see: str) -> Markup:
    return link(target, (h.b(f"{entry_of(target).name}:"), f" {see}\N{NO-BREAK SPACE}→"), "to-lab")
