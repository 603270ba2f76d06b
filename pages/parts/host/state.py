"""What the server knows of one browser tab, and the calls by which a page reads and changes it.

The settings stand here and nowhere else. Controls, picture, sentence and address are all drawn from
them in one view, so they cannot drift apart. site.py says how inputs arrive.
"""

import base64
import threading
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar
from urllib.parse import parse_qsl, urlencode

from pages.parts.catalog import BY_PATH, Entry
from pages.parts.draw.markup import Attributes
from pages.parts.lesson.settings import BaseSettings

T = TypeVar("T")
Sent: TypeAlias = Mapping[str, str]
Handler: TypeAlias = Callable[[Sent], object]
MODES = ("present", "plan", "class")  # in an address, beside the page's settings


@dataclass(eq=False)
class Visit:
    """One stay on one page."""

    entry: Entry
    query: dict[str, str]  # as the address spells it
    arrived_with: dict[str, str]  # the query of the link that it began at
    settings: BaseSettings | None = None  # read from `query` on first use
    worked: bool = False  # the learner has changed a setting
    kept: dict[type, Any] = field(default_factory=dict)


@dataclass(eq=False)
class Parcel:
    """An upload's share of the memory, from its first byte until a page has taken it."""

    refusal: str = ""


@dataclass(repr=False)
class Download:
    filename: str
    data: bytes
    due: bool = True  # later views only name it, so that a large one does not clog a slow link

    def for_a_view(self) -> dict[str, str] | None:
        if not self.due:
            return None
        self.due = False
        return {"filename": self.filename, "data": base64.b64encode(self.data).decode()}


@dataclass(eq=False, repr=False)
class Tab:
    wake: Callable[[float], None]  # has the view drawn again within that many seconds
    announced_host: str = "localhost"
    origin: str = ""  # the app's address as this browser sees it
    keys: tuple[str, ...] = ()  # the browser's secrets: see web/keys.js
    message: Mapping[str, Any] | None = None  # the browser's latest, until it is answered
    done: int = 0  # the number of the last input dealt with
    visit: Visit | None = None
    kept: dict[type, Any] = field(default_factory=dict)
    handlers: dict[str, Handler] = field(default_factory=dict)  # those of the last view
    holds: dict[Hashable, Callable[[], None]] = field(default_factory=dict)
    renewed: set[Hashable] = field(default_factory=set)
    downloads: dict[str, Download] = field(default_factory=dict)  # until the browser has them
    upload: bytes | None = None
    parcel: Parcel | None = None
    upload_limit: int = 0
    has_uploaded: bool = False
    lock: threading.RLock = field(default_factory=threading.RLock)

    @contextmanager
    def served(self) -> Iterator[None]:
        """Within this block the functions of this module speak of this tab."""
        with self.lock:
            token = _tab.set(self)
            try:
                yield
            finally:
                _tab.reset(token)

    @contextmanager
    def drawing(self) -> Iterator[None]:
        """A view replaces the handlers of the last, and lets go of what it no longer holds."""
        self.handlers, self.renewed = {}, set()
        try:
            yield
        finally:
            self._let_go(self.holds.keys() - self.renewed)

    def rest(self) -> None:
        """Stop waiting for anything. The next view takes it all up again."""
        with self.lock:
            self._let_go(set(self.holds))

    def close(self) -> None:
        with self.lock:
            self.rest()
            self.visit = self.upload = self.parcel = self.message = None
            self.keys = ()
            for held in (self.kept, self.handlers, self.downloads, self.renewed):
                held.clear()

    def _let_go(self, keys: set[Hashable]) -> None:
        for key in keys:
            self.holds.pop(key)()


_tab: ContextVar[Tab] = ContextVar("tab")


def tab() -> Tab:
    return _tab.get()


def has_a_file() -> bool:
    """Whether this code works for a tab that has uploaded one."""
    served = _tab.get(None)
    return bool(served and served.has_uploaded)


def visit() -> Visit:
    stay = tab().visit
    assert stay, "The tab has not arrived anywhere."
    return stay


def page() -> Entry:
    return visit().entry


def mode(name: str) -> str:
    return visit().query.get(name, "")


def set_mode(name: str, value: str) -> None:
    """An empty value takes it out of the address."""
    others = {other: text for other, text in visit().query.items() if other != name}
    visit().query = others | ({name: value} if value else {})


def presenting() -> bool:
    return page().presentable and mode("present") == "1"


def kept(kind: type[T]) -> T:
    """This tab's one `kind()`, made on first use. It lasts until the tab is reloaded or closed."""
    return _one(tab().kept, kind)


def kept_for_visit(kind: type[T]) -> T:
    """The same, until the learner leaves the page."""
    return _one(visit().kept, kind)


def _one(store: dict[type, Any], kind: type[T]) -> T:
    if kind not in store:
        store[kind] = kind()
    return store[kind]


def on(name: str, handler: Handler) -> Attributes:
    """Attributes that send an element's inputs, and those of its children, to `handler`.

    An input counts only while the view still has a handler of that name. So put into the name what
    the input must be about: a second click on `f"answer {question.id}"` cannot answer the next one.
    """
    tab().handlers[name] = handler
    return {"data_to": name}


def hold(key: Hashable, let_go: Callable[[], None]) -> None:
    """Call `let_go` once a view no longer calls this with `key`, or the tab has gone."""
    tab().holds[key] = let_go
    tab().renewed.add(key)


def download(filename: str, data: bytes) -> None:
    """Have the browser save a file. It travels with the view, so it has no address to leak."""
    tab().downloads[f"{tab().done} {filename}"] = Download(filename, data)


def go(target: str) -> None:
    """Move to an address such as `variance?rho=0.3`. One that names no page leads to the start."""
    path, _, spelled = target.partition("?")
    entry = BY_PATH.get(path, BY_PATH[""])
    query, stay = dict(parse_qsl(spelled)), tab().visit
    if stay and mode("class"):
        query.setdefault("class", mode("class"))
    if stay and stay.entry is entry:
        stay.query, stay.settings = query, None
    else:
        tab().visit = Visit(entry, query, arrived_with=query)


def address() -> str:
    return f"{page().path}?{urlencode(visit().query)}".removesuffix("?")


def current() -> Any:
    """The open page's settings."""
    stay = visit()
    if stay.settings is None:
        stay.settings = stay.entry.settings()().read(stay.query)
    return stay.settings


def change(**changes: Any) -> None:
    _keep(current().changed(**changes))


def change_as_spelled(sent: Sent) -> None:
    _keep(current().read(sent))


def opening(changes: Mapping[str, Any]) -> Any:
    """The opening settings with these changes. The lasting ones stay, unless they are named."""
    same = {name: value for name, value in vars(current()).items() if name in current().lasting}
    return type(current())().changed(**{**same, **changes})


def move_to(changes: Mapping[str, Any]) -> None:
    _keep(opening(changes))


def reset(query: dict[str, str]) -> None:
    """Begin the visit again."""
    tab().visit = Visit(page(), query | _modes(), arrived_with=query)


def present(on: bool) -> None:
    set_mode("present", "1" * on)


def _keep(settings: BaseSettings) -> None:
    visit().worked |= settings != current()
    visit().settings, visit().query = settings, settings.query() | _modes()


def _modes() -> dict[str, str]:
    return {name: mode(name) for name in MODES if mode(name)}
