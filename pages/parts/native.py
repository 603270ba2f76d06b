"""The app as Streamlit sees it: the scripts of pages/table/, with the app's header around them."""

import time
from functools import cache, lru_cache
from importlib import import_module
from typing import Any
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from pages.parts import site
from pages.parts.catalog import BY_PATH, IMPORTING, NATIVE, Entry
from pages.parts.draw.markup import Markup, h
from pages.parts.host import files
from pages.parts.lesson.controls import link

CARRIED = ("table", "seed")  # from one of these pages to the next
LATE_EDIT_SECONDS = 0.3  # the grid sends a cell some time after the click that has left it
IN_THE_LINK = (
    "Your table is part of this page’s address. It stays as you move between these pages, and anyone "
    "who has the link can see it. The server stores nothing."
)


def main() -> None:
    with IMPORTING:
        import_module("pages.parts.bench")
    pages = {
        entry.path: st.Page(files.PAGES / entry.script, title=entry.title, url_path=entry.path)
        for entry in NATIVE
    }
    page = st.navigation([st.Page(_way_home, default=True), *pages.values()], position="hidden")
    if not (here := next((entry for entry in NATIVE if entry.path == page.url_path), None)):
        page.run()
        return
    st.set_page_config(page_icon=files.WEB / "icon.svg", layout="wide")
    top = st.empty()
    top.html(_top(here, _carried()))
    with st.container(horizontal=True, gap="xsmall"):
        for entry in NATIVE:
            kind: Any = "primary" if entry is here else "secondary"
            if st.button(entry.name, type=kind, size="small") and entry is not here:
                st.session_state["going"] = entry.path  # a late edit may cut this run short
    page.run()
    if "going" in st.session_state:  # only now, because the script may have changed the table
        time.sleep(LATE_EDIT_SECONDS)
        st.switch_page(pages[st.session_state.pop("going")], query_params=parse_qsl(_carried()))
    top.html(_top(here, _carried()))
    st.html(_bottom(here))


def _carried() -> str:
    return urlencode({name: st.query_params[name] for name in CARRIED if name in st.query_params})


@lru_cache(maxsize=128)
def _top(here: Entry, query: str) -> Markup:
    style = h.style(f"@import url({files.address(files.WEB / 'all.css')});")
    return h.div["app native"](style, site.header(here, query), h.h1(here.question))


@cache
def _bottom(here: Entry) -> Markup:
    lab = here.twin and link(here.twin, BY_PATH[here.twin].question)
    twin = lab and (" The course explains this lab: ", lab)
    return h.div["app native"](h.p["note"](IN_THE_LINK, twin))


def _way_home() -> None:
    """Streamlit wants a default page. Its address is the start page's, so few ever see this."""
    st.html(link("", "Go to the start of Forest Lab"))
