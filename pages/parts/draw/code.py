"""Code and other text to copy."""

from functools import lru_cache

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from pages.parts.draw.markup import Markup, h


def copyable(text: str, label: str = "Copy", kind: str = "wraps") -> Markup:
    shown = h.pre(h.code(text), tabindex=0, translate="no")
    return h.div["copyable", kind](h.button(label, type="button", data_copy=True), shown)


def python(source: str) -> Markup:
    """Coloured, with a Copy button."""
    return copyable(Markup(highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))), kind="")


# For the project's own code only: a cache is shared, and generated code may quote a user's file.
listing = lru_cache(maxsize=128)(python)
