"""The open tabs. Each has a line, which draws its views and outlasts a dropped connection."""

import asyncio
import gc
import logging
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import streamlit as st

from pages.parts.draw.markup import Markup
from pages.parts.host import privacy, turn, wire
from pages.parts.host.tab import Tab
from pages.parts.jobs import memory

MOST_TABS = 2000
WANTED_FILES = 10_240  # the most that macOS grants
OWN_FILES = 64  # for the database, workers and imports
SPARE = 0.1  # of the places: for a tab that was inside, and has been reloaded or forgotten
GRACE_SECONDS = 30  # how long a tab and its jobs are kept after the connection is lost
CHECKS_IN_A_GRACE = 8
# Threads share one interpreter, so more at once would only slow each other. One that takes long is
# waiting for the database or for compiled code, and no longer counts.
AT_ONCE, LONG_SECONDS, MOST_THREADS = 2, 0.05, 64

_log = logging.getLogger(__name__)


def room_for_tabs() -> int:
    """Raises the soft limit on open files. A quarter of them stay free for pages that are loading."""
    if sys.platform == "win32":
        return MOST_TABS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < WANTED_FILES:  # no limit is −1
        with suppress(ValueError, OSError):
            wanted = min(WANTED_FILES, hard) if hard > 0 else WANTED_FILES
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    soft = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return MOST_TABS if soft < 0 else min(MOST_TABS, (soft - OWN_FILES) * 3 // 4)


class Line:
    def __init__(self, lines: "Lines", hello: wire.Hello) -> None:
        self.tab = Tab(lines.draw, self._wake, hello, st.get_option("browser.serverAddress"))
        self.view: turn.View | None = None
        self._fresh = asyncio.Event()
        self.connection: asyncio.Task[None] | None = None
        self.lost_at = 0.0
        self.presenting = "present=1" in hello.at
        self._lines, self._loop = lines, asyncio.get_running_loop()
        self._due = False
        self._timer: asyncio.TimerHandle | None = None
        self._drawing: asyncio.Task[None] | None = None

    def connect(self, connection: asyncio.Task[None]) -> asyncio.Event:
        """The event is set whenever `view` is one that this connection has yet to send."""
        if self.connection:  # a phone that changes its network is back before it is missed
            self.connection.cancel()
        self.connection, self._fresh = connection, asyncio.Event()
        if self._due:
            self.draw_soon()
        elif self.view:
            self._fresh.set()
        return self._fresh

    def draw_soon(self) -> None:
        self._due = True
        if not self._drawing or self._drawing.done():
            self._drawing = self._loop.create_task(self._draw())

    async def rest(self) -> None:
        self._due = True
        await asyncio.to_thread(self.tab.rest)

    async def close(self) -> None:
        if self._drawing:
            await self._drawing
        await asyncio.to_thread(self.tab.close)

    async def _draw(self) -> None:
        while self._due and (self.connection or self.tab.inbox):
            if view := await self._lines.in_turn(self._answer, first=self.presenting):
                self.view, self.presenting = view, "present=1" in view["address"]
                self._fresh.set()

    def _answer(self) -> turn.View | None:
        self._due = False  # only now: this turn also answers what came while it stood in line
        try:
            return turn.answer(self.tab)
        except Exception as error:
            with self.tab.served():
                _log.error("A tab failed.", exc_info=privacy.for_the_log(error))
            self.tab.inbox.clear()
            return None

    def _wake(self, seconds: float) -> None:
        self._loop.call_soon_threadsafe(self._wake_in, seconds)

    def _wake_in(self, seconds: float) -> None:
        when = self._loop.time() + seconds
        if self._timer and self._timer.when() <= when:
            return
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_at(when, self._ring)

    def _ring(self) -> None:
        self._timer = None
        self.draw_soon()


class Lines:
    def __init__(self, draw: Callable[[], Markup]) -> None:
        self.draw, self.most = draw, MOST_TABS
        self.by_secret: dict[str, Line] = {}
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._threads = ThreadPoolExecutor(MOST_THREADS, "view")

    def find(self, hello: wire.Hello) -> Line | None:
        """The tab's line, or a new one. None if the server is full."""
        if hello.tab not in self.by_secret:
            was_inside = hello.done or hello.notes != wire.Notes()
            if len(self.by_secret) >= self.most * (1 + SPARE if was_inside else 1):
                return None
            self.by_secret[hello.tab] = Line(self, hello)
        return self.by_secret[hello.tab]

    async def in_turn(self, work: Callable[[], turn.View | None], first: bool) -> turn.View | None:
        """First come, first served, but a projector stands in no line."""
        loop = asyncio.get_running_loop()
        if first:
            return await loop.run_in_executor(self._threads, work)
        async with self._turns:
            running = loop.run_in_executor(self._threads, work)
            await asyncio.wait([running], timeout=LONG_SECONDS)
        return await running

    def give_way(self, loop: asyncio.AbstractEventLoop) -> None:
        """For another thread: wait until the views that stand in line have had their turn."""
        asyncio.run_coroutine_threadsafe(self.in_turn(lambda: None, first=False), loop).result()

    async def forget(self, secret: str) -> None:
        if line := self.by_secret.pop(secret, None):
            await line.close()
            if line.tab.has_uploaded:
                gc.collect()

    async def keep_forgetting(self) -> None:
        """An upload is the one thing that a tab cannot bring back, so it waits longer."""
        longest, used = st.get_option("server.disconnectedSessionTTL"), 0
        grace = max(min(longest, GRACE_SECONDS), 1)
        while True:
            await asyncio.sleep(grace / CHECKS_IN_A_GRACE)
            for secret, line in list(self.by_secret.items()):
                away = 0 if line.connection else time.monotonic() - line.lost_at
                if away > (longest if line.tab.has_uploaded else grace):
                    await self.forget(secret)
                elif away > grace:
                    await line.rest()
            before, used = used, memory.BUDGET.used()
            if used < before:
                await asyncio.to_thread(memory.give_back)
