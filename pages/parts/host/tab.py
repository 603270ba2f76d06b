"""What the server holds of one browser tab. It is only a copy, and may be forgotten at any moment.

All that a learner sees or has made is in the address, in the browser (notes.py, progress.py) or in
the store of classes. An upload alone is nowhere else.
"""

import threading
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from pages.parts.catalog import Entry
from pages.parts.draw.markup import Markup
from pages.parts.host import wire
from pages.parts.host.notes import Notes
from pages.parts.lesson.settings import BaseSettings

Sent: TypeAlias = Mapping[str, str]
Handler: TypeAlias = Callable[[Sent], object]


@dataclass(eq=False)
class Visit:
    """One stay on one page."""

    entry: Entry
    query: dict[str, str]  # as the address spells it
    settings: BaseSettings | None = None  # read from `query` on first use
    notes: Notes = field(default_factory=Notes)


@dataclass(eq=False)
class Parcel:
    """An upload's share of the memory, from its first byte until a page has taken it."""

    refusal: str = ""


@dataclass
class Drawing:
    """What one view has asked for while it was drawn."""

    handlers: dict[str, Handler] = field(default_factory=dict)
    steady: set[str] = field(default_factory=set)  # see `state.on`
    held: set[Hashable] = field(default_factory=set)
    unfinished: bool = False  # it waits for work, and may have more handlers after that
    shows_progress: bool = False
    guest: Entry | None = None  # a page whose picture it shows, and whose script it therefore needs


@dataclass(eq=False, repr=False)
class Tab:
    draw: Callable[[], Markup]  # the open page, with all that stands around it
    wake: Callable[[float], None]  # has the view drawn again within that many seconds
    hello: wire.Hello | None  # until the tab has been made again from it
    announced_host: str = "localhost"
    origin: str = ""
    keys: tuple[str, ...] = ()  # the browser's secrets: see web/keys.js

    inbox: deque[wire.Input] = field(default_factory=deque)
    received: int = 0  # the number of the last input that arrived
    done: int = 0  # and of the last that was dealt with
    behind: bool = True  # it has yet to draw a whole view, as the one on the browser's screen was
    moved: bool = False  # an input has changed the address since the last drawing
    failed: bool = False  # a handler has raised since the last view
    left: dict[str, str] = field(default_factory=dict)  # the addresses of the places just left

    visit: Visit | None = None
    notes: Notes = field(default_factory=Notes)
    moment: Notes = field(default_factory=Notes)  # until the next input
    made: dict[str, str] = field(default_factory=dict)  # by page: see `BaseSettings.made`
    cache: dict[type, Any] = field(default_factory=dict)
    drawn: Drawing = field(default_factory=Drawing)
    holds: dict[Hashable, Callable[[], None]] = field(default_factory=dict)

    downloads: dict[str, dict[str, str]] = field(default_factory=dict)  # until the browser has them
    upload: bytes | None = None
    parcel: Parcel | None = None
    upload_limit: int = 0
    has_uploaded: bool = False
    lock: threading.RLock = field(default_factory=threading.RLock)

    def receive(self, message: wire.Message) -> bool:
        """Whether it holds anything new. An input that comes a second time costs nothing."""
        if message.hello:
            self.origin = message.hello.origin
            self.received = max(self.received, message.hello.done)
        fresh = [each for each in message.inputs if each.n > self.received]
        if len(self.inbox) + len(fresh) > wire.MOST_INPUTS:
            raise ValueError(f"At most {wire.MOST_INPUTS} inputs may wait for their answer.")
        keys, self.keys = self.keys, tuple(message.keys)
        self.inbox += fresh
        self.received = max((each.n for each in fresh), default=self.received)
        return bool(fresh or self.hello or keys != self.keys)

    @contextmanager
    def served(self) -> Iterator[None]:
        """Within this block the functions of state.py speak of this tab."""
        with self.lock:
            token = SERVED.set(self)
            try:
                yield
            finally:
                SERVED.reset(token)

    def redraw(self) -> Markup:
        """A drawing replaces the handlers of the last, and lets go of what it no longer holds."""
        self.drawn = Drawing()
        try:
            return self.draw()
        finally:
            self.moved, self.behind = False, self.behind and self.drawn.unfinished
            self._let_go(self.holds.keys() - self.drawn.held)

    def rest(self) -> None:
        """Stop waiting for anything. The next view takes it all up again."""
        with self.lock:
            self._let_go(set(self.holds))

    def close(self) -> None:
        """At once, although a job that is ending may still point to the tab."""
        with self.lock:
            self.rest()
            self.visit = self.upload = self.parcel = self.hello = None
            self.keys, self.drawn, self.notes, self.moment = (), Drawing(), Notes(), Notes()
            for held in (self.cache, self.downloads, self.inbox):
                held.clear()

    def _let_go(self, keys: set[Hashable]) -> None:
        for key in keys:
            self.holds.pop(key)()


SERVED: ContextVar[Tab] = ContextVar("tab")
