"""One row a figure: published, scikit-learn and ours in numbers, and every run as a mark."""

import math
from collections.abc import Mapping

from labs.evidence import Published, Runs
from pages.parts.draw.marks import jitter
from pages.parts.draw.markup import Markup, h, variables
from pages.parts.draw.plot import dots
from pages.parts.draw.table import cell, row, table

LIBRARIES = {"theirs": "scikit-learn", "ours": "ours"}
Results = Mapping[str, Runs | None]  # by the keys of LIBRARIES, in their order


def _heading(kind: str, runs: Runs | None) -> Markup:
    done = h.small(f"runs: {len(runs)}" if runs else "not run yet")
    return cell(h.span(h.i["dot"](), LIBRARIES[kind]), done, kind=kind, heads="col")


def _number(kind: str, runs: Runs | None, figure: str) -> Markup:
    if not runs:
        return cell("–", kind=kind)
    spread = len(runs) > 1 and h.small(f" ± {runs.spread(figure):.1f}")
    return cell(f"{runs.mean(figure):.1f}", spread, kind=kind)


def _lane(kind: str, runs: Runs, figure: str, published: Published, reach: float) -> Markup:
    """Runs go down their lane in order, so that equal values show as a column."""
    places = 0.5 + (runs.figures[figure] - published.figures[figure]) / reach / 2
    ringed = kind == "theirs" and published.seed is not None
    ring = ringed and h.i["ring"](style=variables(x=places[0]))
    each_run = dots("", places, [1 - jitter(run) for run in range(len(runs))])
    return h.span["lane", kind](each_run, h.i["mean"](style=variables(x=places.mean())), ring)


def _figure(figure: str, label: str, published: Published, results: Results, reach: int) -> Markup:
    numbers = (_number(kind, runs, figure) for kind, runs in results.items())
    lanes = (_lane(kind, runs, figure, published, reach) for kind, runs in results.items() if runs)
    printed = h.b(f"{published.figures[figure]:.1f}")
    return row(label, printed, *numbers, cell(lanes, kind="runs", aria_hidden=True))


def _times(results: Results) -> Markup:
    seconds = {kind: runs.usual_seconds for kind, runs in results.items() if runs}
    spelled = {kind: f"{1000 * each:,.0f} ms" for kind, each in seconds.items()}
    times = (cell(spelled.get(kind, "–"), kind=kind) for kind in results)
    slowest = max(seconds.values()) if all(results.values()) else 0
    bars = (h.i[kind](style=f"width:{slowest and seconds[kind] / slowest:.1%}") for kind in results)
    compared = cell(bars, kind="bars", aria_hidden=True)
    return row("Time for one run", "", *times, compared, kind="times")


def _reach(published: Published, results: Results) -> int:
    """How many points either side of a published figure it takes to show every run."""
    shown = (each for runs in results.values() if runs for each in runs.figures.items())
    gaps = (abs(values - published.figures[figure]).max() for figure, values in shown)
    return math.ceil(max([1, *gaps]))


def reruns(published: Published, labels: Mapping[str, str], results: Results) -> Markup:
    reach = _reach(published, results)
    ticks = map(h.span, (f"−{reach:g}", "published", f"+{reach:g}"))
    scale = cell(ticks, kind="scale note", aria_hidden=True)
    head = [h.small("in per cent"), "published", *map(_heading, results, results.values()), scale]
    rows = [_figure(*each, published, results, reach) for each in labels.items()]
    key = "A dot is one run, and a short bar is their mean. "
    key += "± is the standard deviation between runs."
    if published.seed is not None and results["theirs"]:
        key += f" The ring is scikit-learn with the published seed, {published.seed}."
    drawn = table(head, [*rows, _times(results)], kind="")
    return h.div["evidence", len(labels) > 4 and "long"](drawn, h.p["note not-presented"](key))
