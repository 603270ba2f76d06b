"""Loads the compiled forest in the background, so that the first page does not wait for Numba."""

import gc
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib import import_module

import streamlit as st


def _load() -> None:
    import_module("labs.forest").warm_up()
    # The libraries' objects live as long as the server: spare the collector from revisiting them.
    gc.freeze()


@cache
def _loader() -> threading.Thread:
    thread = threading.Thread(target=_load, name="forest-warm-up", daemon=True)
    thread.start()
    return thread


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    _loader()
    yield


def wait() -> None:
    """Return once the forest can run, with a running clock on the page until then."""
    # The place is taken on every run, so that what follows it on the page never shifts.
    place = st.empty()
    if _loader().is_alive():
        message = "Getting the forest ready. The very first start compiles it, which takes longer."
        with place, st.spinner(message, show_time=True):
            _loader().join()
