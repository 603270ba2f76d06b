"""Markup that escapes itself.

    h.p["note wide-only"]("Bag ", h.b(3), " holds ", chips(rows), aria_label=name)

Classes go in the brackets, children are positional, and attributes are keywords whose underscores
become hyphens. A `str` is always text; only `Markup`, which these functions return, is tags. So
never put `Markup` into an f-string: hand it over as a child, or add it with `+`.

| Child | Gives | Attribute value | Gives |
|---|---|---|---|
| text, a number | itself, escaped | text, a number | itself, escaped |
| an iterable | each of its items | `True` | a bare name; `"true"` for `aria_*` |
| `None`, `False` | nothing | `None`, `False` | nothing; `"false"` for `aria_*` |
"""

import json
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TypeAlias
from urllib.parse import urlencode

from markdown_it import MarkdownIt
from markupsafe import Markup, escape

Child: TypeAlias = "str | float | Iterable[Child] | None"
Attributes: TypeAlias = dict[str, str]
EMPTY = Markup()
_VOID = frozenset(("br", "hr", "img", "input", "link", "meta"))
_SPECIAL = re.compile("[&<>'\"]")
_MARKDOWN = MarkdownIt("zero").enable(["emphasis", "backticks", "link", "escape"])


def _written(children: Iterable[Child]) -> str:
    parts: list[str] = []
    for child in children:
        if isinstance(child, Markup):
            parts.append(child)
        elif isinstance(child, str):
            parts.append(_text(child))
        elif hasattr(child, "__iter__"):
            parts.append(_written(child))  # type: ignore[arg-type]
        elif child is not None and child is not False:
            parts.append(escape(child))
    return "".join(parts)


def _attribute(name: str, value: object) -> str:
    name = _spelled(name)
    if value is True or value is False:
        if name.startswith("aria-"):
            return f' {name}="{"true" if value else "false"}"'
        return f" {name}" if value else ""
    return "" if value is None else f' {name}="{_text(str(value))}"'


@cache
def _spelled(keyword: str) -> str:
    return keyword.rstrip("_").replace("_", "-")


def _text(text: str) -> str:
    """Most text needs no escape, and looking is quicker than making a `Markup` of it."""
    return str(escape(text)) if _SPECIAL.search(text) else text


class Tag:
    __slots__ = ("_closing", "_name", "_opening")

    def __init__(self, name: str, classes: str = "") -> None:
        self._name = name
        self._opening = f"<{name}{_attribute('class', classes or None)}"
        self._closing = "" if name in _VOID else f"</{name}>"

    def __getitem__(self, classes: str | bool | tuple[str | bool | None, ...]) -> "Tag":
        """`h.i["tile"]`, or with a class that comes and goes, `h.i["tile", tied and "tie"]`."""
        return _classed(self._name, classes)

    def __call__(self, *children: Child, **attributes: object) -> Markup:
        opening = self._opening
        for name, value in attributes.items():
            opening += _attribute(name, value)
        return str.__new__(Markup, f"{opening}>{_written(children)}{self._closing}")


@lru_cache(maxsize=4096)
def _classed(name: str, classes: str | bool | tuple[str | bool | None, ...]) -> Tag:
    names = classes if isinstance(classes, tuple) else (classes,)
    return Tag(name, " ".join(each for each in names if each and isinstance(each, str)).strip())


class _Tags:
    def __getattr__(self, name: str) -> Tag:
        vars(self)[name] = tag = Tag(name)
        return tag


h = _Tags()


def join(*children: Child, between: str = "") -> Markup:
    """Children side by side, with no tag around them. `between` parts the positional ones."""
    parts = (_written((child,)) for child in children)
    return Markup(_written((between,)).join(parts))


@lru_cache(maxsize=2048)
def prose(words: str) -> Markup:
    """Our own words, with Markdown's **bold**, *italic*, `code` and [links](gini).

    Never a user's text, in which an asterisk must stay an asterisk: that is `join(text)`.
    """
    return Markup(_MARKDOWN.renderInline(words))


def variables(**values: float | str) -> str:
    """A `style` of CSS variables: `variables(x=0.25, trees=7)` is `--x:0.25;--trees:7`."""
    return ";".join(
        f"--{name.replace('_', '-')}:{f'{value:.4g}' if isinstance(value, float) else value}"
        for name, value in values.items()
    )


def picture(
    markup: Markup, *, alt: str = "", script: bool = False, data: object = None, **attributes: str
) -> Markup:
    """`alt` says what it shows now. Its width is what `@container` rules measure.

    With `script`, the page's script.js gets the hooks that web/picture.js describes, and `data`.
    Text in `data` that the script shows as markup must be `Markup`. Large data comes `packed`.
    """
    held = data if data is None or isinstance(data, Markup) else packed(data)
    named = {"role": "figure", "aria_label": alt} if alt else {}
    return h.div["picture"](held, markup, **named, data_script=script, **attributes)


def packed(data: object) -> Markup:
    """A script's data, ready to be cached. In a piece of its own, it is sent only when it changes."""
    return h.div(hidden=True, data_data=json.dumps(data, separators=(",", ":")))


@lru_cache(maxsize=4096, typed=True)
def sets(**changes: object) -> Attributes:
    """Makes a click send values: `h.button("Next tree", **sets(tree=3))`.

    They are settings, unless the element or one around it has a handler (`state.on`).
    """
    return {"data_set": urlencode(changes)}
