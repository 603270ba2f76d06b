"""The entry point: `streamlit run app.py`."""

import streamlit as st

from pages.parts import native, site
from pages.parts.host.server import MIDDLEWARE, Server


def main() -> None:
    native.main()


server = Server(site.draw)
app = st.App(main, routes=server.routes, middleware=MIDDLEWARE, lifespan=server.lifespan)
