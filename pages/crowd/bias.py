"""Step 3: shallow trees and deep ones, alone and in a forest."""

from labs import chance, crowd
from labs.crowd import DEPTH_SAMPLES, TREES, Tried
from pages.crowd.settings import Settings
from pages.parts import jobs
from pages.parts.draw.chips import KEY
from pages.parts.draw.maps import vote_map
from pages.parts.draw.markup import Markup, h, picture, prose
from pages.parts.draw.table import row, table
from pages.parts.draw.words import against
from pages.parts.lesson.controls import control
from pages.parts.lesson.guess import Revealed
from pages.parts.lesson.steps import WAITING, Scene

GUESSES = {-1: "Better", 0: "About as well", 1: "Worse"}


def run(settings: Settings) -> list[Tried] | None:
    asked = settings.depth, settings.seed
    return jobs.shared(crowd.shallow_and_deep, *asked, label="Growing").result


def scene(settings: Settings) -> Scene:
    found = run(settings)
    cells = list(map(_tried, found)) if found else [h.div["tried"](h.div["square"]())] * 4
    shallow, deep = h.span(f"Shallow: depth {settings.depth}"), h.span("Deep: no limit")
    rows = row(shallow, *cells[:2]), row(deep, *cells[2:])
    maps = table(["", "A single tree", f"A forest of {TREES} trees"], rows, "depths")
    key = h.p["note"](KEY, f". The errors are averages over {DEPTH_SAMPLES} samples.")
    sentence = describe(found) if found else WAITING
    return Scene(picture(maps + key), prose(sentence), controls=[control("depth")])


def _tried(model: Tried) -> Markup:
    test = h.p("test error ", h.b(f"{model.test.mean():.0%}"))
    training = h.p["note"](f"training error {model.training.mean():.0%}")
    return h.div["tried"](h.div["square"](vote_map(model.votes)), test, training)


def describe(found: list[Tried]) -> str:
    _, shallow, tree, deep = (each.test for each in found)
    verdict = chance.verdict(shallow, deep)
    depth = against(verdict, f"the deep forest’s **{deep.mean():.0%}**")
    enough = ", so this depth is enough for this rule" if verdict in (0, -1) else ""
    vote = against(chance.verdict(deep, tree), f"the {tree.mean():.0%} of one deep tree")
    return (
        f"The shallow forest’s test error, **{shallow.mean():.0%}**, is {depth}{enough}. The deep "
        f"forest’s is {vote}."
    )


def reveal(settings: Settings) -> Revealed | None:
    if not (found := run(settings)):
        return None
    _, shallow, _, deep = (each.test for each in found)
    return [GUESSES[chance.compare(shallow, deep)]], (
        f"It gets {shallow.mean():.0%} wrong, and the deep forest {deep.mean():.0%}. A greedy tree "
        "often wastes its first questions, so it needs room for more."
    )
