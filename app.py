"""The entry point: `streamlit run app.py`."""

import streamlit as st

from pages.parts import site
from pages.parts.host import native
from pages.parts.host.server import Server


def main() -> None:
    native.main()


server = Server(site.draw)
app = st.App(main, routes=server.routes, lifespan=server.lifespan)
