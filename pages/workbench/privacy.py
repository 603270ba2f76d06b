"""Keeps an upload off the disk and out of the log. Importing this module switches both on."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from starlette.formparsers import MultiPartParser
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from labs.workbench.source import Source

WITHHELD = "(message withheld, because it may quote a learner's file)"

# Starlette would move an upload over 1 MB to a temporary file. Zero means never, and Streamlit
# still cuts off a request at server.maxUploadSize.
MultiPartParser.spool_max_size = 0

_discreet = ContextVar("discreet", default=False)
_format_warning = warnings.formatwarning


def _format_discreetly(message: Warning | str, *place: Any, **more: Any) -> str:
    return _format_warning(WITHHELD if _discreet.get() else message, *place, **more)


# Not `catch_warnings`, which would change every thread's filters.
warnings.formatwarning = _format_discreetly


class Withheld(Exception):
    """Stands in for an exception: it has its type's name and its traceback, but not its words."""


@contextmanager
def discreet() -> Iterator[None]:
    """Within this block or function, warnings and exceptions lose their messages."""
    token = _discreet.set(True)
    try:
        yield
    except Withheld:
        raise
    except Exception as error:
        stand_in = Withheld(f"{type(error).__name__} {WITHHELD}")
        raise stand_in.with_traceback(error.__traceback__) from None
    finally:
        _discreet.reset(token)


def take(upload: UploadedFile) -> Source:
    """Move an upload out of Streamlit's store, which would hold it until the session ends."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, upload.file_id)
    return Source(upload.name, upload.getvalue())
