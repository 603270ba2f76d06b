"""Why this answer, for this newcomer?"""

from collections.abc import Iterator, Sequence

import numpy as np

from labs.applicants import FEATURES
from labs.importance import Account, account_for, grow_forests
from pages.importance.bars import GROWING, Row, hundredths, line, scale, spot, stretch
from pages.importance.settings import Settings
from pages.parts import jobs
from pages.parts.draw.markup import Markup, h, picture, prose
from pages.parts.draw.plot import Axis
from pages.parts.draw.words import count, points
from pages.parts.lesson.newcomer import newcomer_controls
from pages.parts.lesson.steps import Scene, waiting

CHANCE = Axis("", 0, 1, ticks=(0, 0.5, 1))
MIDDLE = spot("zero", CHANCE, 0.5)


def scene(settings: Settings) -> Scene:
    forests = jobs.shared(grow_forests, settings.seed, label=GROWING).result
    if forests is None:
        return waiting(newcomer_controls())
    found = account_for(settings.newcomer, forests)
    sentence, others = describe(found), count(len(forests) - 1, "forest")
    waterfall = h.div["waterfall"](
        h.p["caption"]("The forest’s probability of “repaid”, feature by feature"),
        _lines(found, settings.newcomer),
        scale(CHANCE, "%"),
        h.p["legend note"](f"Dots: where the same step ends in {others} grown on other data."),
    )
    stage = picture(waterfall, alt=sentence.striptags())
    return Scene(stage, sentence, controls=newcomer_controls())


def describe(found: Account) -> Markup:
    largest = np.abs(found.steps).argmax(axis=1)
    column = largest[0]
    return prose(
        f"The forest starts everyone at {found.start:.1%} and takes this newcomer to "
        f"**{found.end:.1%}**. The largest step comes from **{FEATURES[column].short}**, "
        f"{points(found.steps[0, column], plus=True)}, as it does in {(largest == column).sum()} "
        f"of {count(len(largest), 'forest')}. Importance averages over everyone; these steps explain "
        "one answer."
    )


def _total(name: str, note: str, chance: float, *link: Markup) -> Markup:
    diamond = spot("reference", CHANCE, chance)
    return line(Row(name, note, "total"), h.b(f"{chance:.1%}"), MIDDLE, link, diamond)


def _lines(found: Account, newcomer: Sequence[float]) -> Iterator[Markup]:
    level = found.start
    yield _total("Start", "before any question", level)
    by_feature = found.steps.T.tolist()
    for feature, value, (step, *others) in zip(FEATURES, newcomer, by_feature, strict=True):
        yield line(
            Row(f"{feature.short} {value:g}", look="yes" if step > 0 else "no"),
            h.b(hundredths(step, plus=True)),
            MIDDLE,
            spot("link", CHANCE, level),
            stretch("bar", CHANCE, level, level + step),
            [spot("dot", CHANCE, level + other) for other in others],
        )
        level += step
    yield _total("Prediction", "for this newcomer", found.end, spot("link", CHANCE, level))
