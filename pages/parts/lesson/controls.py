"""Fields and buttons, tied to the open page's settings or to a function."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar

from pages.parts.draw import fields
from pages.parts.draw.icons import icon
from pages.parts.draw.markup import EMPTY, Child, Markup, h, sets
from pages.parts.host import state
from pages.parts.lesson.settings import Choice, Flag, Number, Rule

T = TypeVar("T")
MEGABYTE = 2**20


def control(
    name: str,
    *,
    among: Sequence[Any] | None = None,
    menu: bool = False,
    label: str = "",
    spell: Callable[[Any], str] | None = None,
    also: Mapping[str, str] | None = None,
) -> Markup:
    """The usual field for a setting.

    `among` narrows its values, `menu` folds a long choice into a drop-down, `spell` writes a
    slider's reading, and `also` spells other settings that change with it.
    """
    now = state.current()
    extra = tuple(sets(**also).items()) if also else ()
    value, narrowed = getattr(now, name), tuple(among or ())
    return _control(now.rules()[name], name, value, narrowed, menu, label, spell, extra)


@lru_cache(maxsize=1024, typed=True)
def _control(
    rule: Rule,
    name: str,
    value: Any,
    among: tuple[Any, ...],
    menu: bool,
    label: str,
    spell: Callable[[Any], str] | None,
    extra: tuple[tuple[str, str], ...],
) -> Markup:
    more = dict(extra)
    label, values = label or rule.label, among or rule.values()
    if isinstance(rule, Flag):
        return fields.switch(label, name, value, **more)
    if isinstance(rule, Choice):
        options = {rule.spell(each): rule.options[each] for each in values}
        if menu:
            return fields.menu(label, name, options, rule.spell(value), **more)
        kind = "steps" if name == "step" else ""
        return fields.choices(label, name, options, rule.spell(value), kind, **more)
    decimals = len(f"{rule.step:g}".partition(".")[2]) if isinstance(rule, Number) else 0
    usual = f"{{:,.{decimals}f}}" if decimals else "{:,}"
    return fields.slider(label, name, value, values, spell or usual.format, **more)


def pick(
    label: str, options: Mapping[T, str], value: T, keep: Callable[[T], object], menu: bool = True
) -> Markup:
    """A choice that is no setting, such as a column of the learner's table."""
    values, texts = list(options), {str(place): text for place, text in enumerate(options.values())}

    def take(sent: state.Sent) -> None:
        if sent.get(label) in texts:
            keep(values[int(sent[label])])

    to = state.on(f"{label} {state.fingerprint(*texts.values())}", take)
    offer = fields.menu if menu else fields.choices
    return offer(label, label, texts, str(values.index(value)), **to)


def action(
    label: Child, act: Callable[[], object], name: str = "", kind: str = "", **more: Any
) -> Markup:
    """A button that calls `act`. `name` says what it is about (see `state.on`), if its label does not."""
    to = state.on(name or str(label), lambda _sent: act())
    return h.button[kind](label, type="button", **sets(), **to, **more)


def button(
    label: Child,
    changes: Callable[[Any], dict[str, Any]],
    kind: str = "",
    name: str = "",
    **more: Any,
) -> Markup:
    """A button that works out its changes from the settings as they are when its turn comes."""
    to = state.on(name or str(label), lambda _: state.change(**changes(state.current())), True)
    return h.button[kind](label, type="button", **sets(), **to, **more)


def link(target: str, label: Child, kind: str = "", **more: Any) -> Markup:
    """A link to a page, perhaps with settings: `link("variance?rho=0.3", "Lower the floor")`."""
    return h.a[kind](label, href=f"./{target}", **more)


def after(seconds: float, act: Callable[[], object], name: str) -> Markup:
    """Calls `act` that long after the browser has shown this view."""
    return h.i(data_after=seconds, hidden=True, **state.on(name, lambda _sent: act()))


@dataclass
class _Opened:
    folds: set[str] = field(default_factory=set)
    dialogs: set[str] = field(default_factory=set)


def _opener(name: str, names: set[str]) -> tuple[bool, dict[str, str]]:
    def take(sent: state.Sent) -> None:
        (names.add if sent.get("open") == "1" else names.discard)(name)

    return name in names, state.on(f"open {name}", take)


def fold(label: str, content: Callable[[], Child]) -> Markup:
    """A part that is made and sent only while it is unfolded."""
    is_open, to = _opener(label, state.kept_for_visit(_Opened).folds)
    return h.div["fold"](_fold_head(label, is_open, **to), h.div(content()) if is_open else None)


@lru_cache(maxsize=256)
def _fold_head(label: str, is_open: bool, **to: str) -> Markup:
    toggle = sets(open=int(not is_open))
    return h.button(label, type="button", aria_expanded=is_open, **toggle, **to)


def _close_button(**does: Any) -> Markup:
    return h.button["quiet"](icon("close"), type="button", aria_label="Close", **does)


def dialog(
    label: Child, heading: str, content: Callable[[], Child], kind: str = "", **more: Any
) -> Markup:
    """A button, and the window that it opens over the page."""
    is_open, to = _opener(heading, state.kept_for_visit(_Opened).dialogs)
    opener, window = h.button[kind](label, type="button", **sets(open=1), **to, **more), EMPTY
    if is_open:
        head = h.div["spread"](h.h2(heading), _close_button(**sets(open=0), **to))
        window = h.dialog(head, content(), aria_label=heading)
    return opener + h.span["window"](window)


def close_dialogs() -> None:
    state.kept_for_visit(_Opened).dialogs.clear()


def card(name: str, *content: Child, kind: str = "") -> Markup:
    """What a button with `popovertarget=name` shows. Before iOS 18.3 a tap beside it does not close it."""
    close = _close_button(popovertarget=name, popovertargetaction="hide")
    return h.div["card", kind](close, content, id=name, popover=True)


@dataclass(frozen=True, repr=False)
class Upload:
    filename: str
    data: bytes
    refusal: str = ""  # a sentence, if the file did not arrive


def upload(label: str, limit: int, receive: Callable[[Upload], object], accept: str = "") -> Markup:
    """A button that picks a file of at most `limit` bytes. A larger one is never sent."""

    def take(sent: state.Sent) -> None:
        tab = state.tab()
        data, tab.upload, refusal = tab.upload, None, ""
        parcel, tab.parcel, tab.has_uploaded = tab.parcel, None, True
        if int(sent["size"]) > limit:
            size = f"{math.ceil(10 * int(sent['size']) / MEGABYTE) / 10:,.1f} MB"
            refusal = f"That file has {size}, and the limit is {limit // MEGABYTE} MB."
        elif parcel and parcel.refusal:
            refusal = parcel.refusal
        elif data is None or len(data) != int(sent["size"]):
            refusal = "The file did not arrive. Check the connection, and choose it again."
        receive(Upload(sent["filename"], b"" if refusal else data or b"", refusal))

    state.tab().upload_limit = limit
    box = h.input(type="file", accept=accept or None, data_limit=limit, **state.on(label, take))
    return h.label["upload"](box, h.span(icon("upload"), label))
