"""Tables."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from pages.parts.draw.markup import Child, Markup, h


class Cell(Markup):
    """A finished `<td>` or `<th>`, for a cell that needs a class or an attribute of its own."""


def cell(*children: Child, kind: str = "", heads: str = "", **attributes: object) -> Cell:
    """`heads` is "row" or "col" for a header."""
    return Cell((h.th if heads else h.td)[kind](*children, scope=heads or None, **attributes))


def _placed(content: Child, heads: str = "") -> Markup:
    if isinstance(content, Cell):
        return content
    return h.th(content, scope=heads) if heads and content != "" else h.td(content)


def row(name: Child, *cells: Child, kind: str = "", **attributes: object) -> Markup:
    """The first cell names the row."""
    return h.tr[kind](_placed(name, "row"), map(_placed, cells), **attributes)


def table(
    head: Sequence[Child], rows: Iterable[Markup], kind: str = "data", caption: Child = None
) -> Markup:
    """`rows` come from `row`. `head` may be empty."""
    top = h.thead(h.tr(_placed(name, "col") for name in head)) if head else None
    return h.table[kind](caption and h.caption(caption), top, h.tbody(rows))


_known_row = lru_cache(maxsize=2**15, typed=True)(row)  # an action changes few of a picture's rows


def spoken_table(caption: str, head: Sequence[Child], rows: Iterable[Sequence[Any]]) -> Markup:
    """A picture's data, for a screen reader. It is not shown."""
    return h.div["spoken"](table(head, (_known_row(*each) for each in rows), "", caption))


def scrolling(name: str, *children: Child, kind: str = "") -> Markup:
    """A box for what may be wider than the page. The keyboard can scroll it too."""
    return h.div["scrolls", kind](*children, tabindex=0, role="group", aria_label=name)
