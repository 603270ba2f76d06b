"""The entry point: `streamlit run app.py`."""

import streamlit as st

from pages.parts.host import server as host


def main() -> None:
    host.run()


app = st.App(main, lifespan=host.lifespan, middleware=host.MIDDLEWARE)
