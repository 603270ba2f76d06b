"""A class at one moment, and every change that may be made to it.

A change is a function from a room to a room, which raises `Refusal` unless the keys allow it. The
store runs it on the latest room, under that room's lock, so no rule can be raced.
"""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from typing import Any

from .plans import Plan
from .stage import Poll, Stage
from .typed import LETTERS, Refusal, as_code, as_line

MOST_CLASSES, MOST_CLASSES_EACH, MOST_SEATS, MOST_DEVICES = 2000, 100, 500, 10
IDLE_DAYS, PLAN_IDLE_DAYS = 90, 730
CODE_LENGTH, PRIVATE_LENGTH = 6, 12

Keys = Sequence[str]  # a browser's own secret, and then those of the links that it has opened


@dataclass(frozen=True, repr=False)
class Seat:
    """One student."""

    number: int
    id: str  # a secret, from which their private code follows
    name: str = ""
    work: Mapping[str, Any] = field(default_factory=dict)  # votes, draws, tree, progress
    removed: bool = False
    student_id: str = ""
    # By the hash of each browser's key: the time from which its progress is this student's.
    devices: Mapping[str, int] = field(default_factory=dict)
    merged: tuple[str, ...] = ()  # the ids of the seats that have become part of this one

    def vote(self, poll: int) -> int | None:
        return self.work.get("votes", {}).get(str(poll))


@dataclass(frozen=True, repr=False)
class Room:
    """A live class, a homework or a plan: all three are kept, shared and erased alike."""

    code: str
    key_hash: str
    seed: int
    created: int  # seconds since 1970
    tasks: tuple[str, ...] = ()  # a homework's
    joining: bool = True
    stage: Stage = field(default_factory=Stage)
    version: int = 0
    name: str = ""
    due: str = ""  # as ISO 8601 writes it, with the lecturer's offset from UTC
    asks_id: bool = False
    revoked: int = 0  # how many of its assistant's links have been
    plan: Plan | None = None
    seats: Mapping[str, Seat] = field(default_factory=dict)  # by id

    @property
    def kind(self) -> str:
        return "plan" if self.plan else "homework" if self.tasks else "class"

    @cached_property
    def present(self) -> list[Seat]:
        kept = (seat for seat in self.seats.values() if not seat.removed)
        return sorted(kept, key=lambda seat: seat.number)

    @cached_property
    def removed(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.removed]

    @cached_property
    def _by_device(self) -> dict[str, Seat]:
        return {device: seat for seat in self.seats.values() for device in seat.devices}

    def leading_key(self, keys: Keys) -> str | None:
        return next((key for key in keys if hashed(key) == self.key_hash), None)

    @property
    def assistants_key(self) -> str:
        return hashed(f"assistant {self.key_hash} {self.code} {self.revoked}")[:32]

    def may_read(self, keys: Keys) -> bool:
        return bool(self.leading_key(keys)) or self.assistants_key in keys

    def seat(self, keys: Keys) -> Seat | None:
        seat = self._by_device.get(hashed(keys[0])) if keys else None
        return None if seat and seat.removed else seat

    def totals(self, poll: Poll) -> tuple[int, ...]:
        if not self.stage.takes_votes(poll):
            return poll.votes
        votes = [seat.vote(poll.number) for seat in self.present]
        return tuple(map(votes.count, range(len(poll.options))))

    def obstacle(self, keys: Keys) -> str:
        """Why a browser cannot take a seat."""
        if self.seat(keys):
            return ""
        if keys and hashed(keys[0]) in self._by_device:
            return "The lecturer has removed you from this class. They can let you back in."
        if not self.joining:
            return "The lecturer has closed joining. Ask them to open it again."
        if len(self.present) >= MOST_SEATS:
            return f"This class is full: the limit is {MOST_SEATS} students."
        return ""

    def having(self, seat: Seat, **changes: Any) -> "Room":
        return replace(self, seats={**self.seats, seat.id: replace(seat, **changes)})


def hashed(key: str) -> str:
    """A key is 128 random bits, so it needs neither salt nor a slow hash."""
    return sha256(key.encode()).hexdigest()


def own_hash(keys: Keys) -> str:
    if not keys:
        raise Refusal("This browser sent no key. Reload the page, and try again.")
    return hashed(keys[0])


def new_code() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH))


def private_code(seat_id: str) -> str:
    """With it, a student carries on in another browser."""
    digest = sha256(f"private {seat_id}".encode()).digest()
    letters = "".join(LETTERS[byte % len(LETTERS)] for byte in digest[:PRIVATE_LENGTH])
    return "-".join(letters[at : at + 4] for at in range(0, PRIVATE_LENGTH, 4))


# A student's changes


def join(room: Room, keys: Keys, name: str = "", student_id: str = "", since: int = 0) -> Room:
    if room.seat(keys):
        return room
    if obstacle := room.obstacle(keys):
        raise Refusal(obstacle)
    device, number = own_hash(keys), len(room.seats) + 1
    seat = Seat(number, hashed(f"{keys[0]} {room.code} {number}"), devices={device: since})
    return _named(room, seat, name, student_id) if room.tasks else room.having(seat)


def carry_on(room: Room, keys: Keys, typed: str, since: int) -> Room:
    """A seat opens to its private code alone, and never to a name."""
    wanted, device = as_code(typed), own_hash(keys)
    for seat in room.present:
        if any(as_code(private_code(each)) == wanted for each in (seat.id, *seat.merged)):
            for other in [each for each in room.seats.values() if device in each.devices]:
                devices = {known: at for known, at in other.devices.items() if known != device}
                room = room.having(other, devices=devices)
            recent = sorted(seat.devices.items(), key=lambda each: each[1])[1 - MOST_DEVICES :]
            return room.having(seat, devices={**dict(recent), device: since})
    raise Refusal("That is not a private code of this homework. Check each letter.")


def rename(room: Room, keys: Keys, name: str, student_id: str, number: int = 0) -> Room:
    """One's own seat, or for the lecturer the seat of that number."""
    seat = numbered(room, keys, number) if number else seat_of(room, keys)
    return _named(room, seat, name, student_id)


def _named(room: Room, seat: Seat, name: str, student_id: str) -> Room:
    name = as_line(name, "the name", needed=True)
    student_id = as_line(student_id, "the student ID", needed=True) if room.asks_id else ""
    return room.having(seat, name=name, student_id=student_id)


def seat_of(room: Room, keys: Keys) -> Seat:
    if not (seat := room.seat(keys)):
        raise Refusal("You are not in this class.")
    return seat


def keep_work(room: Room, keys: Keys, **work: Any) -> Room:
    seat = seat_of(room, keys)
    return room.having(seat, work={**seat.work, **work})


def vote(room: Room, keys: Keys, number: int, option: int) -> Room:
    """It replaces this seat's vote."""
    stage, poll = room.stage, room.stage.poll
    if not poll or (poll.number, poll.phase) != (number, "open") or not stage.takes_votes(poll):
        raise Refusal("The question closed before your answer arrived.")
    if option not in range(len(poll.options)):
        raise Refusal("That is not one of the answers.")
    kept = {str(each): seat_of(room, keys).vote(each) for each in (stage.asked - 1, stage.asked)}
    return keep_work(room, keys, votes=kept | {str(number): option})


# The lecturer's changes


def require_lecturer(room: Room, keys: Keys) -> None:
    if not room.leading_key(keys):
        raise Refusal("Only the browser that started this class can run it.")


def amend(room: Room, keys: Keys, changes: Callable[[Room], Mapping[str, Any]]) -> Room:
    require_lecturer(room, keys)
    return replace(room, **changes(room))


def direct(room: Room, keys: Keys, change: Callable[[Stage], Stage]) -> Room:
    """A poll that stops taking votes keeps its totals. One that got none, as in a rehearsal, goes."""
    require_lecturer(room, keys)
    stage = change(room.stage)
    for poll in room.stage.polls[-2:]:
        if not stage.takes_votes(poll):
            stage = stage.with_poll(poll.number, votes=room.totals(poll))
    polls = tuple(poll for poll in stage.polls if stage.takes_votes(poll) or any(poll.votes))
    return replace(room, stage=replace(stage, polls=polls))


def numbered(room: Room, keys: Keys, number: int, removed: bool = False) -> Seat:
    require_lecturer(room, keys)
    for seat in room.seats.values():
        if (seat.number, seat.removed) == (number, removed):
            return seat
    raise Refusal(f"Student {number} has been changed since. Look at the list again.")


def remove(room: Room, keys: Keys, number: int) -> Room:
    """The name and the work go. Its browsers stay known, and cannot join until they are let in."""
    return room.having(numbered(room, keys, number), name="", student_id="", work={}, removed=True)


def let_in(room: Room, keys: Keys, number: int) -> Room:
    if len(room.present) >= MOST_SEATS:
        raise Refusal(room.obstacle(()))
    return room.having(numbered(room, keys, number, removed=True), removed=False)
