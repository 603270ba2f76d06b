"""Keeps an upload off the disk and out of the log. Importing this module switches both on."""

import asyncio
import gc
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from labs.workbench.source import Source

CHECKS = 8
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


def end_session_once_left(forget: Callable[[], None]) -> None:
    """Streamlit lets go of a closed tab's session only when another tab closes later."""
    context = get_script_run_ctx()
    stopped = runtime.get_instance().stopped if runtime.exists() else None
    if context and isinstance(stopped, asyncio.Future):  # it belongs to the server's event loop
        ending = _end_once_left(context.session_id, forget)
        asyncio.run_coroutine_threadsafe(ending, stopped.get_loop())


async def _end_once_left(session: str, forget: Callable[[], None]) -> None:
    server, absences = runtime.get_instance(), 0
    # A tab may reconnect for this long. End it just before, while it can still be found.
    grace = st.get_option("server.disconnectedSessionTTL")
    while absences < CHECKS - 1:
        await asyncio.sleep(max(grace, 1) / CHECKS)
        absences = 0 if server.is_active_session(session) else absences + 1
    server.close_session(session)
    forget()  # the server still refers to the last session that it served
    gc.collect()
