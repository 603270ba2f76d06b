"""The second step: tree count, depth and leaf size side by side."""

from collections import defaultdict
from functools import partial

import numpy as np

from labs.more_trees import KNOBS, Sweep, climb, dealt_sizes, turn_knobs
from pages.more_trees.settings import Settings
from pages.parts import jobs
from pages.parts.draw import palette
from pages.parts.draw.markup import Markup, h, join
from pages.parts.draw.plot import Axis, Series, lines
from pages.parts.draw.words import against, brief, count, listed
from pages.parts.lesson.controls import control
from pages.parts.lesson.guess import final
from pages.parts.lesson.steps import WAITING, Scene, aside

TREES, DEPTH, LEAF = KNOBS
CAPTIONS = {TREES: "More trees", DEPTH: "Deeper trees", LEAF: "Smaller leaves"}
AXES = {
    TREES: Axis("trees", 1, 300, log=True, ticks=(1, 10, 100)),
    DEPTH: Axis("depth limit", 1, 30, log=True, ticks=(1, 3, 10, 30)),
    LEAF: Axis("rows in a leaf", 100, 1, log=True, ticks=(100, 10, 1)),
}
COSTS = {
    "size": Axis("", 1, 1e5, brief, log=True, ticks=(1, 10, 100, 1e3, 1e4, 1e5)),
    "time": Axis("", 0.1, 1000, log=True, ticks=(0.1, 1, 10, 100, 1000)),
}
ENDINGS = {
    1: "its test error climbs back from its best, which is overfitting",
    0: "its test error ends about the same as its best",
    None: "there are too few runs to tell whether its test error climbs",
}
KEYS = {
    "error": {
        "test": "forest, test error",
        "train": "forest, training",
        "tree": "single tree, test",
    },
    "size": {"test": "nodes in the whole forest"},
    "time": {"test": "milliseconds to grow the forest"},
}


def _run(settings: Settings) -> jobs.Progress[dict[str, Sweep]]:
    asked = settings.data, settings.size, settings.seed
    return jobs.shared(turn_knobs, *asked, label="Growing each forest")


def scene(settings: Settings) -> Scene:
    found = _run(settings).result
    rows, test_rows = dealt_sizes(settings.data)
    dealt = f"Each shuffle deals {rows:,} training and {test_rows:,} test rows again."
    note = aside(f"{dealt} Bands cover all shuffles.")
    controls = [control("size"), control("data", menu=True), control("show"), note]
    key = (h.span[kind](h.i(), name) for kind, name in KEYS[settings.show].items())
    panels = (panel(knob, found[knob] if found else None, settings) for knob in KNOBS)
    stage = h.p["line-key"](key) + h.div["columns knobs"](panels)
    said = describe_errors if settings.show == "error" else partial(describe_costs, settings)
    return Scene(stage, join(said(found) if found else WAITING), controls=controls)


def panel(knob: str, sweep: Sweep | None, settings: Settings) -> Markup:
    curves = series(KNOBS[knob], sweep, settings.show) if sweep else []
    change = end_to_end(sweep, settings.show) if sweep else "…"
    y = COSTS.get(settings.show) or settings.error_axis("")
    return h.div(
        h.p["caption"](CAPTIONS[knob]),
        h.p["note"](change),
        lines(curves, AXES[knob], y, alt=f"{CAPTIONS[knob]}: {change}.", height=17.5),
    )


def series(values: tuple[int, ...], sweep: Sweep, show: str) -> list[Series]:
    shown = {"error": sweep.test, "size": sweep.nodes, "time": 1000 * sweep.seconds}[show]
    if show in COSTS:  # a coarse clock can read zero, which a log axis cannot show
        shown = np.maximum(shown, COSTS[show].low)
    low, high = shown.min(axis=0), shown.max(axis=0)
    forest = Series("", values, shown.mean(axis=0), low=low, high=high, dots=True, spoken="forest")
    if show in COSTS:
        return [forest]
    train, tree = sweep.train.mean(axis=0), sweep.one_tree.mean(axis=0)
    training = Series("", values, train, palette.MUTED, stroke="dotted", spoken="training")
    return [training, Series("", values, tree, palette.TREE, spoken="single tree"), forest]


def end_to_end(sweep: Sweep, show: str) -> str:
    if show == "size":
        return "{:,.0f} → {:,.0f}".format(*sweep.nodes.mean(axis=0)[[0, -1]])
    if show == "time":
        return "{:,.1f} → {:,.1f} ms".format(*1000 * sweep.seconds.mean(axis=0)[[0, -1]])
    rise = climb(sweep.test)
    return f"best {rise.lowest:.1%}, last {rise.last:.1%}"


def describe_errors(found: dict[str, Sweep]) -> str:
    names = defaultdict(list)
    for knob, sweep in found.items():
        names[climb(sweep.test).verdict].append(CAPTIONS[knob].lower())
    told = (f"With {listed(knobs)}, {ENDINGS[verdict]}." for verdict, knobs in names.items())
    return f"The forest was tested on {count(len(found[TREES].test), 'shuffle')}. {' '.join(told)}"


def harm_of_depth(settings: Settings) -> str | None:
    if not (found := final(_run(settings))):
        return None
    rises = climb(found[DEPTH].test), climb(found[DEPTH].one_tree)
    forest, single = (against(rise.verdict, f"its best, {rise.lowest:.1%}") for rise in rises)
    return f"At full depth, the forest’s test error is {forest}. A single tree’s is {single}."


def describe_costs(settings: Settings, found: dict[str, Sweep]) -> str:
    nodes = {CAPTIONS[knob].lower(): sweep.nodes.mean(axis=0) for knob, sweep in found.items()}
    times = listed(f"{each[-1] / each[0]:,.0f} with {name}" for name, each in nodes.items())
    lesson = (
        "Depth stops adding nodes once every leaf is pure, but every further tree adds as many again."
        if settings.show == "size"
        else "More nodes take longer to grow. The times are this server’s, and vary from run to run."
    )
    return f"From left to right, the number of nodes is multiplied by {times}. {lesson}"
