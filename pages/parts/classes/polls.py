"""Puts a question to the room: a step's guess, a check of its lab, or the lecturer's own.

The poll stands in the class, so a reload loses nothing. With no class it stands in the tab, and goes
from the question straight to the answer. Page Up takes back what Page Down did, and no key loses a vote.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from labs.classes import room as rules
from labs.classes.plans import Stop
from labs.classes.room import Room
from labs.classes.stage import OWN, Poll, Stage
from pages.parts.catalog import BY_PATH, beside
from pages.parts.classes import classroom, forms, leading, plans
from pages.parts.draw import ballot
from pages.parts.draw.markup import EMPTY, Markup, h, join, prose
from pages.parts.host import state
from pages.parts.lesson import course
from pages.parts.lesson.checks import Check
from pages.parts.lesson.controls import action, close_dialogs, dialog, pick
from pages.parts.lesson.course import Place
from pages.parts.lesson.guess import Guess

LONG = 400  # characters, from which a question needs smaller type to fit the projector


@dataclass
class _Alone:
    stage: Stage = field(default_factory=Stage)


@dataclass
class _Left:
    """The poll that the clicker has just moved on from."""

    number: int = 0
    address: str = ""
    arrived: str = ""


def lab_of(check: Check) -> Place:
    path, _, step = check.step.partition("/")
    return course.place_of(BY_PATH.get(path, BY_PATH[""]), step)


def _own(stop: Stop) -> Poll:
    about = f"{OWN} {state.fingerprint(stop.question, stop.options, stop.right)} {bool(stop.right)}"
    right = (stop.right,) if stop.right else ()
    return Poll(about, stop.question, stop.options, right, lab=stop.show)


def _turnout(poll: Poll, room: Room | None) -> Markup:
    if not room:
        return EMPTY
    words = h.b(sum(room.totals(poll))), f" of {len(room.present)} have answered"
    return h.p["turnout"](words, role="status")


class Lectern:
    """One presented view's questions, and the class that it leads, if any."""

    def __init__(self, guesses: Mapping[str, Guess], checks: Sequence[Check]) -> None:
        """`guesses` are the lab's, by the id of their step."""
        self.guesses, self.checks = {f"guess {at}": guesses[at] for at in guesses}, checks
        self.room, hosted = leading.lead(), plans.hosted()
        self.planned = _own(hosted.stop) if hosted and hosted.stop.question else None
        self._alone = state.kept(_Alone)
        self._alone.stage = self._alone.stage.moved(*leading.spot())
        if self.planned and not self.poll and state.tab().moved:
            self._ask(self.planned)
        self._learn_the_answer()

    @property
    def stage(self) -> Stage:
        return self.room.stage if self.room else self._alone.stage

    @property
    def poll(self) -> Poll | None:
        return self.stage.poll if self.stage.place == leading.spot()[0] else None

    @property
    def fills_the_screen(self) -> bool:
        """A guess takes the place of the controls. Another question needs no picture."""
        return bool(self.poll and self.poll.about not in self.guesses)

    def _direct(self, change: Callable[[Stage], Stage]) -> None:
        if self.room:
            self.room = classroom.change(self.room, rules.direct, change)
        else:
            self._alone.stage = replace(stage := change(self.stage), polls=stage.polls[-2:])

    def _ask(self, poll: Poll, again: bool = False) -> None:
        """One that was put away before its answer comes back with its votes."""
        here, last = leading.spot(), self.stage.latest(poll.about)
        close_dialogs()
        unsettled = last and last.phase != "answer" and self.stage.takes_votes(last) and not again
        if unsettled and last and self.room and any(self.room.totals(last)):
            self._direct(lambda stage: stage.moved(*here).show(last.number))
        else:
            self._direct(lambda stage: stage.moved(*here).asking(poll))

    def _turn(self, poll: Poll, phase: str, **changes: Any) -> None:
        """A guess's answer sets the lab, perhaps to another step. The poll goes with it, and back."""
        if (guess := self.guesses.get(poll.about)) and phase == "answer":
            guess.carry_out(course.here())
            changes |= {"why": ""}
        elif guess and poll.phase == "answer":
            state.move_to(vars(Place.at(poll.address).opening()))
        here, at = leading.spot(), poll.number
        self._direct(lambda now: now.moved(*here).show(at).with_poll(at, phase=phase, **changes))

    def _ask_again(self, poll: Poll) -> None:
        self._turn(poll, "tally")
        self._ask(poll, again=True)

    def _learn_the_answer(self) -> None:
        if not (poll := self.poll) or poll.phase != "answer" or poll.why:
            return
        if self.stage.address != leading.spot()[1]:
            return  # another window of the lecturer's leads, and this one shows other settings
        guess = self.guesses.get(poll.about)
        answers = {check.id: ([check.right], check.why) for check in self.checks}
        if found := guess.reveal(state.current()) if guess else answers.get(poll.about):
            right, why = tuple(found[0]), found[1]
            self._direct(lambda stage: stage.with_poll(poll.number, right=right, why=why))

    def strip(self) -> Markup:
        """Beside the heading: the class's code, and the way to ask."""
        return h.div["lectern"](leading.badge(self.room), not self.poll and self._asking())

    def _asking(self) -> Markup:
        here = course.here()

        def ask(label: Markup | str, poll: Poll) -> Markup:
            name = f"ask {here.id} {poll.about} {poll.number}"
            return action(label, partial(self._ask, poll), name)

        def check(each: Check) -> Markup:
            told = tuple(each.options), (each.right,), each.why, lab_of(each).target
            return ask(prose(each.question), Poll(each.id, each.question, *told))

        def take(sent: state.Sent) -> None:
            lab = here.target if here.entry.is_lesson else ""
            self._ask(_own(Stop("", show=lab, **forms.question_in(sent)).checked()))

        def questions() -> Markup:
            typed = forms.form("Ask the room", take, *forms.question(Stop("")))
            lately = {each.about: each for each in self.stage.polls[-2:] if each.is_own}.values()
            again = (ask(each.question, each) for each in lately)
            return h.div["questions"](map(check, self.checks), again, typed)

        buttons = [ask("This stop’s question", self.planned)] if self.planned else []
        if guess := self.guesses.get(about := f"guess {here.id}"):
            poll = Poll(about, guess.question, tuple(guess.options), lab=here.target)
            buttons.append(ask("Guess", poll))
        return join(buttons, dialog("Ask", "Put a question to the room", questions))

    def card(self) -> Markup:
        """Call it after the toolbar is drawn: it takes the clicker over from that."""
        left, poll = state.kept(_Left), self.poll
        if left.arrived == state.address():
            state.take_over("previous", lambda _sent: self._return_to(left))
        if not poll:
            return EMPTY
        if self.room:
            leading.note_showing(self.room)
        long = len(poll.question + "".join(poll.options)) > LONG and "long"
        return h.div["poll", self.fills_the_screen and "alone", long](
            ballot.question(poll, self.room),
            ballot.results(poll, self.room),
            ballot.explanation(poll) if poll.phase == "answer" else _turnout(poll, self.room),
            h.p["row-of"](self._buttons(poll)),
        )

    def _buttons(self, poll: Poll) -> Markup:
        def button(label: str, act: Callable[[], object], kind: str = "") -> Markup:
            return action(label, act, f"{label} {poll.number}", kind)

        keyless = poll.is_own and poll.about.endswith("False")  # it came with no right answer
        has_answer = poll.right or not keyless
        offered = {"open": self.stage.takes_votes(poll), "tally": self.room, "answer": has_answer}
        phases = [phase for phase, so in offered.items() if so or phase == poll.phase]
        before, after = beside(poll.phase, phases)
        close = partial(self._direct, Stage.show)
        back = partial(self._turn, poll, before) if before else close
        onward = partial(self._turn, poll, after) if after else partial(self._move_on, poll)
        state.take_over("next", lambda _sent: onward())
        if before or not self.planned:
            state.take_over("previous", lambda _sent: back())
        marks: dict[tuple[str, ...], str] = {(): "None"} | {(text,): text for text in poll.options}

        def mark(right: tuple[str, ...]) -> None:
            self._turn(poll, "answer" if right else "tally" if self.room else "open", right=right)

        return join(
            after and button(f"Show the {after}", onward, "primary"),
            poll.phase != "open" and button("Ask again", partial(self._ask_again, poll)),
            not self.planned and button("Close", close),
            keyless and after != "tally" and pick("The right answer", marks, poll.right, mark),
        )

    def _move_on(self, poll: Poll) -> None:
        if turn := plans.turns()[1]:
            left, address = state.kept(_Left), state.address()
            turn.present()
            left.number, left.address, left.arrived = poll.number, address, state.address()
            self._direct(Stage.show)

    def _return_to(self, left: _Left) -> None:
        state.go(left.address)
        here, left.arrived = leading.spot(), ""
        self._direct(lambda stage: stage.moved(*here).show(left.number))
