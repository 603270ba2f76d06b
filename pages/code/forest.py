"""The last stage: the learner's own forest draws its map, and is scored beside ours."""

import numpy as np

from labs import chance
from labs.coding.checks import FINALE, is_bagging
from labs.coding.checks.forest import ROWS, TEST_ROWS, TREES, sample
from labs.coding.reports import Forests, Measured
from labs.coding.stages import STAGES
from pages.code import running
from pages.parts.draw.chips import ANSWERS, mark
from pages.parts.draw.maps import answer_map
from pages.parts.draw.markup import Markup, h, join, picture
from pages.parts.draw.plot import dots
from pages.parts.draw.words import listed
from pages.parts.lesson.controls import button
from pages.parts.lesson.settings import seed_after

TASK = (
    f"Put your stages together. Your code grows {TREES} trees on these {ROWS} rows, draws its map "
    f"and predicts {TEST_ROWS} test rows. Our forest does the same. Each stage takes your last "
    "passing draft, or else the one in the editor. Our code stands in where that does not pass."
)
METHODS = {
    False: "Both forests use one random feature at each split.",
    True: "Both forests use bagging, as your tree sees every feature until stage 6 passes.",
}
COMPARED = {
    -1: "On these test rows, your forest makes fewer mistakes than ours.",
    0: "The two test errors are about the same.",
    1: "On these test rows, your forest makes more mistakes than ours.",
}
STRONGEST = 0.55  # of a map's colour, so that the rows stand out on it


def show(seed: int) -> Markup:
    found = running.forests(seed)
    maps = h.div["maps"](
        _panel("Your forest", found.yours if found else None, seed),
        _panel("Our forest", found.ours if found else None, seed),
        h.p["key"](mark(0), "class 0 ", mark(1), "class 1. Faint means a close vote."),
    )
    brief = h.div["brief"](
        h.h2(f"{len(STAGES) + 1}. Your forest"),
        h.p(TASK),
        running.runner(FINALE, "Grow my forest", seed=seed),
        running.verdict(FINALE, seed=seed),
        h.p["told"](_sentence(found) if found else None, aria_live="polite"),
        h.p(button("Draw new rows", lambda now: {"seed": seed_after(now.seed)})),
    )
    alt = "The training rows on two maps: that of your forest, and that of ours"
    return h.div["work"](brief, h.div["desk"](picture(maps, alt=alt)), id="work-forest")


def _panel(caption: str, forest: Measured | None, seed: int) -> Markup:
    X, y = sample(seed)
    rows = (dots(name, *X[y == label].T) for label, name in enumerate(ANSWERS))
    if not forest:
        return h.section(h.p["caption"](caption), h.div["square"](rows))
    strength = 0.2 + 0.8 * (2 * np.abs(forest.lean) - 1)
    return h.section(
        h.p["caption"](caption),
        h.div["square"](answer_map(STRONGEST * np.sign(forest.lean) * strength), rows),
        h.p["spread"]("Test error", h.b(f"{forest.wrong.mean():.1%}")),
        h.p["spread"]("Out-of-bag error", h.b(f"{forest.oob_error:.1%}")),
    )


def _sentence(found: Forests) -> Markup:
    covered = {*found.own, "tree"} if "features" in found.own else found.own  # both have grow_tree
    borrowed = [stage.name for name, stage in STAGES.items() if name not in covered]
    return join(
        f"Our code stood in for {listed(borrowed)}." if borrowed else h.b("All the code is yours."),
        METHODS[is_bagging(found.own)],
        COMPARED[chance.compare(found.yours.wrong, found.ours.wrong)],
        *(f"Your draft of “{STAGES[at].name}” fails: {why}" for at, why in found.failed.items()),
        between=" ",
    )
