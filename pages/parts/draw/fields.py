"""The browser's own form fields. Each sends `{name: value}` when it changes, or with its form."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pages.parts.draw.markup import Child, Markup, h

# For a box whose text a phone must not mend or complete.
AS_TYPED = dict.fromkeys(("autocapitalize", "autocomplete", "autocorrect"), "off")
AS_TYPED["spellcheck"] = "false"


def menu(label: Child, name: str, options: Mapping[str, str], chosen: str, **more: Any) -> Markup:
    items = (h.option(text, value=key, selected=key == chosen) for key, text in options.items())
    return h.label["field"](h.span(label), h.select(items, name=name, **more))


def choices(
    label: Child, name: str, options: Mapping[str, Child], chosen: str, kind: str = "", **more: Any
) -> Markup:
    """All options in sight, one of them chosen."""
    items = (
        h.label(h.input(type="radio", name=name, value=key, checked=key == chosen), h.span(text))
        for key, text in options.items()
    )
    return h.fieldset["choices", kind](h.legend(label), h.div(items), **more)


def switch(label: Child, name: str, on: bool, **more: Any) -> Markup:
    """It sends 1 or 0."""
    box = h.input(type="checkbox", role="switch", name=name, checked=on, **more)
    return h.label["switch"](box, h.span(label))


def track(
    name: str, value: float, low: float, high: float, step: float | str, **more: Any
) -> Markup:
    """A bare slider, for a picture that draws its own label or handle."""
    return h.input(type="range", name=name, min=low, max=high, step=step, value=value, **more)


def slider(
    label: str,
    name: str,
    value: float,
    stops: Sequence[float],
    spell: Callable[[Any], str] = "{:,}".format,
    **more: Any,
) -> Markup:
    """A slider over these values, evenly spaced or not. Its reading follows the finger."""
    place = min(range(len(stops)), key=lambda each: abs(stops[each] - value))
    readings = json.dumps([[stop, spell(stop)] for stop in stops], separators=(",", ":"))
    spoken = {"aria_label": label, "aria_valuetext": spell(value)}
    return h.label["field slider"](
        h.span["spread"](h.span(label), h.b["reading"](spell(value), translate="no")),
        track(name, place, 0, len(stops) - 1, 1, data_stops=readings, **spoken, **more),
    )


def whole_number(
    label: Child, name: str, value: int | None, low: int, high: int, **more: Any
) -> Markup:
    """A box to type in. What is typed is kept within the bounds; an empty box sends nothing but ""."""
    box = h.input(
        type="number", inputmode="numeric", name=name, min=low, max=high, value=value, **more
    )
    return h.label["field"](h.span(label), box)
