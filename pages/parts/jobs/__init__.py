"""Long work on a page: it shows progress, draws as it goes and stops when the learner moves on.

A view asks for the work that it needs, every time it is drawn. Work that a view no longer asks for
is let go.
"""

import math
import pickle
import threading
from collections.abc import Callable, Hashable
from contextvars import copy_context
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from cachetools import LRUCache

from pages.parts.draw.markup import Markup, h
from pages.parts.draw.words import count
from pages.parts.host import state
from pages.parts.jobs import memory
from pages.parts.jobs.pool import POOL, Job
from pages.parts.lesson.controls import action

R = TypeVar("R")
CACHE_BYTES = 64 * 2**20
PATIENCE_SECONDS = 0.15  # work this quick never shows a progress bar
REDRAW_SECONDS = 0.3
LONGEST_SILENCE_SECONDS = 8  # far back in a line, where a redraw would only count the line down

_lock = threading.Lock()
_results: LRUCache[Hashable, Any] = LRUCache(CACHE_BYTES, lambda result: len(pickle.dumps(result)))


@dataclass(frozen=True)
class Progress(Generic[R]):
    result: R | None  # the result so far; None until the work has reported one
    finished: bool
    stopped: bool = False  # by the learner, before the end


@dataclass(eq=False)
class _Watch:
    """One learner's interest in one piece of work."""

    label: str
    job: Job | None = None
    stopped: bool = False
    result: Any = None
    finished: bool = False

    def let_go(self) -> None:
        if self.job:
            POOL.unwatch(self.job, self)
        self.job = None


class _Watches(dict[Hashable, _Watch]):
    """Those of one tab, by key."""


def shared(work: Callable[..., R], *args: Hashable, label: str) -> Progress[R]:
    """Run `work(*args, report=...)` on built-in data, once for all learners."""
    key = (work, args)

    def remembered(report: Any) -> R:
        result = work(*args, report=report)
        with _lock:
            _results[key] = result
        return result

    watch = _watch(key, label)
    if not watch.finished and not watch.job:
        with _lock:
            if key in _results:
                watch.result, watch.finished = _results[key], True
    return _follow(watch, key, Job(remembered, line=work))


def private(
    work: Callable[..., R], key: Hashable, *, label: str, need: int = 0, aside: bool = False
) -> Progress[R]:
    """Run `work(report=...)` on a learner's own data. The result stays with this tab.

    It waits until `need` bytes are free, or raises `memory.Full`. For `aside`, see `Job`.
    """
    watch = _watch((label, key), label)
    for_this_tab = partial(copy_context().run, work)  # so that privacy.py knows whose it is
    # Each line is for needs four times those of the last, so small work never stands behind large.
    size_class = math.ceil(math.log(max(need / memory.SMALL_BYTES, 1), 4))
    return _follow(watch, watch, Job(for_this_tab, (label, size_class, aside), need, aside))


def _watch(key: Hashable, label: str) -> _Watch:
    watches = state.cached(_Watches)
    state.hold((_Watch, key), lambda: watches.pop(key).let_go())
    return watches.setdefault(key, _Watch(label))


def _follow(watch: _Watch, name: Hashable, fresh: Job) -> Progress[Any]:
    if not watch.finished and not watch.stopped:
        if not watch.job:
            watch.job = _begin(watch, name, fresh)
        job = watch.job
        ended = job.ended.is_set()
        if job.error:
            watch.let_go()  # so that asking again is a new try
            raise job.error
        watch.result, watch.finished = job.result, ended
        if ended:
            watch.let_go()
        else:
            pause = REDRAW_SECONDS if job.started else 1 + POOL.ahead_of(job) / 2
            state.wait(min(pause, LONGEST_SILENCE_SECONDS))
    return Progress(watch.result, watch.finished, watch.stopped and not watch.finished)


def _begin(watch: _Watch, name: Hashable, fresh: Job) -> Job:
    """What the last view waited for must not stand in the way, so it goes first if it is alike."""
    watches, renewed = state.cached(_Watches), state.tab().drawn.held
    for key, other in watches.items():
        if other.job and other.job.line == fresh.line and (_Watch, key) not in renewed:
            other.let_go()
    job = POOL.watch(name, fresh, watch, lambda: None)
    if not POOL.ahead_of(job):
        job.ended.wait(PATIENCE_SECONDS)
    job.watchers[watch] = partial(state.tab().wake, 0)
    return job


def bar() -> Markup:
    """How the view's work stands, with Stop or Run again. Call it after asking for all of it."""
    renewed = state.tab().drawn.held
    asked = [watch for key, watch in state.cached(_Watches).items() if (_Watch, key) in renewed]
    unfinished = [watch for watch in asked if watch.job or (watch.stopped and not watch.finished)]

    def stop(stopped: bool) -> None:
        for watch in unfinished:
            watch.stopped = stopped
            watch.let_go()

    for watch in unfinished:
        if job := watch.job:
            words = watch.label
            if not job.started and (ahead := POOL.ahead_of(job)):
                words = f"Waiting in line: {count(ahead, 'experiment')} before yours"
            elif job.lacks_memory:
                words = "Waiting for memory that other experiments are using"
            label = h.label(words, h.progress(value=f"{job.done:.3f}"))
            return h.div["job"](label, action("Stop", partial(stop, True)))
    if unfinished:
        again = action("Run again", partial(stop, False))
        return h.div["job stopped"](h.span("Stopped before the end."), again)
    return h.div["job"]()
