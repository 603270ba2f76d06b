"""The playground's four steps: what each puts on the stage, and what it says."""

from collections.abc import Sequence
from typing import NamedTuple

from labs.playground import redraws
from labs.playground.models import Fit
from labs.playground.redraws import Wobble
from labs.playground.votes import poll, spot_at
from pages.parts import jobs
from pages.parts.draw.markup import EMPTY, Markup, join
from pages.parts.host import state
from pages.playground import actions, layers, maps, panels, sentences
from pages.playground.settings import Settings


class View(NamedTuple):
    aside: Markup  # beside the controls for the number of trees
    panels: Markup
    sentence: str
    formula: Markup = EMPTY


def _levels(settings: Settings) -> int:
    return settings.levels or (2 if state.presenting() else 3)


def grow(settings: Settings, fits: Sequence[Fit]) -> View:
    source, model = settings.source, fits[-1]
    shape, to = source.shape, actions.editing(settings)

    def edited(found: Fit) -> Markup:
        does = f"Add or remove a point, on the map of {found.model.name}"
        return maps.model_map(source, found, maps.pad(does, **to))

    if settings.model == "tree":
        last = panels.tree_panel(shape, model, model.forest.estimators_[0], _levels(settings), None)
    else:
        last = maps.gallery(shape, model, settings.member - 1)
    tools = actions.tools(settings)
    return View(tools, join(map(edited, fits), last), sentences.comparison(shape, fits))


def inside_a_tree(settings: Settings, fits: Sequence[Fit]) -> View:
    source, model = settings.source, fits[-1]
    shape, tree = source.shape, model.forest.estimators_[settings.member - 1]
    spot = spot_at(source, settings.x, settings.y)
    key = "Bigger: drawn more often. Dashed: not in the bag. " if model.model.bootstrap else ""
    drawn = maps.member_map(source, model, tree.index, spot)
    drawn += panels.tree_panel(shape, model, tree, _levels(settings), spot)
    sentence = sentences.member(shape, model, tree, spot, poll(source, model, spot))
    return View(maps.hint(f"{key}Click to follow a point."), drawn, sentence)


def votes(settings: Settings, fits: Sequence[Fit]) -> View:
    source, model = settings.source, fits[-1]
    shape, spot = source.shape, spot_at(source, settings.x, settings.y)
    found, pad = poll(source, model, spot), maps.pad("Ask the trees about a point")
    drawn = maps.model_map(source, model, layers.pin(spot, shape), pad)
    drawn += panels.votes_panel(shape, found)
    drawn += maps.gallery(shape, model, settings.member - 1, (spot, found))
    sentence = sentences.poll(source, model, spot, found)
    hint = maps.hint("Click anywhere on the map to ask the trees.")
    return View(hint, drawn, sentence, sentences.vote_formula(shape, found))


def redrawing(settings: Settings) -> jobs.Progress[list[Wobble]]:
    return jobs.shared(redraws.wobbles, settings.source, settings.recipe, label="Redrawing")


def fresh_data(settings: Settings, fits: Sequence[Fit]) -> View:
    source, wobbles = settings.source, redrawing(settings).result or []
    drawn = (
        maps.model_map(source, found, earlier=wobbles[place] if wobbles else None)
        for place, found in enumerate(fits)
    )
    return View(
        maps.hint("Bold line: this sample. Faint lines: other samples."),
        join(drawn, panels.wobble_panel(source.shape, fits, wobbles)),
        sentences.redraws(source.shape, fits, wobbles),
    )


STEPS = {"grow": grow, "tree": inside_a_tree, "votes": votes, "redraw": fresh_data}
