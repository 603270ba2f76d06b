"""Streamlit's widgets, tied to the open page's settings."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from pages.parts import state
from pages.parts.settings import Choice, Flag, Number, Stops


def bind(name: str) -> dict[str, Any]:
    """The arguments that tie any widget to a setting: `st.radio(..., **bind("task"))`."""
    key = f"{state.page().path}-{name}"
    value = getattr(state.current(), name)
    # Writing an unchanged value would pull a slider out from under the finger that drags it.
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: state.change(**{name: st.session_state[key]})}


def control(
    name: str, *, among: Sequence[Any] | None = None, menu: bool = False, **options: Any
) -> None:
    """The usual widget for a setting.

    `among` narrows a choice or a list of stops, `menu` folds a long choice into a drop-down, and
    other options go to the widget.
    """
    rule = state.current().rules()[name]
    options = {"label": rule.label, **bind(name), **options}
    match rule:
        case Choice() if menu:
            st.selectbox(
                options=among or rule.values(),
                format_func=rule.options.__getitem__,
                filter_mode=None,
                **options,
            )
        case Choice():
            (st.segmented_control if name == "step" else st.pills)(
                options=among or rule.values(),
                format_func=rule.options.__getitem__,
                required=True,
                wrap=True,
                **options,
            )
        case Stops():
            st.select_slider(
                options=among or rule.stops, **{"format_func": "{:,}".format, **options}
            )
        case Number():
            st.slider(
                **{"min_value": rule.low, "max_value": rule.high, "step": rule.step, **options}
            )
        case Flag():
            st.toggle(**options)


def button(label: str, changes: Callable[[Any], dict[str, Any]], **options: Any) -> None:
    """A button that works out its changes from the settings as they are when it is pressed."""
    st.button(label, on_click=lambda: state.change(**changes(state.current())), **options)
