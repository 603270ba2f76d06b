"""What does a forest look like?"""

from functools import partial

from labs import plain_forest
from labs.playground import models, regions
from labs.playground.script import script
from pages.parts.lesson import sources
from pages.parts.lesson.guess import Revealed, final
from pages.parts.lesson.lab import Check, Guess, Lab, Preset, Step
from pages.playground import sentences, steps
from pages.playground.settings import MOST_TREES, Settings

__all__ = ["Settings", "show"]

GUESSES = {1: "The forest’s", -1: "The single tree’s", 0: "About the same"}


def reveal(settings: Settings) -> Revealed | None:
    if not (found := final(steps.redrawing(settings))):
        return None
    tree, forest = found
    return [GUESSES[sentences.steadier(found) or 0]], (
        f"The single tree flips {tree.change:.1%} of its answers, and the forest {forest.change:.1%}."
    )


def against_the_tree(why: str, settings: Settings) -> str:
    fits = settings.fits()
    tree, model = (f"{each.errors.test:.1%}" for each in fits)
    return f"The single tree’s test error is {tree}. The crowd {sentences.does(fits)}, with {model}. {why}"


lesson = Lab(
    steps={
        "grow": Step(
            "Watch a forest take shape",
            "A single tree divides the map into boxes, and draws one around every odd point. A "
            "forest averages many such maps. Colour is the answer, and where it is faint the vote "
            "is close. The small maps are the forest’s own trees.",
            "Press Play. Then add a point of the wrong colour, and see which map changes more.",
            steps.grow,
            Guess(
                "Train again on a fresh sample. Whose answers change more?",
                list(GUESSES.values()),
                moves={"step": "redraw", "trees": MOST_TREES},
                reveal=reveal,
            ),
        ),
        "tree": Step(
            "Inside one of the trees",
            "The map and the diagram show the same tree. Each question is one straight border on "
            "the map, and each leaf is one box. A tree with a bag learned only from the points in "
            "it, so it can be wrong about the dashed ones.",
            "Click the map, and follow the dark path down the diagram. Then go to the next tree.",
            steps.inside_a_tree,
        ),
        "votes": Step(
            "Ask every tree about one point",
            "The forest’s colour at a point is the result of a vote. Deep inside a group, almost "
            "all the trees agree. Near a border they disagree, and the colour is faint. So a "
            "forest also tells you how close its decision was.",
            "Find a point where the vote is nearly tied. Then click on a training point.",
            steps.votes,
        ),
        "redraw": Step(
            "The same source, a fresh sample",
            "Your points are only one sample. The faint lines show the borders that each model "
            "draws on other samples from the same source. Where they lie far apart, the answer "
            "depends on luck. That is variance, and it is what a forest is made to lower.",
            "Redraw the data a few times. Then raise the noise, and compare again.",
            steps.fresh_data,
        ),
    },
    checks=[
        Check(
            "playground-faint",
            "playground/votes",
            "Part of the forest’s map has only a faint colour. What does that mean?",
            "The trees disagree there",
            "The strength of the colour is the share of the vote. Faint means nearly tied.",
            {
                "No training point lies there": (
                    "Far from all the points, the trees can still agree. The colour is then strong."
                ),
                "The forest is wrong there": (
                    "The map does not know the truth. A close vote can be right, and a clear one wrong."
                ),
            },
        ),
        Check(
            "playground-island",
            "playground/grow",
            "One square lies among many circles. Why does the forest give it less room than a "
            "single tree does?",
            "Many bags lack it, and the boxes differ",
            "About a third of the trees never saw it. The others draw different boxes around it.",
            {
                "The forest removes odd points before it starts": (
                    "No point is removed. Each has the same chance to be drawn into a bag."
                ),
                "The trees of a forest are not as deep": (
                    "They grow until their leaves are pure, just as the single tree does."
                ),
            },
        ),
    ],
    presets=[
        Preset(
            "A slanted line",
            "Trees split only across or along. How close can they get?",
            {
                "data": "diagonal",
                "noise": 0.0,
                "points": 100,
                "model": "extra",
                "trees": MOST_TREES,
            },
            partial(
                against_the_tree,
                "Each tree draws a staircase. Averaging many different staircases smooths the steps.",
            ),
        ),
        Preset(
            "Tiny trees on XOR",
            "Each tree may ask one question. Do 200 of them help?",
            {"data": "xor", "noise": 0.1, "depth": 1, "trees": MOST_TREES},
            partial(
                against_the_tree,
                "XOR needs two questions in a row. No vote among one-question trees can draw it.",
            ),
        ),
        Preset(
            "Past the last point",
            "The data stops short of both edges. What do the trees say out there?",
            {"data": "wave", "points": 50, "trees": MOST_TREES},
            "Each repeats the answer of its outermost leaf. So the forest’s line is flat there, "
            "whatever the wave does.",
        ),
    ],
    forest_code=[plain_forest.grow_tree, plain_forest.grow_forest, plain_forest.predict_forest],
    experiment=[models.fit, models.gap, regions.regions_of, regions.surface],
    scikit_learn=(
        "# For the opening settings. “scikit-learn code”, beside the maps, follows yours.\n"
        + script(Settings().source, Settings().recipe)
    ),
    sources=[sources.BREIMAN_2001, sources.BREIMAN_1996, sources.GEURTS, sources.SCIKIT_LEARN],
    interview_line=(
        "A single deep tree divides the space into boxes and follows every noisy point. A forest averages "
        "many different divisions, so its boundary is smoother and moves less when the data changes."
    ),
)
show = lesson.show
