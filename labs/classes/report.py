"""What comes out of a class: the homework's marks, and the totals of its polls."""

import codecs
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

import pandas as pd

from ..interview.drills import DRILLS, pose
from ..progress import Event
from ..spreadsheet import as_csv
from .homework import UNTIL_RIGHT, handed_in, task_of, telling
from .room import Room, Seat
from .stage import Poll

NO_TRY, OTHER_SLIP = "Asked for the working without an answer.", "Another wrong number."
GOOD = ("opened", "right")  # the results that score a point


@dataclass(frozen=True, repr=False)
class Student:
    name: str
    marked: Mapping[str, Event]  # by task: the first try, or for code the first pass
    done: frozenset[str]
    last: int  # the time of the latest event that counts, or 0
    student_id: str = ""
    number: int = 0

    @classmethod
    def of(
        cls, name: str, events: Iterable[Event], tasks: Sequence[str], seat: Seat | None = None
    ) -> "Student":
        kept = telling(events, set(tasks))
        done = (task_of(each) for each in kept if each.right or each.kind not in UNTIL_RIGHT)
        order = sorted(kept, key=lambda each: (each.kind == "code" and each.right, -each.at))
        marked, last = {task_of(e): e for e in order}, max((e.at for e in kept), default=0)
        known = (seat.student_id, seat.number) if seat else ("", 0)
        return cls(name, marked, frozenset(done), last, *known)

    def result(self, task: str) -> str:
        if not (event := self.marked.get(task)):
            return ""
        return "opened" if event.kind == "step" else "right" if event.right else "wrong"


@dataclass(repr=False)
class Report:
    """Its totals grow with each student, so one more costs the same however many there are."""

    tasks: Sequence[str]
    due: datetime | None = None
    students: list[Student] = field(default_factory=list)
    finished: int = 0
    results: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    mistakes: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    @classmethod
    def of(cls, room: Room) -> "Report":
        report = cls(room.tasks, datetime.fromisoformat(room.due) if room.due else None)
        for seat in (each for each in room.present if each.name):  # or they have yet to return
            report.add(seat.name, handed_in(seat), seat)
        return report

    def add(self, name: str, events: Iterable[Event], seat: Seat | None = None) -> None:
        self.students.append(student := Student.of(name, events, self.tasks, seat))
        self.finished += self.has_finished(student)
        for task, event in student.marked.items():
            self.results[task][student.result(task)] += 1
            if student.result(task) == "wrong" and event.kind != "code":
                self.mistakes[task][_mistake(event)] += 1

    def has_finished(self, student: Student) -> bool:
        return student.done >= set(self.tasks)

    def score(self, student: Student) -> int:
        return sum(student.result(task) in GOOD for task in self.tasks)

    def is_late(self, student: Student) -> bool:
        return bool(self.due and student.last > 1000 * self.due.timestamp())

    def time(self, student: Student) -> str:
        """At the due time's offset, or else in UTC."""
        moment = datetime.fromtimestamp(student.last // 1000, self.due.tzinfo if self.due else UTC)
        return moment.isoformat(" ") if student.last else ""

    def csv(self) -> bytes:
        """One row a student and nothing else, as Moodle's import needs."""
        head = ["name", "finished", "tasks done", "right on the first try", *self.tasks]
        head += ["student ID", "score", "most possible", "time", "late"]

        def row(each: Student) -> list[object]:
            results = [each.result(task) for task in self.tasks]
            work = _yes(self.has_finished(each)), len(each.done), results.count("right"), *results
            marks = self.score(each), len(self.tasks), self.time(each), _yes(self.is_late(each))
            return [each.name, *work, each.student_id, *marks]

        return as_csv(pd.DataFrame(list(map(row, self.students)), columns=head))

    def for_canvas(self, title: str) -> bytes:
        """Canvas takes every further column for an assignment, and tries the ID as either kind."""
        head = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title]
        rows = [["Points Possible", "", "", "", "", len(self.tasks)]]
        for each in self.students:
            name = each.name.replace("Points Possible", "Points possible")
            rows.append([name, "", each.student_id, each.student_id, "", self.score(each)])
        return as_csv(pd.DataFrame(rows, columns=head)).removeprefix(codecs.BOM_UTF8)

    def doubles(self) -> Iterator[tuple[Student, Student]]:
        """Each with an earlier student of the same ID, the same name, or nearly the same name."""
        seen: dict[tuple[str, str], Student] = {}
        for student in self.students:
            plain = unicodedata.normalize("NFKD", student.name.casefold())
            name = "".join(sorted(re.sub(r"[^\w\s]", "", plain).split()))
            signs = [("name", name or student.name), ("id", student.student_id.casefold())]
            if not student.student_id and len(name) > 6:  # with one letter wrong, missing or added
                shorter = (name[:at] + name[at + 1 :] for at in range(len(name)))
                signs += [("near", each) for each in (name, *shorter)]
            earlier = [seen.setdefault(sign, student) for sign in signs if sign[1]]
            if first := next((each for each in earlier if each is not student), None):
                yield first, student


def _yes(so: bool) -> str:
    return "yes" if so else "no"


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


def answered(room: Room) -> list[tuple[Poll, tuple[int, ...]]]:
    """The polls that got a vote, with their totals."""
    return [(poll, votes) for poll in room.stage.polls if any(votes := room.totals(poll))]


def commonest_wrong(poll: Poll, votes: Sequence[int]) -> list[str]:
    """Several if they tie, and none if the poll has no right answer."""
    wrong = {text: n for text, n in zip(poll.options, votes, strict=True) if text not in poll.right}
    return [text for text, n in wrong.items() if poll.right and n == max(1, *wrong.values())]


def polls_csv(room: Room) -> bytes:
    rows = [
        [room.name, number, poll.question, text, n, _yes(text in poll.right) if poll.right else ""]
        for number, (poll, votes) in enumerate(answered(room), 1)
        for text, n in zip(poll.options, votes, strict=True)
    ]
    head = ["class", "poll", "question", "option", "votes", "right"]
    return as_csv(pd.DataFrame(rows, columns=head))
