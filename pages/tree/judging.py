"""The two steps that judge a tree: on test rows, and beside the greedy tree."""

from functools import lru_cache

import numpy as np

from labs import chance
from labs.hand_tree import HandTree
from labs.overfitting import COLUMNS, Errors, Rows
from pages.parts.draw import hand_tree, palette
from pages.parts.draw.chips import ANSWERS, LABELS
from pages.parts.draw.markup import Markup, h, join, picture, prose, variables
from pages.parts.draw.plot import Axis, Plot
from pages.parts.draw.table import spoken_table
from pages.parts.draw.trees import quoted
from pages.parts.draw.words import against, count
from pages.parts.host import state
from pages.parts.lesson.controls import action, control
from pages.parts.lesson.guess import nearest
from pages.parts.lesson.steps import Scene
from pages.tree.settings import Settings, grown

SMALLEST = {"1 or 2": 1.5, "3 or 4": 3.5, "5 or more": 5.5}


def _splits_slider(name: str, tree: HandTree) -> Markup:
    most = len(tree.splits)
    return control(name, among=range(most + 1), spell=lambda value: f"{min(value, most)} of {most}")


@lru_cache(maxsize=256)
def _test_dots(tree: HandTree, test: Rows) -> Markup:
    plot, missed = hand_tree.plot_of(COLUMNS), tree.predict(test.X) != test.y
    return join(
        plot.dots(f"{ANSWERS[label]} {look}", *test.X[(test.y == label) & (missed == wrong)].T)
        for wrong, look in ((False, "faint"), (True, "missed"))
        for label in (0, 1)
    )


@lru_cache(maxsize=256)
def _curves(errors: Errors, kept: int) -> Markup:
    made = np.arange(len(errors.test))
    most, top = max(1, len(made) - 1), max(0.6, errors.test.max())
    plot = Plot(
        Axis("Splits kept", 0, most, ticks=tuple(range(0, most + 1, 1 + most // 7))),
        Axis("Error", 0, top, ".0%", ticks=(0, 0.2, 0.4, 0.6)),
    )

    def curve(name: str, shares: np.ndarray, hue: str, stroke: str) -> Markup:
        line = plot.path(f"line {stroke}", zip(made, shares, strict=True))
        dots = plot.dots("", made, shares) + plot.dots("large", [kept], [shares[kept]])
        reading = h.b["reading", name](f"{name} {shares[kept]:.0%}", style=variables(hue=hue))
        return h.span(line, dots, style=variables(hue=hue)) + reading

    rows = ((at, f"{errors.training[at]:.0%}", f"{errors.test[at]:.0%}") for at in range(len(made)))
    told = spoken_table("Both errors", ["Splits kept", "Training error", "Test error"], rows)
    return told + plot.frame(
        plot.path("line faint", [(kept, 0), (kept, top)]),
        curve("training", errors.training, palette.TREE, "dashed"),
        curve("test", errors.test, palette.INK, "solid"),
        kind="error-curves",
    )


def describe_growth(errors: Errors) -> str:
    """What the splits after the best test error were worth."""
    best, last = errors.best, len(errors.test) - 1
    if best == last:
        return (
            "This time no smaller tree did better on the test rows. Still, the training error "
            "promised more than the tree can do."
        )
    later = f"After split {best}" if best else "From the start"
    went = "did not fall"
    if errors.change(best, last, picked_from=last) == 1:
        went = f"rose from {errors.test[best]:.0%} to {errors.test[last]:.0%}"
    return (
        f"{later}, the training error fell from {errors.training[best]:.0%} to "
        f"{errors.training[last]:.0%}, but the test error {went}. That is overfitting."
    )


def test(settings: Settings) -> Scene:
    full, errors = settings.full, settings.errors(settings.full)
    tree = grown(settings.seed, full.splits[: settings.kept])
    kept, added = len(tree.splits), len(full.splits) - len(settings.own.splits)
    if settings.rows == "test":
        rows = _test_dots(tree, settings.test)
        key = h.p["key"](LABELS, ". Large marks are predicted wrongly, and small ones correctly.")
    else:
        rows = hand_tree.points(tree, COLUMNS, tree.wrong)
        key = hand_tree.KEY + hand_tree.rows_told(tree, COLUMNS)
    drawn = hand_tree.tree_map(tree, COLUMNS, rows), _curves(errors, kept), key
    alt = f"The {settings.rows} rows on the map of {settings.whose} tree, and both errors after each split"
    stage = picture(h.div["hand-tree judged"](drawn), alt=alt)
    whose = f"Your tree was not finished, so we added {count(added, 'split')}. " if added else ""
    whose = settings.misfit + (whose if settings.own.splits else "The computer grew this tree. ")
    sentence = prose(
        f"{whose}With {count(kept, 'split')}, the error is **{errors.training[kept]:.0%}** on the "
        f"training rows and **{errors.test[kept]:.0%}** on the test rows. {describe_growth(errors)}"
    )
    return Scene(stage, sentence, controls=[_splits_slider("kept", full), control("rows")])


def _panel(name: str, tree: HandTree, settings: Settings) -> Markup:
    errors = settings.errors(tree)
    return h.section(
        h.p["caption"](f"{name}: {count(len(tree.splits), 'split')}"),
        hand_tree.tree_map(tree, COLUMNS, hand_tree.points(tree, COLUMNS, tree.wrong)),
        h.p["note"](f"Training error {errors.training[-1]:.0%}"),
        h.p["note"](f"Test error {errors.test[-1]:.0%}"),
    )


def _latest_split(tree: HandTree) -> str:
    if not tree.splits:
        return "The greedy tree starts as one leaf that holds everyone."
    split = tree.splits[-1]
    tried = sum(len(tree.choices(split.node, each)) for each in COLUMNS)
    return (
        f"For a leaf of {len(tree.node(split.node).rows)} applicants, the greedy tree tried "
        f"{count(tried, 'split')}. None had less mixed sides than **{quoted(split)}**, so it took that one."
    )


def _against_yours(settings: Settings) -> str:
    greedy, yours = settings.errors(settings.full_greedy), settings.errors(settings.tree)
    said = (
        f"The greedy tree needs {count(len(settings.full_greedy.splits), 'split')} to make every "
        f"leaf pure, and its test error is **{greedy.test[-1]:.0%}**."
    )
    if not settings.own.splits:
        return f"{said} Go back and grow a tree of your own, to compare."
    gap = chance.verdict(greedy.missed[-1], yours.missed[-1])
    return f"{said} That is {against(gap, f'your tree’s {yours.test[-1]:.0%}', 'test rows')}."


def greedy(settings: Settings) -> Scene:
    full = settings.full_greedy
    tree = grown(settings.seed, full.splits[: settings.greedy])
    done = tree.splits == full.splits

    def advance() -> None:
        shown = state.current().greedy
        state.change(greedy=shown + 1 if shown < len(full.splits) else 0)

    before = grown(settings.seed, tree.splits[:-1])
    rival = ("Yours", settings.tree) if settings.own.splits else ("Before", before)
    panels = _panel(*rival, settings), _panel("Greedy", tree, settings)
    diagram = hand_tree.tree_diagram(tree) + hand_tree.rows_told(tree, COLUMNS)
    alt = f"Two maps, “{rival[0]}” and “Greedy”, and the greedy tree’s diagram"
    stage = picture(h.div["rivals"](panels, diagram), alt=alt)
    sentence = prose(settings.misfit + (_against_yours(settings) if done else _latest_split(tree)))
    onward = action("Start again" if done else "Next split", advance, "advance", "primary")
    return Scene(stage, sentence, controls=[onward, _splits_slider("greedy", full)])


def reveal_greedy(settings: Settings) -> tuple[list[str], str]:
    smallest = min(len(leaf.rows) for leaf in settings.full_greedy.leaves)
    return nearest(SMALLEST, smallest), (
        f"It holds {smallest}. A greedy tree makes a rule even from so little, so it learns luck too."
    )
