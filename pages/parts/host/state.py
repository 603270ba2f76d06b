"""The calls by which a page reads and changes the tab that is being served.

The settings stand in the address and nowhere else. Controls, picture and sentence are all drawn from
them in one view, so they cannot drift apart. turn.py says how inputs arrive.
"""

import base64
import zlib
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlencode

from pages.parts.catalog import BY_PATH, CARRIED_MODES, MODES, Entry
from pages.parts.draw.markup import Attributes
from pages.parts.host.notes import Notes
from pages.parts.host.tab import SERVED, Handler, Sent, Tab, Visit
from pages.parts.lesson.settings import BaseSettings

T = TypeVar("T")


@dataclass
class Arrival:
    query: dict[str, str] = field(default_factory=dict)  # of the link that the visit began at
    worked: bool = False  # the learner has changed a setting since


def tab() -> Tab:
    return SERVED.get()


def has_a_file() -> bool:
    """Whether this code works for a tab that has uploaded one."""
    served = SERVED.get(None)
    return bool(served and served.has_uploaded)


def visit() -> Visit:
    stay = tab().visit
    assert stay, "The tab has not arrived anywhere."
    return stay


def page() -> Entry:
    return visit().entry


# What a page remembers


def kept(kind: type[T]) -> T:
    """This tab's one `kind`, a dataclass (see notes.py). It lasts until the tab is closed."""
    return tab().notes.get(kind)


def kept_for_visit(kind: type[T]) -> T:
    """The same, until the learner leaves the page."""
    return visit().notes.get(kind)


def kept_until_input(kind: type[T]) -> T:
    """The same, until the learner's next input: for what to say about the last."""
    return tab().moment.get(kind)


def cached(kind: type[T]) -> T:
    """One `kind()` that only the server has, and may lose: for what can be made again, or an upload."""
    cache = tab().cache
    if kind not in cache:
        cache[kind] = kind()
    return cache[kind]


def drop_notes() -> None:
    tab().notes, visit().notes = Notes(), Notes()


# What a view asks for


def on(name: str, handler: Handler, steady: bool = False) -> Attributes:
    """Attributes that send an element's inputs, and those of its children, to `handler`.

    An input counts only while the view still has a handler of that name. So put into the name what
    the input must be about: a second click on `f"answer {question.id}"` cannot answer the next one.

    A `steady` handler reads all that it needs when its turn comes, and no other steady one makes it
    stale. A run of such inputs is taken with no drawing between them.
    """
    drawn = tab().drawn
    if drawn.handlers.setdefault(name, handler) != handler:
        raise ValueError(f"Two handlers are called {name!r}. Give each a name of its own.")
    if steady:
        drawn.steady.add(name)
    return {"data_to": name}


def take_over(name: str, handler: Handler) -> None:
    """Send the inputs for `name` here, whichever handler the view gave them to before."""
    tab().drawn.handlers[name] = handler


def fingerprint(*texts: object) -> str:
    """For a handler's name. Unlike `hash`, it is the same after a restart."""
    return f"{zlib.crc32(ascii(texts).encode()):x}"


def hold(key: Hashable, let_go: Callable[[], None]) -> None:
    """Call `let_go` once a view no longer calls this with `key`, or the tab has gone."""
    tab().holds[key] = let_go
    tab().drawn.held.add(key)


def wait(seconds: float) -> None:
    """This view is not whole yet, so draw it again within that time."""
    tab().drawn.unfinished = True
    tab().wake(seconds)


def download(filename: str, data: bytes) -> None:
    """Have the browser save a file. It travels with the view, so it has no address to leak."""
    name = f"{tab().done} {filename}"
    file = {"name": name, "filename": filename, "data": base64.b64encode(data).decode()}
    tab().downloads[name] = file


# The address


def arrive(target: str, notes: Notes | None = None) -> None:
    """Begin a visit at exactly this address. One that names no page leads to the start."""
    tab().visit = stay = Visit(*_parts(target), notes=notes or Notes())
    if not notes:
        kept_for_visit(Arrival).query = stay.query


def go(target: str) -> None:
    """Follow a link such as `variance?rho=0.3`. What the learner made on that page is there again."""
    entry, query = _parts(target)
    query = _modes(CARRIED_MODES) | query
    if entry is not page():
        if made := current().made():
            keep_made(page().path, urlencode(made))
        arrive(_spelled(entry, query))
    made = dict(parse_qsl(tab().made.get(entry.path, "")))
    visit().query, visit().settings = query | (made if query.keys().isdisjoint(made) else {}), None


def address() -> str:
    return _spelled(page(), visit().query)


def place() -> str:
    """The page and its step. Each place is one entry in the browser's history."""
    return f"{page().path} {getattr(current(), 'step', '')}"


def mode(name: str) -> str:
    return visit().query.get(name, "")


def set_mode(name: str, value: str) -> None:
    """An empty value takes it out of the address."""
    others = {other: text for other, text in visit().query.items() if other != name}
    visit().query = others | ({name: value} if value else {})


def presenting() -> bool:
    return page().presentable and mode("present") == "1"


def present(on: bool) -> None:
    set_mode("present", "1" if on else "")


def _parts(target: str) -> tuple[Entry, dict[str, str]]:
    path, _, query = target.partition("?")
    return BY_PATH.get(path, BY_PATH[""]), dict(parse_qsl(query))


def _spelled(entry: Entry, query: Mapping[str, str]) -> str:
    return f"{entry.path}?{'&'.join(map(_pair, query.items()))}".removesuffix("?")


@lru_cache(maxsize=1024)
def _pair(setting: tuple[str, str]) -> str:
    return urlencode([setting])


def _modes(names: tuple[str, ...] = MODES) -> dict[str, str]:
    return {name: mode(name) for name in names if mode(name)}


# The settings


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
    """Begin the visit again. What the learner has made stays."""
    staying = current().made() | _modes()
    arrive(_spelled(page(), query))
    visit().query = query | staying


def _keep(settings: BaseSettings) -> None:
    if settings.made() != current().made():
        keep_made(page().path, urlencode(settings.made()))
    kept_for_visit(Arrival).worked |= settings != current()
    visit().settings, visit().query = settings, settings.query() | _modes()


def keep_made(name: str, text: str) -> None:
    """Have the browser keep it for good. It comes back in `tab().made`."""
    tab().made = tab().made | {name: text}
