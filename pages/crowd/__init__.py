"""Do many trees really do better?"""

from labs import crowd, plain_forest
from labs.crowd import MAPPED_SAMPLES, ROWS, TEST_ROWS, TREES
from pages.crowd import bias, errors, maps
from pages.crowd.settings import Settings
from pages.parts.lesson import sources
from pages.parts.lesson.lab import Check, Guess, Lab, Preset, Step

__all__ = ["Settings", "lesson", "show"]

lesson = Lab(
    steps={
        "maps": Step(
            "New applicants, new answers",
            "A lender sees only a **sample**: the applicants who happened to come. Here the computer "
            f"makes up {ROWS} at a time. Good answers should not depend much on which ones it got.\n\n"
            "A single tree and a forest learn from the same sample. Each map shows their answer for "
            "every credit score and debt ratio. The forest’s trees are made to differ, and later "
            "steps show how.",
            "To draw a sample is to pick one at random. Draw several. Which map keeps its shape?",
            maps.scene,
            Guess(
                f"Go on to sample {MAPPED_SAMPLES}. How often does the forest’s map change less "
                "than the tree’s?",
                list(maps.HOW_OFTEN),
                moves={"sample": MAPPED_SAMPLES},
                reveal=maps.reveal,
            ),
        ),
        "errors": Step(
            "Count the wrong answers",
            "A steady answer could still be wrong, so we test. For each sample, a brown mark shows the "
            f"single tree’s error on {TEST_ROWS:,} test rows, and a green mark shows the forest’s. "
            "The line through each colour is its average.\n\n"
            "The forest’s trees make different mistakes, so a vote of many cancels a lot of them. "
            "Labels are partly luck, so even the best possible answers are sometimes wrong. The "
            "dotted line shows their error.",
            "Take trees away, down to one. Is one of the forest’s trees better than the single tree?",
            errors.scene,
            Guess(
                "How many trees does the forest need to beat the single tree?",
                errors.ENOUGH,
                moves={"trees": 5},
                reveal=errors.reveal,
            ),
        ),
        "bias": Step(
            "Why the trees are deep",
            "Here, people in two opposite corners of the map usually repay. A shallow tree is too "
            "simple for that rule, on any sample. That mistake is **bias**, and a vote cannot cure "
            "it.\n\n"
            "A deep tree finds the corners, but also learns the luck, which changes with the sample. "
            "That is **variance**, and a vote cures much of it. So a forest uses deep trees. Its "
            "training error of 0% is normal: only the test error can judge it.",
            "Raise the depth limit, and compare the two forests.",
            bias.scene,
            Guess(
                "Depth 2 is enough to draw these corners. How does that forest do, against the deep one?",
                list(bias.GUESSES.values()),
                moves={"depth": 2},
                reveal=bias.reveal,
            ),
        ),
    },
    checks=[
        Check(
            "crowd-jumps",
            "crowd/maps",
            "Why does a single tree’s map change so much from one sample to the next?",
            "It fits the luck in each sample",
            "It grows until every leaf is pure, so a few unusual applicants can decide a whole area.",
            {
                "Each sample follows a different true rule": (
                    "One rule makes up all the samples. Only who happens to come is different."
                ),
                "It sees fewer applicants than the forest does": (
                    "The tree and the forest learn from exactly the same sample."
                ),
            },
        ),
        Check(
            "crowd-wins",
            "crowd/errors",
            "Why does a large forest beat the single tree?",
            "Different mistakes get outvoted",
            "The trees go wrong in different places, so in most places most of them are right.",
            {
                "Each of its trees is a better tree": (
                    "One of the forest’s trees is no better than the single tree. Set the forest "
                    "to 1 tree to see it."
                ),
                "It learns from more applicants": (
                    "Both get the same sample. The forest only makes better use of it."
                ),
                "It finds its best tree and uses that one": "No tree is chosen. Every tree has one vote.",
            },
        ),
    ],
    presets=[
        Preset(
            "A very small crowd",
            "Are three trees enough to beat the single tree?",
            {"step": "errors", "trees": 3},
            errors.answer,
        ),
        Preset(
            "Very few rows",
            "Does the forest still win with only 50 training rows?",
            {"step": "errors", "trees": TREES, "rows": 50},
            errors.answer,
        ),
        Preset(
            "Many rows",
            "Give both 800 training rows. Does the single tree catch up?",
            {"step": "errors", "trees": TREES, "rows": 800},
            errors.answer,
        ),
    ],
    forest_code=[plain_forest.grow_forest, plain_forest.predict_forest],
    experiment=[
        crowd.grow_tree,
        crowd.grow_forest,
        crowd.map_sample,
        crowd.errors,
        crowd.shallow_and_deep,
    ],
    scikit_learn="""
        from sklearn.datasets import make_classification
        from sklearn.ensemble import RandomForestClassifier
        from sklearn.tree import DecisionTreeClassifier

        X, y = make_classification(2200, n_informative=8, flip_y=0.1, random_state=0)
        for model in (DecisionTreeClassifier(), RandomForestClassifier(100)):
            model.fit(X[:200], y[:200])
            print(model, "test error:", 1 - model.score(X[200:], y[200:]))
    """,
    sources=[sources.BREIMAN_1996, sources.BREIMAN_2001],
    interview_line=(
        "One of a forest’s trees is no better than a single tree on all the rows. But the trees "
        "make different mistakes, so their vote changes less from sample to sample, and on noisy "
        "data it usually has a lower test error."
    ),
)
show = lesson.show
