"""Why hide features at each split?"""

from labs import features, plain_forest
from labs.features import NO_SPLIT
from labs.gain import against_bagging
from pages.features import gain
from pages.features.scenes import CREDIT, MOST_TREES, Settings, count_trees, scene
from pages.parts.lesson import sources
from pages.parts.lesson.guess import Guess, Revealed, nearest
from pages.parts.lesson.lab import Check, Lab, Preset, Step

WITH_CREDIT = {"A quarter": 0.25, "Three quarters": 0.75, "All of them": 1.0}
SIZE = {-1: "They get smaller", 0: "They stay the same", 1: "They get larger"}


def describe_rivals(settings: Settings) -> str:
    counts = count_trees(settings).counts
    return (
        f"No: credit splits every bag perfectly. The {settings.trees - counts[CREDIT] - counts[NO_SPLIT]} "
        "trees that start with another feature had a tie with credit, and luck decided it."
    )


def reveal_copies(settings: Settings) -> Revealed:
    with_credit = count_trees(settings).counts[CREDIT]
    return nearest(WITH_CREDIT, with_credit / settings.trees), (
        f"It is {with_credit} of {settings.trees}. A greedy tree always takes the best split, so the "
        "same rows give the same tree."
    )


def reveal_size(settings: Settings) -> Revealed:
    before = features.mean_questions(count_trees(settings.changed(m=Settings.m)))
    after = features.mean_questions(count_trees(settings))
    return [SIZE[(after > before) - (after < before)]], (
        f"A tree asked {before:.1f} questions on average, and now it asks {after:.1f}. A weak "
        "question leaves its sides mixed."
    )


def describe_cost(settings: Settings) -> str:
    return (
        f"At the first split alone, in {features.second_best(count_trees(settings))} of these "
        f"{settings.trees} trees. They need more questions to make their leaves pure."
    )


lesson = Lab(
    steps={
        "bagging": Step(
            "Add a bag for each tree",
            "Now we build a forest. Each tree learns from its own bag. Growing trees on bags and "
            "averaging them is called **bagging**.\n\n"
            "The picture sorts the trees by the feature in their first question. An outline marks a "
            "tie between features, where luck chose one. “Expected” is the average over very many "
            "forests. The trees differ, but their bags overlap. So they still learn much of the same "
            "luck, and keep some correlation.",
            "Open a tree, and compare the split scores of its four features.",
            scene,
            Guess(
                "Take the bags away, so that each tree gets all eight rows. How many start with credit?",
                list(WITH_CREDIT),
                moves={"step": "copies"},
                reveal=reveal_copies,
            ),
            on_the_eight=True,
        ),
        "forest": Step(
            "Hide features: a random forest",
            "One last rule: each split is offered only *m* of the four features, drawn at random. "
            "The others are hidden. The next split draws again. So the trees learn the same rows "
            "in different ways, and have less in common.\n\n"
            "A bag for each tree, random features for each split, and a vote: **that is a random forest.**",
            "Lower *m*. Then open a tree to see what was hidden.",
            scene,
            Guess(
                "Offer only one feature at each split. What happens to the size of the trees?",
                list(SIZE.values()),
                moves={"m": 1},
                reveal=reveal_size,
            ),
            on_the_eight=True,
        ),
        "gain": Step(
            "Does hiding features help?",
            "Eight applicants are too few to tell. So we make up samples of 200 rows, with 20 "
            "features that all matter. Bagging offers every feature at every split. The random "
            "forest gets the same bags, but offers only *m*.\n\n"
            "On those samples its trees are no better alone, but their mistakes differ more, so "
            "more of them cancel. Both lines fall, and with enough trees they go flat: "
            "**more trees do not overfit**. They only cost time.",
            "Change *m*. Then change how many features matter.",
            gain.scene,
            Guess(
                "Now take 30 features, of which only 2 matter. Which has the lower test error?",
                list(gain.WINNERS.values()),
                moves={"data": "few"},
                reveal=gain.reveal,
            ),
        ),
    },
    checks=[
        Check(
            "features-each-split",
            "features/forest",
            "Credit was hidden from a tree’s first split. Can that tree still ask about credit?",
            "Yes: each split gets a new random offer",
            "The *m* features are drawn again at every split, so a later split may be offered credit.",
            {
                "No: credit is hidden from that whole tree": (
                    "The bag is drawn once for a tree, but the features are drawn again for every split."
                ),
                "Only if credit was drawn into the tree’s bag": (
                    "A bag holds rows, not features. Every row in it has all of its features."
                ),
            },
        ),
        Check(
            "features-trade",
            "features/forest",
            "You lower *m*. What happens?",
            "The trees differ more, and more splits miss the best feature",
            "That is the trade. The average gains from trees that differ, and loses from weaker trees.",
            {
                "The trees differ more, so the error of the forest always falls": (
                    "Not always. Each tree gets weaker, and with few useful features that costs "
                    "more than it gains."
                ),
                "Each tree gets better, because it has fewer features to compare": (
                    "Hiding features can never improve the best split on offer. The gain comes "
                    "from the average."
                ),
            },
        ),
    ],
    presets=[
        Preset(
            "Bagging, 200 trees",
            "Can another feature ever beat credit? Hollow trees won a tie.",
            {"step": "bagging", "trees": MOST_TREES},
            describe_rivals,
        ),
        Preset(
            "One feature at a time",
            "With m = 1, do the rows still decide anything?",
            {"step": "forest", "m": 1},
            "Yes. Luck picks the feature, but the rows in the bag still decide the threshold and "
            "each leaf’s answer.",
        ),
        Preset(
            "Count the cost",
            "Go through the trees with the arrows. How often was a better feature hidden?",
            {"step": "forest", "m": 1, "tree": 1},
            describe_cost,
        ),
    ],
    forest_code=[plain_forest.offer_features, plain_forest.grow_tree],
    experiment=[features.census, features.exact_shares, against_bagging],
    scikit_learn="""
        from collections import Counter

        from sklearn.ensemble import RandomForestClassifier

        {applicants}
        for m in (4, 2):  # all four features is bagging
            forest = RandomForestClassifier(60, max_features=m).fit(X, y)
            roots = [tree.tree_.feature[0] for tree in forest.estimators_]
            print(m, Counter(features[root] for root in roots if root >= 0))
    """,
    sources=[sources.BREIMAN_2001, sources.ESL, sources.LESSON],
    interview_line=(
        "Bagged trees keep a small correlation, which sets a floor under the variance of their "
        "average. Offering each split a random few features lowers it. The price is some bias, so "
        "m is worth tuning: where few features matter, bagging can win."
    ),
)
show = lesson.show
