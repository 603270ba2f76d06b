"""Loads the compiled forest in the background, so that the first page does not wait for Numba."""

import gc
import threading
from collections.abc import Callable
from importlib import import_module

from pages.parts.catalog import IMPORTING, PAGES
from pages.parts.draw.markup import EMPTY, Markup, h
from pages.parts.host import state

LOOK_AGAIN_SECONDS = 0.5
_forest_ready = threading.Event()
ready = _forest_ready.is_set


def load_forest() -> None:
    try:
        with IMPORTING:
            forest = import_module("labs.forest")
        forest.warm_up()
    finally:
        _forest_ready.set()


def _load(give_way: Callable[[], None]) -> None:
    PAGES[0].module()  # first, or its view would wait for the forest's import
    load_forest()
    # So that no learner's click has to wait for an import, or for the 6,435 bags.
    for entry in PAGES:
        give_way()  # to a hall that comes back after a restart
        entry.module()
    import_module("labs.features").exact_shares(True, 1)
    # All this lives as long as the server: spare the collector from revisiting it.
    gc.freeze()


def start(give_way: Callable[[], None]) -> None:
    threading.Thread(target=_load, args=[give_way], name="warm-up", daemon=True).start()


def notice() -> Markup:
    """What to show in place of a forest that cannot run yet; nothing once it can."""
    if ready():
        return EMPTY
    state.wait(LOOK_AGAIN_SECONDS)
    words = "Getting the forest ready. The very first start compiles it, which takes longer."
    return h.div["job"](h.label(words, h.progress()))
