"""The row above every lab: its steps, the seed, and reset, share and present."""

from collections.abc import Callable

import streamlit as st

from pages.parts import controls, links, share, state
from pages.parts.catalog import LABS, neighbours
from pages.parts.picture import picture
from pages.parts.settings import MAX_SEED, seed_after


def next_seed() -> None:
    state.change(seed=seed_after(state.current().seed))


def toolbar() -> None:
    rules = state.current().rules()
    with st.container(key="toolbar", horizontal=True, vertical_alignment="center"):
        if "step" in rules:
            controls.control("step", label_visibility="collapsed")
        with st.container(
            key="tools", horizontal=True, vertical_alignment="center", width="content"
        ):
            if "seed" in rules:
                st.number_input(
                    "Seed",
                    0,
                    MAX_SEED,
                    width=120 if state.presenting() else 96,
                    **controls.bind("seed"),
                )
                _tool("New seed", "casino", on_click=next_seed)
            _tool("Reset", "restart_alt", on_click=state.reset)
            _share()
            if state.presenting():
                _slides()
            _present()


def _tool(label: str, icon: str, on_click: Callable[[], None] | None = None) -> bool:
    return st.button(label, icon=f":material/{icon}:", type="tertiary", on_click=on_click)


def _share() -> None:
    popover = st.popover(
        "Share", icon=":material/qr_code_2:", type="tertiary", key="share", on_change="rerun"
    )
    if popover.open:
        with popover:
            share.panel()


def _present() -> None:
    on = state.presenting()
    if _tool(*(("Stop presenting", "close") if on else ("Present", "present_to_all"))):
        state.present(not on)
        st.rerun()


def _slides() -> None:
    ways = (("previous", "arrow_back"), ("next", "arrow_forward"))
    for (way, icon), entry in zip(ways, neighbours(state.page(), LABS), strict=True):
        if entry:
            with st.container(key=f"slide-{way}", width="content"):
                links.link(f"{entry.path}?present=1", f"{way}: {entry.name}", f":material/{icon}:")
    picture('<i class="presenting"></i>', key="keys", script="parts/web/present.js")
