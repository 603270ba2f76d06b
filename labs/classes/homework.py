"""Homework is a list of tasks. A student's results are read from their progress events.

A task is an event's kind and subject, such as `step:oob/all`, `check:gini-half` or `drill:gini`.
"""

import json
import random
from collections.abc import Container, Iterable, Sequence
from itertools import count
from typing import Any

from .. import progress
from ..cases.tables import cause_of
from ..interview.drills import LAST_PROBLEM, fair_problem
from ..progress import Event
from .room import Keys, Room, Seat, keep_work, numbered, own_hash, seat_of
from .typed import Refusal

LONGEST_ANSWER = 300
CASES = 10_000
UNTIL_RIGHT = ("check", "code")  # these are done when they are right, and the others when tried


def task_of(event: Event) -> str:
    return f"{event.kind}:{event.subject}"


def problem_for(room: Room, seat: Seat, kind: str) -> int:
    """Neighbouring seats get numbers far apart, so no two in a class get the same problem number."""
    first = random.Random(f"{room.seed} {kind}").randrange(LAST_PROBLEM)
    return fair_problem(kind, (first + 97 * seat.number) % LAST_PROBLEM + 1)


def case_for(room: Room, seat: Seat, cause: str) -> int:
    """The seed of this student's own case with that cause."""
    seeds = (each % CASES for each in count(room.seed + 20 * seat.number))
    return next(seed for seed in seeds if cause_of(seed) == cause)


def telling(events: Iterable[Event], tasks: Container[str]) -> frozenset[Event]:
    """All that a report needs: each task's first event, and the one that made it done."""
    first: dict[tuple[str, bool], Event] = {}
    for event in sorted(events):
        if task_of(event) in tasks:
            kept = event._replace(given=event.given[:LONGEST_ANSWER], items=event.items[:1])
            first.setdefault((task_of(event), event.kind in UNTIL_RIGHT and event.right), kept)
    return frozenset(first.values())


def handed_in(seat: Seat) -> frozenset[Event]:
    return progress.read(json.dumps(seat.work["progress"])) if seat.work else frozenset()


def to_hand_in(room: Room, keys: Keys, events: Iterable[Event]) -> frozenset[Event]:
    """With those already handed in. A drill or a case counts only with the student's own numbers."""
    seat = seat_of(room, keys)
    since, numbers = seat.devices[own_hash(keys)], {"drill": problem_for, "case": case_for}

    def is_own(event: Event) -> bool:
        number = numbers.get(event.kind)
        return not number or event.items == (str(number(room, seat, event.subject)),)

    asked = (event for event in events if event.at >= since and task_of(event) in room.tasks)
    return telling({*handed_in(seat), *filter(is_own, asked)}, room.tasks)


def _as_work(events: Iterable[Event]) -> dict[str, Any]:
    return {"progress": json.loads(progress.write(events))}


def hand_in(room: Room, keys: Keys, events: Iterable[Event]) -> Room:
    return keep_work(room, keys, **_as_work(to_hand_in(room, keys, events)))


def merge(room: Room, keys: Keys, numbers: Sequence[int]) -> Room:
    """The first seat keeps its name, and takes the other's work, browsers and private code.

    Where both have tried a task, the earlier try is the first.
    """
    kept, other = (numbered(room, keys, number) for number in numbers)
    if kept is other:
        raise Refusal("Choose two different students.")
    work = _as_work(telling(handed_in(kept) | handed_in(other), room.tasks))
    devices, merged = {**kept.devices, **other.devices}, (*kept.merged, other.id, *other.merged)
    student_id = kept.student_id or other.student_id
    room = room.having(Seat(other.number, other.id, removed=True))
    return room.having(kept, work=work, devices=devices, merged=merged, student_id=student_id)
