"""The app as Streamlit sees it: the pages that are ordinary scripts."""

import streamlit as st

from pages.parts.catalog import NATIVE
from pages.parts.draw.markup import h
from pages.parts.host.files import PAGES


def _way_home() -> None:
    """Streamlit wants a default page. Its address is the start page's, so few ever see this."""
    st.html(h.a("Go to the start of Forest Lab", href="./"))


def main() -> None:
    scripts = [
        st.Page(PAGES / entry.script, title=entry.title, url_path=entry.path) for entry in NATIVE
    ]
    st.navigation([st.Page(_way_home, default=True), *scripts], position="hidden").run()
