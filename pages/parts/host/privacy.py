"""Keeps a learner's file out of the log: for a tab that has one, messages lose their words."""

import warnings
from typing import Any

from pages.parts.host import state

WITHHELD = "(message withheld, because it may quote a learner's file)"
_format_warning = warnings.formatwarning


class Withheld(Exception):
    """Stands in for an exception: it has its type's name and its traceback, but not its words."""


def for_the_log(error: Exception) -> Exception:
    if not state.has_a_file():
        return error
    return Withheld(f"{type(error).__name__} {WITHHELD}").with_traceback(error.__traceback__)


def _format_discreetly(message: Warning | str, *place: Any, **more: Any) -> str:
    return _format_warning(WITHHELD if state.has_a_file() else message, *place, **more)


# Not `catch_warnings`, which would change every thread's filters.
warnings.formatwarning = _format_discreetly
