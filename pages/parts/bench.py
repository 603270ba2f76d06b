"""What the scripts in pages/table/ share. Streamlit reads most text as Markdown, so none of these
passes it any of a user's: a column called `![x](y)` would fetch an address."""

import threading
from functools import partial
from typing import Any

import altair as alt
import pandas as pd
import streamlit as st
from pyarrow import Table

from labs import charts, small_table
from labs.charts import saving
from labs.shown import Tabular
from labs.small_table import EIGHT, SmallTable
from labs.tables import TableError
from labs.working import figure
from pages.parts.draw import table as tables
from pages.parts.draw.markup import h
from pages.parts.jobs import worker
from pages.parts.lesson.settings import MAX_SEED

_saving = threading.Semaphore()  # one worker at a time, since each takes much memory
_KINDS = {"svg": "image/svg+xml", "png": "image/png"}


def table() -> SmallTable:
    """The one in the address, or else the eight applicants."""
    try:
        return small_table.read(st.query_params.get("table", "eight"))
    except TableError as error:
        refuse(f"{error} Here are the eight applicants instead.")
        return EIGHT


def keep(new: SmallTable) -> None:
    """Each write is an entry in the browser's history, so an unchanged table is not written."""
    if new.spell() != st.query_params.get("table", "eight"):
        st.query_params["table"] = new.spell()


def seed() -> int:
    """Not with `bind`: a bound parameter is lost on a page that has no such box."""
    linked = st.query_params.get("seed", "")
    number = min(int(linked[:12]), MAX_SEED) if linked.isdecimal() else 0
    if st.session_state.get("seed") != number:
        st.session_state["seed"] = number
    return st.number_input("Seed", 0, MAX_SEED, key="seed", on_change=_keep_seed, width=140)


def _keep_seed() -> None:
    st.query_params["seed"] = st.session_state["seed"]


def outcome(sentence: str) -> None:
    """What happened. It may quote the table."""
    st.html(h.div["app native"](h.p["outcome"](sentence, role="status")))


def refuse(sentence: str) -> None:
    st.html(h.div["app native"](h.p["trouble"](sentence, role="alert")))


def lines(text: str) -> None:
    """In letters of equal width. `st.code` would fetch half a megabyte of script to colour them."""
    st.html(h.div["app native"](h.div["copyable wraps"](h.pre(text))))


def rows(result: Tabular, name: str) -> None:
    """As a plain table. `st.dataframe` would add a sixth to the page's download."""
    frame = result.frame()
    body = (tables.row(*map(_written, each)) for each in frame.itertuples())
    drawn = tables.table([str(frame.index.name or ""), *frame.columns], body)
    st.html(h.div["app native"](tables.scrolling(name, drawn)))


def _written(cell: Any) -> str:
    return "" if pd.isna(cell) else figure(cell) if isinstance(cell, float) else str(cell)


def chart(drawn: alt.TopLevelMixin, name: str, stretch: bool = True) -> None:
    """With a way to save it. `name` is for the file, and for those who cannot see the chart."""
    spec = charts.spec(drawn, dark=st.context.theme.type == "dark")
    # Streamlit would take them through pandas, which costs more than the lab does.
    spec["datasets"] = {key: Table.from_pylist(of) for key, of in spec.get("datasets", {}).items()}
    with st.container(gap=None):
        with st.container(horizontal=not stretch, wrap=stretch):  # a chart of fixed width scrolls
            width: Any = "stretch" if stretch else spec["width"] + 20
            st.vega_lite_chart(spec=spec, width=width, theme=None, alt=name)
        with st.container(horizontal=True, vertical_alignment="center"):
            if st.button("Save this chart", key=f"save {name}", type="tertiary"):
                for kind, data in _files(drawn, charts.spec(drawn)).items():
                    file = f"{name.lower().replace(' ', '-')}.{kind}"
                    st.download_button(kind.upper(), data, file, _KINDS[kind], on_click="ignore")


def _files(drawn: alt.TopLevelMixin, spec: object) -> dict[str, bytes]:
    """In a process of its own, which keeps the server small and the other pages quick."""
    if st.session_state.get("saved", (None,))[0] != spec:
        with _saving:
            files = worker.call(partial(saving.both, drawn), ValueError, lambda: None)
        st.session_state["saved"] = spec, files
    return st.session_state["saved"][1]
