"""This process's copy of the classes that its tabs are in, and who to tell when one changes.

A view reads the copy and costs no query. One thread asks for the versions of these classes, to learn
of other replicas' changes. It runs only while there are any.
"""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from platformdirs import user_data_path

from . import room as rules
from .room import CODE_LENGTH, Keys, Room
from .typed import LETTERS, Refusal, Unavailable

if TYPE_CHECKING:
    from .store import Store

LOOK_SECONDS = 0.25
RETRY_SECONDS = 3
WRONG_CODES_A_MINUTE = 600  # for the whole process, since a hall may share one network address
UNKNOWN = "No class has this code. Check each letter. The class may also have been deleted."

Interest = Callable[[Room], object]  # picks the part of a room that a view shows
Wake = Callable[[], None]


def database_url() -> str:
    usual = user_data_path("forest-lab", appauthor=False) / "classes.sqlite"
    return os.environ.get("FOREST_LAB_DATABASE_URL") or f"sqlite:///{usual}"


@dataclass
class Watch:
    interest: Interest
    seen: object
    wake: Wake


class Hall:
    def __init__(self, url: str = "") -> None:
        self._url, self._store = url, None
        self._rooms: dict[str, Room] = {}
        self._watches: dict[str, dict[Hashable, Watch]] = {}
        self._wrong: deque[float] = deque(maxlen=WRONG_CODES_A_MINUTE)
        self._lock, self._importing = threading.RLock(), threading.Lock()
        self._loading, self._looking = threading.Lock(), False

    @property
    def store(self) -> "Store":
        """Imported on first use: most visitors never need SQLAlchemy."""
        with self._importing:
            url = self._url or database_url()
            self._store = opened = self._store or import_module(".store", __package__).Store(url)
        return opened

    def create(self, keys: Keys, **details: Any) -> Room:
        return self._learn(self.store.create(keys, **details))

    def find(self, code: str, keys: Keys) -> Room:
        """Past the limit on wrong codes, a right one works only for those already in its class."""
        room = self._rooms.get(code)
        if not room and len(code) == CODE_LENGTH and set(code) <= set(LETTERS):
            with self._loading:  # after a restart a whole hall asks at once, and one reading serves
                room = self._rooms.get(code) or self.store.load(code)
                room = room and self._learn(room)
        if room and (room.seat(keys) or room.may_read(keys)):
            return room
        if len(self._wrong) == self._wrong.maxlen and time.monotonic() - self._wrong[0] < 60:
            raise Refusal("This server has been sent too many wrong codes. Try again in a minute.")
        if not room or room.plan:
            self._wrong.append(time.monotonic())
            raise Refusal(UNKNOWN)
        return room

    def change(self, room: Room, decide: Callable[[Room], Room]) -> Room:
        return self._learn(self.store.change(self._rooms.get(room.code, room), decide))

    def remove(self, room: Room, keys: Keys, number: int) -> None:
        self.change(room, lambda latest: rules.remove(latest, keys, number))
        self.store.scrub()

    def revoke(self, room: Room, keys: Keys) -> None:
        """The browser has just made itself a new key. It takes over from the room's, and its last."""
        rules.require_lecturer(room, keys)
        self.store.revoke({room.leading_key(keys) or "", *keys[1:2]}, keys)
        for known in list(self._rooms.values()):
            self._reload(known)

    def delete(self, room: Room, keys: Keys) -> None:
        rules.require_lecturer(room, keys)
        self.store.delete(room.code)
        self._forget(room.code)

    def watch(self, who: Hashable, shown: Room, interest: Interest, wake: Wake) -> None:
        """Call `wake` whenever the room differs from `shown` in what `interest` picks from it."""
        watch = Watch(interest, interest(shown), wake)
        with self._lock:
            self._watches.setdefault(shown.code, {})[who] = watch
            latest = self._learn(shown)
        if interest(latest) != watch.seen:
            wake()

    def unwatch(self, who: Hashable, code: str) -> None:
        with self._lock:
            self._watches.get(code, {}).pop(who, None)

    def _learn(self, room: Room) -> Room:
        """The later of this room and the one already known."""
        with self._lock:
            known = self._rooms.get(room.code)
            if known and known.version >= room.version:
                return known
            self._rooms[room.code] = room
            watches = list(self._watches.get(room.code, {}).values())
            if not self._looking:
                self._looking = True
                threading.Thread(target=self._keep_looking, name="classes", daemon=True).start()
        # A hall's phones share one interest, so it is worked out once.
        now = {interest: interest(room) for interest in {watch.interest for watch in watches}}
        for watch in watches:
            if now[watch.interest] != watch.seen:
                watch.seen = now[watch.interest]
                watch.wake()
        return room

    def _forget(self, code: str) -> None:
        with self._lock:
            self._rooms.pop(code, None)
            watches = self._watches.pop(code, {})
        for watch in watches.values():
            watch.wake()

    def _keep_looking(self) -> None:
        pause: float = LOOK_SECONDS
        while rooms := self._watched_after(pause):
            pause = RETRY_SECONDS
            with suppress(Unavailable):
                versions = self.store.versions(list(rooms))
                for code, known in rooms.items():
                    if versions.get(code) != known.version:
                        self._reload(known)
                pause = LOOK_SECONDS

    def _watched_after(self, seconds: float) -> dict[str, Room]:
        time.sleep(seconds)
        with self._lock:
            for code in [code for code in self._rooms if not self._watches.get(code)]:
                self._forget(code)
            self._looking = bool(self._rooms)
            return dict(self._rooms)

    def _reload(self, known: Room) -> None:
        if latest := self.store.load(known.code, known):
            self._learn(latest)
        else:
            self._forget(known.code)
