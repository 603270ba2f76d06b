"""Long work off the page's thread, in turns, for as long as someone waits for it.

Jobs of one kind stand in one line and finish in the order they came. The lines take turns, so a
hall on one experiment does not hold up a learner on another. A job starts once the memory that it
needs is free. Only jobs that have started hold memory, and they always get turns: so none waits for ever.
"""

import os
import threading
import time
from collections import Counter
from collections.abc import Callable, Hashable
from typing import Any

from pages.parts.jobs import memory

# One core stays free for the pages themselves.
RUNNING_AT_ONCE = max(1, min(4, (os.cpu_count() or 1) - 1))
TURN_SECONDS = 0.05


class _Abandoned(BaseException):
    """Unwinds a job that nobody is waiting for, past any `except Exception` in the work."""


class Job:
    """One call of `work(report=...)`. Each report may end its turn, or end it.

    `need` is in bytes. A job that works `aside` only waits, for a process or the network, and so
    takes no turns.
    """

    def __init__(
        self, work: Callable[..., Any], line: Hashable, need: int = 0, aside: bool = False
    ) -> None:
        self.work, self.line, self.need, self.aside = work, line, need, aside
        self.lacks_memory = False
        self.done = 0.0
        self.result: Any = None
        self.error: Exception | None = None
        self.started = self.abandoned = False
        self.ended = threading.Event()
        self.watchers: dict[Hashable, Callable[[], None]] = {}  # told when it starts and ends
        self.turn = threading.Semaphore(0)
        self.last_turn = 0.0

    def tell_watchers(self) -> None:
        for tell in list(self.watchers.values()):
            tell()


class Pool:
    def __init__(
        self, at_once: int = RUNNING_AT_ONCE, budget: memory.Budget = memory.BUDGET
    ) -> None:
        self._at_once, self._budget = at_once, budget
        self._jobs: dict[Hashable, Job] = {}  # in the order they came
        self._running: set[Job] = set()
        self._lock = threading.RLock()

    def watch(self, name: Hashable, job: Job, watcher: Hashable, tell: Callable[[], None]) -> Job:
        """The job of this name that is under way; failing that, `job`, at the back of its line."""
        with self._lock:
            job = self._jobs.setdefault(name, job)
            job.watchers[watcher] = tell
            self._deal()
        return job

    def unwatch(self, job: Job, watcher: Hashable) -> None:
        with self._lock:
            job.watchers.pop(watcher, None)
            if not job.watchers and not job.ended.is_set():
                job.abandoned = True
                self._forget(job)
                job.turn.release()  # so that one between two turns can unwind
                self._deal()

    def ahead_of(self, job: Job) -> int:
        """How many jobs in its line came before it."""
        with self._lock:
            return self._places().get(job, 0)

    def _places(self) -> dict[Job, int]:
        lengths: Counter[Hashable] = Counter()
        places = {}
        for job in self._jobs.values():
            places[job] = lengths[job.line]
            lengths[job.line] += 1
        return places

    def _forget(self, job: Job) -> None:
        self._jobs = {name: each for name, each in self._jobs.items() if each is not job}

    def _deal(self) -> None:
        """Free turns go to the front of the lines, and first to the line that has waited longest."""
        places = self._places()
        working_aside = {job for job in places if job.aside and job.started}
        waiting = [job for job in places if job not in self._running and job not in working_aside]
        waiting.sort(key=lambda job: (places[job], job.last_turn))
        aside = Counter(job.line for job in working_aside)
        held_up: set[Hashable] = set()  # lines whose next job waits for memory
        for job in waiting:
            if (aside[job.line] if job.aside else len(self._running)) >= self._at_once:
                continue
            if not job.started:
                if job.line in held_up or not self._admit(job):
                    if job.lacks_memory:
                        held_up.add(job.line)
                    continue
                aside[job.line] += job.aside
            self._give_turn(job)

    def _admit(self, job: Job) -> bool:
        try:
            job.lacks_memory = not self._budget.claim(job, job.need)
        except memory.Full as full:
            job.lacks_memory, job.error = False, full.with_traceback(None)
            self._forget(job)
            job.ended.set()
            job.tell_watchers()
        return not (job.lacks_memory or job.error)

    def _give_turn(self, job: Job) -> None:
        job.last_turn = time.monotonic()
        if not job.aside:
            self._running.add(job)
        if not job.started:
            job.started = True
            threading.Thread(target=self._run, args=(job,), name="job", daemon=True).start()
        else:
            job.turn.release()

    def _run(self, job: Job) -> None:
        def report(done: float, so_far: Any = None) -> None:
            job.done = done
            if so_far is not None:
                job.result = so_far
            over = not job.aside and time.monotonic() > job.last_turn + TURN_SECONDS
            if over and not job.abandoned:
                self._end_turn(job)
                job.turn.acquire()
            if job.abandoned:
                raise _Abandoned

        job.tell_watchers()
        try:
            job.result = job.work(report=report)
        except _Abandoned:
            pass
        except Exception as error:  # raised again on the page that watches
            job.error = error
        finally:
            if job.need > memory.SMALL_BYTES:
                memory.give_back()
            with self._lock:
                self._budget.release(job)
                self._forget(job)
                job.ended.set()
                self._end_turn(job)
            job.tell_watchers()

    def _end_turn(self, job: Job) -> None:
        with self._lock:
            self._running.discard(job)
            self._deal()


POOL = Pool()
