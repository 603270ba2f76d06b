"""Homework is a list of tasks. A student's results are read from their progress events.

A task is an event's kind and subject, such as `step:oob/all`, `check:gini-half` or `drill:gini`.
"""

import json
import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from .. import progress
from ..interview.drills import DRILLS, LAST_PROBLEM, fair_problem, pose
from ..progress import Event
from ..spreadsheet import as_csv
from .room import Keys, Room, Seat, keep_work, seat_of

LONGEST_ANSWER = 300
NO_TRY, OTHER_SLIP = "Asked for the working without an answer.", "Another wrong number."


def task_of(event: Event) -> str:
    return f"{event.kind}:{event.subject}"


def problem_for(room: Room, seat: Seat, kind: str) -> int:
    """Neighbouring seats get numbers far apart, so no two in a class get the same problem number."""
    first = random.Random(f"{room.seed} {kind}").randrange(LAST_PROBLEM)
    return fair_problem(kind, (first + 97 * seat.number) % LAST_PROBLEM + 1)


def telling(events: Iterable[Event], tasks: Sequence[str]) -> frozenset[Event]:
    """All that a report needs: each task's first event, and a check's first right one."""
    first: dict[tuple[str, bool], Event] = {}
    for event in sorted(events):
        if task_of(event) in tasks:
            kept = event._replace(given=event.given[:LONGEST_ANSWER], items=event.items[:1])
            first.setdefault((task_of(event), event.kind == "check" and event.right), kept)
    return frozenset(first.values())


def handed_in(seat: Seat) -> frozenset[Event]:
    return progress.read(json.dumps(seat.work["progress"])) if seat.work else frozenset()


def to_hand_in(room: Room, seat: Seat, events: Iterable[Event]) -> frozenset[Event]:
    """With those already handed in. A drill counts only with the student's own numbers."""
    own = (
        event
        for event in events
        if task_of(event) in room.tasks
        and (event.kind != "drill" or event.items == (str(problem_for(room, seat, event.subject)),))
    )
    return telling({*handed_in(seat), *own}, room.tasks)


def hand_in(room: Room, keys: Keys, events: Iterable[Event]) -> Room:
    kept = to_hand_in(room, seat_of(room, keys), events)
    return keep_work(room, keys, progress=json.loads(progress.write(kept)))


@dataclass(frozen=True, repr=False)
class Student:
    name: str
    first: Mapping[str, Event]  # by task
    done: frozenset[str]  # a step once opened, a check once right, a drill once closed
    number: int = 0

    @classmethod
    def of(
        cls, name: str, events: Iterable[Event], tasks: Sequence[str], number: int = 0
    ) -> "Student":
        kept = sorted(telling(events, tasks), reverse=True)
        done = frozenset(task_of(each) for each in kept if each.kind != "check" or each.right)
        return cls(name, {task_of(each): each for each in kept}, done, number)

    @property
    def right_first_time(self) -> int:
        return sum(event.right for event in self.first.values())

    def result(self, task: str) -> str:
        if not (event := self.first.get(task)):
            return ""
        return "opened" if event.kind == "step" else "right" if event.right else "wrong"


@dataclass(frozen=True, repr=False)
class Report:
    tasks: Sequence[str]
    students: Sequence[Student]

    @classmethod
    def of(cls, room: Room) -> "Report":
        students = [
            Student.of(seat.name, handed_in(seat), room.tasks, seat.number) for seat in room.present
        ]
        return cls(room.tasks, students)

    def has_finished(self, student: Student) -> bool:
        return student.done >= set(self.tasks)

    def first_tries(self, task: str) -> list[Event]:
        return [student.first[task] for student in self.students if task in student.first]

    def mistakes(self, task: str) -> list[tuple[str, int]]:
        """The wrong first tries, the commonest first."""
        wrong = (each for each in self.first_tries(task) if each.kind != "step" and not each.right)
        return Counter(map(_mistake, wrong)).most_common()

    def csv(self) -> bytes:
        head = ["name", "finished", "tasks done", "right on the first try", *self.tasks]
        rows = [
            [
                student.name,
                "yes" if self.has_finished(student) else "no",
                len(student.done),
                student.right_first_time,
                *map(student.result, self.tasks),
            ]
            for student in self.students
        ]
        return as_csv(pd.DataFrame(rows, columns=head))


def _mistake(event: Event) -> str:
    """Each student's drill has other numbers, so its wrong answers are told apart by their cause."""
    if event.kind != "drill":
        return event.given
    if not event.given:
        return NO_TRY
    problem = "".join(event.items)
    if event.subject not in DRILLS or not (problem.isdecimal() and len(problem) < 10):
        return OTHER_SLIP
    pairs = zip(pose(event.subject, int(problem)).blanks, event.given.split("; "), strict=False)
    slips = (blank.slip(text) for blank, text in pairs if not blank.accepts(text))
    return next(filter(None, slips), OTHER_SLIP)
