"""What the projector shows, and the questions that it has put to the room."""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal

from .typed import Refusal

MOST_POLLS = 200
OWN = "own"


@dataclass(frozen=True)
class Poll:
    about: str  # a check's id, "guess" and its step's id, or "own" and a fingerprint
    question: str
    options: tuple[str, ...]
    right: tuple[str, ...] = ()  # shown only in the phase "answer"
    why: str = ""  # of a guess: empty until the experiment has answered
    lab: str = ""  # the address of the step that teaches it
    number: int = 0
    phase: Literal["open", "tally", "answer"] = "open"
    address: str = ""  # what the projector showed when it was asked
    votes: tuple[int, ...] = ()  # the totals, from when the next poll was asked

    @property
    def is_own(self) -> bool:
        """The lecturer wrote it, so its words are plain text."""
        return self.about.startswith(f"{OWN} ")


@dataclass(frozen=True)
class Stage:
    place: str = ""  # the id of a step
    address: str = ""  # with the lecturer's settings
    polls: tuple[Poll, ...] = ()
    showing: int = 0  # the number of the poll on screen
    asked: int = 0

    @property
    def poll(self) -> Poll | None:
        return next((each for each in reversed(self.polls) if each.number == self.showing), None)

    def takes_votes(self, poll: Poll) -> bool:
        """A seat keeps its votes in the last two polls. Of the others, only the totals are left."""
        return poll.number >= self.asked - 1

    def latest(self, about: str, before: float = math.inf) -> Poll | None:
        same = (each for each in self.polls if each.about == about and each.number < before)
        return max(same, key=lambda each: each.number, default=None)

    def moved(self, place: str, address: str) -> "Stage":
        showing = self.showing if place == self.place else 0
        return replace(self, place=place, address=address, showing=showing)

    def asking(self, poll: Poll) -> "Stage":
        if len(self.polls) >= MOST_POLLS:
            raise Refusal(f"A class can be asked {MOST_POLLS} questions. Start another class.")
        number = self.asked + 1
        new = replace(poll, number=number, phase="open", address=self.address, votes=())
        return replace(self, polls=(*self.polls, new), showing=number, asked=number)

    def show(self, number: int = 0) -> "Stage":
        """That poll as it was left, with its votes. With no number, the step alone."""
        return replace(self, showing=number)

    def with_poll(self, number: int, **changes: Any) -> "Stage":
        polls = (replace(each, **changes) if each.number == number else each for each in self.polls)
        return replace(self, polls=tuple(polls))
