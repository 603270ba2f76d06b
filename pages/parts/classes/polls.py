"""Puts a presented step's guess, or a check of its lab, to the room.

The poll stands in the class, so a reload loses nothing. With no class it stands in the tab, and goes
from the question straight to the answer.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from labs.classes import room as rules
from labs.classes.room import Poll, Room, Stage
from pages.parts.classes import classroom
from pages.parts.draw import ballot
from pages.parts.draw.markup import EMPTY, Markup, h, join, prose
from pages.parts.host import state
from pages.parts.lesson import course
from pages.parts.lesson.checks import Check
from pages.parts.lesson.controls import action, close_dialogs, dialog
from pages.parts.lesson.guess import Guess


@dataclass
class _Alone:
    stage: Stage = Stage()


class Lectern:
    """One presented view's questions, and the class that it leads, if any."""

    def __init__(self, guesses: Mapping[str, Guess], checks: Sequence[Check]) -> None:
        """`guesses` are the lab's, by the id of their step."""
        self.guesses, self.checks, self.place = (
            {f"guess {at}": guesses[at] for at in guesses},
            checks,
            course.here(),
        )
        self.room: Room | None = classroom.lead()
        self._alone = state.kept_for_visit(_Alone)
        self._alone.stage = self._alone.stage.moved(self.place.id, "")
        self._learn_the_answer()

    @property
    def poll(self) -> Poll | None:
        stage = self.room.stage if self.room else self._alone.stage
        return stage.poll if stage.place == self.place.id else None

    @property
    def fills_the_screen(self) -> bool:
        """A guess takes the place of the controls. A check needs no picture."""
        return bool(self.poll and self.poll.about not in self.guesses)

    def _direct(self, change: Callable[[Stage], Stage]) -> None:
        if self.room:
            self.room = classroom.change(self.room, rules.direct, change)
        else:
            self._alone.stage = change(self._alone.stage)

    def _amend(self, poll: Poll, **changes: Any) -> None:
        self._direct(lambda stage: stage.with_poll(poll.number, **changes))

    def _ask(self, poll: Poll) -> None:
        close_dialogs()
        here = self.place.id, classroom.shown_here()
        self._direct(lambda stage: stage.moved(*here).asking(poll))

    def _reveal(self, poll: Poll) -> None:
        """A guess may lead to another step of its lab. The poll goes with it."""
        if guess := self.guesses.get(poll.about):
            guess.carry_out(self.place)
        there = course.here().id
        self._direct(
            lambda stage: replace(stage, place=there).with_poll(poll.number, phase="answer")
        )

    def _learn_the_answer(self) -> None:
        """It is stored only after the reveal, so no phone can be sent it earlier."""
        if not (poll := self.poll) or poll.phase != "answer" or poll.why:
            return
        if self.room and self.room.stage.address != classroom.shown_here():
            return  # another window of the lecturer's leads, and this one shows other settings
        guess = self.guesses.get(poll.about)
        answers = {check.id: ([check.right], check.why) for check in self.checks}
        if found := guess.reveal(state.current()) if guess else answers.get(poll.about):
            self._amend(poll, right=tuple(found[0]), why=found[1])

    def strip(self) -> Markup:
        """Beside the heading: the class's code, and the way to ask."""
        return h.div["lectern"](classroom.badge(self.room), not self.poll and self._asking())

    def _asking(self) -> Markup:
        def ask(label: Markup | str, poll: Poll) -> Markup:
            return action(label, partial(self._ask, poll), f"ask {self.place.id} {poll.about}")

        polls = [Poll(check.id, check.question, tuple(check.options)) for check in self.checks]
        listed = h.div["questions"](ask(prose(poll.question), poll) for poll in polls)
        guess = self.guesses.get(about := f"guess {self.place.id}")
        return join(
            ask("Guess", Poll(about, guess.question, tuple(guess.options))) if guess else None,
            bool(polls) and dialog("Checks", "Put a check to the room", lambda: listed),
        )

    def card(self) -> Markup:
        """The clicker works it too: on to its next phase, or back to the step."""
        if not (poll := self.poll):
            return EMPTY

        def button(label: str, act: Callable[[], object], kind: str = "") -> Markup:
            return action(label, act, f"{label} {poll.number}", kind)

        close = partial(self._direct, Stage.without_poll)
        state.take_over("previous", lambda _sent: close())
        if poll.phase == "answer":
            buttons = [button("Close the question", close)]
        else:
            label, onward = "Show the answer", partial(self._reveal, poll)
            if self.room and poll.phase == "open":
                label, onward = "Show the tally", partial(self._amend, poll, phase="tally")
            state.take_over("next", lambda _sent: onward())
            again = partial(self._ask, replace(poll, again=True))
            buttons = [
                button(label, onward, "primary"),
                button("Ask again", again) if poll.phase == "tally" else button("Cancel", close),
            ]
        return h.div["poll", self.fills_the_screen and "alone"](
            ballot.question(poll),
            ballot.results(poll, self.room),
            self._turnout(poll),
            h.p["row-of"](buttons),
        )

    def _turnout(self, poll: Poll) -> Markup:
        if poll.phase == "answer":
            return ballot.explanation(poll)
        if not self.room:
            return EMPTY
        answered = sum(self.room.tally(poll.number, len(poll.options)))
        words = h.b(answered), f" of {len(self.room.present)} have answered"
        return h.p["turnout"](words, role="status")
