"""One budget for the whole server: uploads, running jobs, and the tables and forests that tabs keep.

A job *claims* the most that it could need, until it ends. What stays is *kept*: it counts for as long
as the object lives, so a closed tab frees its share without being asked.
"""

import ctypes
import gc
import math
import os
import platform
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import psutil

MEGABYTE = 2**20
APP_BYTES = 512 * MEGABYTE  # for the code, the tabs and the experiments on built-in data
LEAST_BYTES = 128 * MEGABYTE  # so that the examples work on any machine
SMALL_BYTES = 64 * MEGABYTE
RESERVE = 0.15  # of the budget, which only small needs may use
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


class Full(Exception):
    """A need would not fit even if every job ended. `room` is the most that would."""

    def __init__(self, need: int, room: int) -> None:
        super().__init__(
            f"The server’s memory is too full: this could need {math.ceil(need / MEGABYTE):,} MB, and "
            f"{room // MEGABYTE:,} MB are free for it. Try again later, or with a smaller table."
        )
        self.room = room


class Budget:
    def __init__(self, total: int) -> None:
        self.total = total
        self._claimed: dict[object, int] = {}
        self._kept: WeakKeyDictionary[object, int] = WeakKeyDictionary()
        self._lock = threading.RLock()

    def used(self) -> int:
        with self._lock:
            return sum(self._claimed.values()) + sum(self._kept.values())

    def room(self, need: int) -> int:
        """What a need of this size could have once the running jobs have ended."""
        with self._lock:
            free = self.total - sum(self._kept.values())
        if need > SMALL_BYTES:
            free = max(free - int(RESERVE * self.total), min(free, SMALL_BYTES))
        return max(free, 0)

    def claim(self, owner: object, need: int, *, keep: bool = False) -> bool:
        """False if running jobs stand in the way. Raises `Full` if waiting for them is no use."""
        with self._lock:
            if need > self.room(need):
                gc.collect()  # a table that nobody has may still hang in a cycle
            if need > (room := self.room(need)):
                raise Full(need, room)
            if need and need > room - sum(self._claimed.values()):
                return False
            (self._kept if keep else self._claimed)[owner] = need
            return True

    def release(self, owner: object) -> None:
        with self._lock:
            self._claimed.pop(owner, None)

    def keep(self, thing: object) -> None:
        """Count the arrays, tables and bytes in it, but for parts that are kept in their own right."""
        with self._lock:
            counted = {id(each) for each in self._kept if each is not thing}
        size = _weigh(thing, counted)
        with self._lock:
            self._kept[thing] = size


def _weigh(thing: Any, counted: set[int]) -> int:
    if id(thing) in counted or callable(thing):
        return 0
    counted.add(id(thing))
    if hasattr(type(thing), "columns"):
        return int(thing.memory_usage(deep=True).sum())
    if hasattr(thing, "nbytes"):
        return int(thing.nbytes)
    parts = getattr(thing, "__dict__", thing)
    if isinstance(parts, Mapping):
        parts = list(parts.values())
    if isinstance(parts, list | tuple):
        return sum(_weigh(part, counted) for part in parts)
    return sys.getsizeof(thing)


def stated() -> int:
    """FOREST_LAB_MEMORY_MB, or else half of the machine but at most 90% of a container's limit."""
    if given := os.environ.get("FOREST_LAB_MEMORY_MB"):
        least = (APP_BYTES + LEAST_BYTES) // MEGABYTE
        if not (given.isdecimal() and int(given) >= least):
            raise SystemExit(f"FOREST_LAB_MEMORY_MB must be a whole number, {least} or more.")
        return int(given) * MEGABYTE
    limits = [psutil.virtual_memory().total // 2]
    for file in CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # "max" stands for no limit
            limits.append(int(Path(file).read_text()) * 9 // 10)
    return max(min(limits), APP_BYTES + LEAST_BYTES)


def give_back() -> None:
    """Arrow and glibc hold on to freed memory unless they are asked for it."""
    if arrow := sys.modules.get("pyarrow"):
        with suppress(AttributeError):  # it is still being imported
            arrow.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


BUDGET = Budget(stated() - APP_BYTES)
