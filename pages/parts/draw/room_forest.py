"""The room's forest, as the projector and the phones both show it."""

from functools import lru_cache

import numpy as np

from labs.applicants import FEATURES
from labs.classes.forest import TEST_ROWS, Member, RoomForest, draw_rows
from pages.parts.draw import palette
from pages.parts.draw.chips import OUTCOMES, newcomer_chip
from pages.parts.draw.marks import jitter
from pages.parts.draw.markup import Markup, h, join, picture, prose, variables
from pages.parts.draw.plot import Axis, Plot
from pages.parts.draw.words import against, count

LEVELS = {3.0: "Each tree", 1.8: "Average tree", 1.1: "The forest", 0.4: "Out-of-bag"}


def newcomer(seed: int, row: int) -> Markup:
    values = zip(FEATURES, draw_rows(seed)[1].X[row], strict=True)
    facts = (h.span(f"{feature.short} ", h.b(feature.show(value))) for feature, value in values)
    return h.p["room-newcomer"](newcomer_chip(), facts)


def vote(forest: RoomForest, row: int) -> Markup:
    yes = int(forest.yes[row])
    no, truth = len(forest.members) - yes, int(draw_rows(forest.seed)[1].y[row])
    verdict = f"The forest says **{OUTCOMES[yes > no]}**"
    if yes == no:
        verdict = f"The vote is **a tie**, which counts as {OUTCOMES[0]}"
    sides = (
        h.span["no"](f"{no} not repaid"),
        h.i(style=variables(share=no / (yes + no))),
        h.span["yes"](f"{yes} repaid"),
    )
    outcome = "repaid" if truth else "did not repay"
    fate = "wrong" if forest.missed[row] else "right"
    words = f"{verdict}. This applicant {outcome}, so the forest is {fate}."
    return h.div["room-vote"](sides) + h.p["outcome"](prose(words), role="status")


@lru_cache(maxsize=32)
def _errors(forest: RoomForest) -> tuple[Plot, Markup]:
    wrong, judged = forest.out_of_bag
    single = (forest.errors.mean(), forest.error, wrong / max(judged, 1))
    span = Axis.around("Error", [*forest.errors, *single, max(single) + 0.05], format=".0%")
    plot = Plot(span, Axis("", 0, 3.7))
    trees = (
        plot.mark("dot computed" if each.computed else "dot", each.error, 2.45 + 1.1 * jitter(at))
        for at, each in enumerate(forest.members)
    )
    hues = (palette.TREE, palette.FOREST, palette.OOB)
    marks = (
        h.span(
            plot.dots("large", [error], [level]),
            plot.mark("after", error, level, h.b(f"{error:.1%}")),
            style=variables(hue=hue),
        )
        for error, level, hue in zip(single, list(LEVELS)[1:], hues, strict=True)
    )
    line = plot.path("line", [(forest.error, 1.1), (forest.error, 3.7)])
    drawn_line = h.span(line, style=variables(hue=palette.FOREST))
    return plot, join(drawn_line, h.span(trees, style=variables(hue=palette.TREE)), marks)


def errors(forest: RoomForest, own: Member | None = None) -> Markup:
    plot, marks = _errors(forest)
    yours = plot.mark("own", own.error, 3.0, "you") if own else None
    drawn = plot.frame(marks, yours, up=LEVELS, kind="room-errors")
    alt = "The test error of each tree and of the forest, and the out-of-bag error"
    return picture(drawn, alt=alt)


def describe_errors(forest: RoomForest) -> Markup:
    stands = against(forest.against_average, f"its average tree’s {forest.errors.mean():.1%}")
    better = int(np.sum(forest.errors < forest.error))
    wrong, judged = forest.out_of_bag
    words = (
        f"On {TEST_ROWS:,} new applicants, the forest’s error is **{forest.error:.1%}**. That is {stands}. "
        f"{f'{better:,}' if better else 'None'} of its {count(len(forest.members), 'tree')} did better "
        f"than the forest. The out-of-bag vote gets {wrong} of {judged} training rows wrong. "
        "With so few rows, that is only a rough estimate."
    )
    return h.p["outcome"](prose(words), role="status")
