"""The playground's four steps: what each puts on the stage, and what it says."""

from dataclasses import asdict
from itertools import zip_longest

from labs.playground.models import Fit
from labs.playground.points import ERASE, SIDE, training_points
from labs.playground.redraws import DRAWS, Wobble, wobbles
from labs.playground.script import script
from labs.playground.votes import poll, spot_at
from pages.parts import jobs
from pages.parts.draw.code import python
from pages.parts.draw.markup import EMPTY, Markup, h, join, picture
from pages.parts.host import state
from pages.parts.lesson.controls import button, control, dialog, fold
from pages.parts.lesson.steps import Scene, aside
from pages.playground import actions, layers, maps, panels, sentences
from pages.playground.settings import ANY_DEPTH, Settings


def _scene(
    settings: Settings, drawn: Markup, sentence: str, hint: str = "", formula: Markup = EMPTY
) -> Scene:
    """What stands around a step's panels. With no `hint`, the tools that edit points stand there."""
    source, controls = settings.source, _controls(settings)
    actions.history().see(settings)
    shape, points = source.shape, len(training_points(source).y)
    beside = aside(hint) if hint else actions.tools(settings)
    whole = h.div["playground"](
        h.div["bar"](actions.transport(settings), beside, actions.way_back(settings)),
        h.div["panels"](drawn),
        actions.notice(),
        panels.error_table(shape, settings.fits(), points),
    )
    alt = f"{shape.name}, {points} training points, seed {settings.seed}. {sentence}"
    data = {"side": SIDE, "erase": ERASE, "spans": [asdict(shape.across), asdict(shape.up)]}
    stage = picture(whole, alt=alt, script=True, data=data)
    listed = fold("The points as a table", lambda: panels.points_table(source))
    return Scene(stage, join(sentence), formula, controls, listed)


def _controls(settings: Settings) -> list[Markup]:
    shape = settings.source.shape
    # Points placed among one shape would mean nothing among another.
    data = control("data", menu=True, also={"edits": ""})
    depth = control("depth", spell=lambda limit: "any" if limit == ANY_DEPTH else str(limit))
    return [
        h.div["pair menus"](data, control("model", menu=True)),
        aside(sentences.recipe(settings.model, shape)),
        h.div["pair"](control("noise"), control("points")),
        h.div["pair"](depth, control("leaf")),
        control("criterion") if shape.classes else h.div(),
        button("Redraw the data", lambda now: {"step": "redraw", "draw": (now.draw + 1) % DRAWS}),
        dialog("scikit-learn code", "These settings in scikit-learn", lambda: _code(settings)),
    ]


def _code(settings: Settings) -> Markup:
    actions.pause()  # or the code would change as it is read
    return python(script(settings.source, settings.recipe))


def grow(settings: Settings) -> Scene:
    source, fits = settings.source, settings.fits()
    shape, model = source.shape, fits[-1]
    to = state.on(f"edit {settings.data}", actions.edit_points, steady=True)

    def edited(found: Fit) -> Markup:
        does = f"Add or remove a point, on the map of {found.model.name}"
        return maps.model_map(source, found, maps.pad(does, **to))

    if settings.model == "tree":
        last = panels.tree_panel(shape, model, model.forest.estimators_[0], settings.levels, None)
    else:
        last = maps.gallery(shape, model, settings.member - 1)
    return _scene(settings, join(map(edited, fits), last), sentences.comparison(shape, fits))


def inside_a_tree(settings: Settings) -> Scene:
    source, model = settings.source, settings.fits()[-1]
    shape, tree = source.shape, model.forest.estimators_[settings.member - 1]
    spot = spot_at(source, settings.x, settings.y)
    key = "Bigger: drawn more often. Dashed: not in the bag. " if model.model.bootstrap else ""
    drawn = maps.member_map(source, model, tree.index, spot)
    drawn += panels.tree_panel(shape, model, tree, settings.levels, spot)
    sentence = sentences.member(shape, model, tree, spot, poll(source, model, spot))
    return _scene(settings, drawn, sentence, f"{key}Click to follow a point.")


def votes(settings: Settings) -> Scene:
    source, model = settings.source, settings.fits()[-1]
    shape, spot = source.shape, spot_at(source, settings.x, settings.y)
    found, pad = poll(source, model, spot), maps.pad("Ask the trees about a point")
    drawn = maps.model_map(source, model, layers.pin(spot, shape), pad)
    drawn += panels.ballots(shape, found) if shape.classes else panels.heap(shape, found)
    drawn += maps.gallery(shape, model, settings.member - 1, (spot, found))
    sentence = sentences.poll(source, model, spot, found)
    hint = "Click anywhere on the map to ask the trees."
    return _scene(settings, drawn, sentence, hint, sentences.vote_formula(shape, found))


def redrawing(settings: Settings) -> jobs.Progress[list[Wobble]]:
    return jobs.shared(wobbles, settings.source, settings.recipe, label="Redrawing")


def fresh_data(settings: Settings) -> Scene:
    source, fits, so_far = settings.source, settings.fits(), redrawing(settings).result or []
    pairs = zip_longest(fits, so_far)
    drawn = join(maps.model_map(source, found, earlier=wobble) for found, wobble in pairs)
    drawn += panels.wobble_panel(source.shape, fits, so_far)
    hint = "Bold line: this sample. Faint lines: other samples."
    return _scene(settings, drawn, sentences.redraws(source.shape, fits, so_far), hint)
