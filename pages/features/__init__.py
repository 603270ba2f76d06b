"""Why hide features at each split?"""

from labs import features, plain_forest
from labs.features import NO_SPLIT
from pages.features.scenes import CREDIT, MOST_TREES, Settings, count_trees, scene
from pages.parts.lesson import sources
from pages.parts.lesson.checks import Check
from pages.parts.lesson.guess import Guess
from pages.parts.lesson.lab import Lab, Preset
from pages.parts.lesson.steps import Step

HOW_MANY = {"In none": 0, "About 10": 10, "About 45": 45}
SHARES = {"A quarter": 0.25, "Half": 0.5, "Nearly all": 1.0}


def count_rivals(settings: Settings) -> tuple[int, int]:
    """The trees that do not start with credit, and those of them that needed no tie."""
    census = count_trees(settings)[0]
    ties = [
        tie
        for first, tie in zip(census.first, features.by_tie(census), strict=True)
        if first not in (CREDIT, NO_SPLIT)
    ]
    return len(ties), ties.count(False)


def describe_rivals(settings: Settings) -> str:
    rivals, outright = count_rivals(settings)
    return (
        f"{rivals} trees start with another feature, and {rivals - outright} of those only tied "
        "with credit. Luck decides a tie."
    )


def reveal_rivals(settings: Settings) -> tuple[list[str], str]:
    outright = count_rivals(settings)[1]
    nearest = min(HOW_MANY, key=lambda guess: abs(HOW_MANY[guess] - outright))
    return [nearest], describe_rivals(settings)


def reveal_one_feature(settings: Settings) -> tuple[list[str], str]:
    share = count_trees(settings)[1][CREDIT]
    nearest = min(SHARES, key=lambda guess: abs(SHARES[guess] - share))
    return [
        nearest
    ], f"A split must take the one feature on offer, so each is first in {share:.1%} of all trees."


def describe_cost(settings: Settings) -> str:
    return (
        f"At the first split alone, in {features.second_best(count_trees(settings)[0])} of these "
        f"{settings.trees} trees. They need more questions to make their leaves pure."
    )


lesson = Lab(
    steps={
        "copies": Step(
            "The same rows give the same tree",
            "Now we build a forest, one rule at a time. First we simply grow many trees, each on all "
            "eight applicants. The picture sorts the trees by the feature in their first question. "
            "“Expected” is the average over very many forests.\n\n"
            "A greedy tree always takes the best split, and here that is credit. So the trees are copies. "
            "Where one is wrong, all are wrong.",
            "Add trees. Does even one of them start differently?",
            scene,
            on_the_eight=True,
        ),
        "bagging": Step(
            "Add a bag for each tree",
            "Now each tree learns from its own bag. Growing trees on bags and averaging them is "
            "called **bagging**.\n\n"
            "The trees begin to differ: their thresholds move, and some start with another "
            "feature. A tree drawn as an outline had a tie between features, and luck chose one. "
            "But most bags still lead to credit. That is one cause of correlation, which "
            "averaging cannot remove.",
            "Open a tree, and compare the split scores of its four features.",
            scene,
            Guess(
                f"In how many of {MOST_TREES} bags does another feature have a better split than credit?",
                list(HOW_MANY),
                moves={"trees": MOST_TREES},
                reveal=reveal_rivals,
            ),
            on_the_eight=True,
        ),
        "forest": Step(
            "Hide features: a random forest",
            "One last rule: each split is offered only *m* of the four features, drawn at random. "
            "The others are hidden. The next split draws again. Weaker features get their turn, so "
            "the trees have less in common. But a split may miss its best feature.\n\n"
            "A bag for each tree, random features for each split, and a vote: **that is a random forest.**",
            "Lower *m*. Then open a tree to see what was hidden.",
            scene,
            Guess(
                "With m = 1, how many trees start with credit?",
                list(SHARES),
                moves={"m": 1},
                reveal=reveal_one_feature,
            ),
            on_the_eight=True,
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
                    "The bag is drawn once for a tree, but the features are drawn again for every "
                    "split."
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
            lambda settings: f"No: credit splits every bag perfectly. {describe_rivals(settings)}",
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
    experiment=[features.census, features.exact_shares],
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
