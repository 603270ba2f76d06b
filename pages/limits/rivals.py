"""The forest beside five other tree methods, as the data gets worse."""

from labs import chance
from labs.limits.rivals import LEVELS, TRAINING_ROWS, TREES, Race, race
from pages.limits.settings import RIVALS, Settings
from pages.parts import jobs
from pages.parts.draw import palette
from pages.parts.draw.markup import Markup, h, join, variables
from pages.parts.draw.plot import Axis, Series, lines
from pages.parts.draw.words import against, count, listed
from pages.parts.lesson.controls import control
from pages.parts.lesson.guess import final
from pages.parts.lesson.steps import WAITING, Scene

NAMES = {"forest": "Forest"} | RIVALS
LOOKS = {
    "tree": (palette.TREE, "dashed"),
    "bagging": (palette.TREE, "solid"),
    "forest": (palette.FOREST, "solid"),
    "extra": (palette.FOREST, "dashed"),
    "adaboost": (palette.OTHER, "dashed"),
    "boosting": (palette.OTHER, "solid"),
}
HOW_IT_WORKS = {
    "tree": "The single tree is fully grown on all the rows.",
    "bagging": "Bagging is the forest with every feature offered at every split.",
    "extra": "Extra-Trees draws its thresholds at random too, and uses no bags.",
    "adaboost": "AdaBoost grows small trees in turn, each giving more weight to the rows still wrong.",
    "boosting": "Gradient boosting grows small trees in turn, each correcting the sum so far a little.",
}
PROBLEMS = {
    "twonorm": "Twenty features each matter a little.",
    "applicants": "Four features matter, and so does luck.",
    "checkerboard": "Two features matter, mostly in combination.",
}
X_TITLES = {"noise": "wrong training labels, %", "useless": "useless features added"}
ERROR = Axis("test error", 0, 0.5, ".0%", ticks=(0, 0.1, 0.2, 0.3, 0.4, 0.5))


def _run(settings: Settings) -> jobs.Progress[Race]:
    asked = settings.problem, settings.harm, settings.seed
    return jobs.shared(race, *asked, label="Training all six")


def scene(settings: Settings) -> Scene:
    found = _run(settings).result
    sentence = describe(found, settings) if found else WAITING
    levels = LEVELS[settings.harm]
    x = Axis(X_TITLES[settings.harm], 0, levels[-1], ticks=levels)
    curves = [series(found, method, settings.rival) for method in found.errors] if found else []
    stage = h.div["rivals"](lines(curves, x, ERROR, alt=sentence), _key(curves))
    controls = [control(name, menu=True) for name in ("rival", "problem", "harm")]
    about = f"{PROBLEMS[settings.problem]} {HOW_IT_WORKS[settings.rival]} "
    setup = (
        f"A training set has {TRAINING_ROWS} rows, and a method has up to {TREES} trees. Bands run "
        "from the best training set to the worst."
    )
    return Scene(stage, join(sentence), controls=controls, below=h.p["note"](about, setup))


def _key(curves: list[Series]) -> Markup:
    """A phone has no room for names beside the lines."""
    return h.p["line-names narrow-only"](
        h.b(h.i(), each.name, style=variables(hue=each.colour, stroke=each.stroke))
        for each in curves
    )


def series(found: Race, method: str, rival: str) -> Series:
    errors, chosen = found.errors[method], method in ("forest", rival)
    name, means = f"{errors[:, -1].mean():.1%} {NAMES[method]}", errors.mean(axis=0)
    low, high = (errors.min(axis=0), errors.max(axis=0)) if chosen else (None, None)
    colour, stroke = LOOKS[method]
    dots = chosen or len(found.levels) == 1
    return Series(name, found.levels, means, colour, low, high, stroke=stroke, dots=dots)


def _against(found: Race, rival: str, level: int) -> str:
    ours, theirs = (found.errors[method][:, level].mean() for method in ("forest", rival))
    stands = against(found.compare("forest", rival, level), f"{theirs:.1%} for {NAMES[rival]}")
    return f"the forest’s test error is {ours:.1%}, {stands}"


def describe(found: Race, settings: Settings) -> str:
    level, sets = found.levels[-1], count(len(found.errors["forest"]), "training set")
    said = f"Over {sets} of unspoiled data, {_against(found, settings.rival, 0)}."
    harmed = f"{level}% wrong labels" if settings.harm == "noise" else f"{level} useless features"
    return f"{said} With {harmed}, {_against(found, settings.rival, -1)}." if level else said


def who_finds_them(settings: Settings) -> str | None:
    if not (found := final(_run(settings))):
        return None
    errors = {NAMES[method]: table[:, -1] for method, table in found.errors.items()}
    best = listed(f"{name} ({errors[name].mean():.1%})" for name in chance.lowest(errors))
    return (
        f"Lowest, or within luck of the lowest: {best}. The forest’s test error is "
        f"{errors['Forest'].mean():.1%}. Most of its splits are offered only useless features."
    )
