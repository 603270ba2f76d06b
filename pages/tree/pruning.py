"""The step off the path: a full tree, a pruned one and a forest."""

from labs import chance
from labs.crowd import ROWS
from labs.pruning import PRICES, Pruning, prune
from pages.parts import jobs
from pages.parts.draw import palette
from pages.parts.draw.markup import prose
from pages.parts.draw.plot import Axis, Series, lines
from pages.parts.draw.words import against, count
from pages.parts.lesson.controls import control
from pages.parts.lesson.steps import WAITING, Scene
from pages.tree.settings import Settings

PRICE = Axis("price of a leaf, α", 0, PRICES[-1])
ERROR = Axis("error", 0, 0.4, ".0%")


def scene(settings: Settings) -> Scene:
    found = jobs.shared(prune, settings.seed, label="Pruning").result
    at = PRICES.index(settings.alpha)
    sentence = describe(found, at) if found else WAITING
    alt = "The errors of a pruned tree at each price, and of a forest"
    stage = lines(_series(found, at) if found else [], PRICE, ERROR, alt=alt, height=21)
    return Scene(stage, prose(sentence), controls=[control("alpha")])


def _series(found: Pruning, at: int) -> list[Series]:
    training, test = found.training.mean(axis=1), found.test.mean(axis=1)
    return [
        Series("tree, training", PRICES, training, palette.MUTED, stroke="dotted"),
        Series("forest, test", PRICES, found.forest.mean(axis=1)),
        Series("tree, test", PRICES, test, palette.TREE, stroke="dashed"),
        Series("", [PRICES[at]], [test[at]], palette.TREE, dots=True),
    ]


def describe(found: Pruning, at: int) -> str:
    full, tree, forest = found.test[0], found.test[at], found.forest[0]
    gain = against(chance.verdict(tree, full), f"the full tree’s {full.mean():.1%}")
    return (
        f"Over {count(len(tree), 'sample')} of {ROWS} rows, the tree keeps "
        f"{found.leaves[at].mean():.0f} of its {found.leaves[0].mean():.0f} leaves. Its test error is "
        f"**{tree.mean():.1%}**{f', {gain}' if at else ''}. The forest’s is **{forest.mean():.1%}**, "
        f"{against(chance.verdict(forest, tree), 'this tree’s')}."
    )
