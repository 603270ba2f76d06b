"""A chart as a file for a slide. It needs no browser and no internet."""

from typing import Any

import altair as alt
import vl_convert

from .look import spec

SHARPNESS = 3  # pixels of a PNG for each of the chart's own
ON_WHITE = {"background": "white"}


def _for_a_slide(chart: alt.TopLevelMixin) -> dict[str, Any]:
    return spec(chart) | ON_WHITE


def svg(chart: alt.TopLevelMixin) -> str:
    return vl_convert.vegalite_to_svg(_for_a_slide(chart), allowed_base_urls=[])


def png(chart: alt.TopLevelMixin) -> bytes:
    return vl_convert.vegalite_to_png(_for_a_slide(chart), scale=SHARPNESS, allowed_base_urls=[])


def both(chart: alt.TopLevelMixin) -> dict[str, bytes]:
    return {"svg": svg(chart).encode(), "png": png(chart)}
