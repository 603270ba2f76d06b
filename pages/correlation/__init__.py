"""Does a smaller m really lower ρ, and at what price?"""

from labs import plain_forest
from labs.correlation.bound import error_bound, pairs
from labs.correlation.survey import measure, spread_between, summarise, survey, trial
from pages.correlation import answers, bound, meanings, predict, redraw, trade
from pages.correlation.settings import Settings
from pages.parts.lesson import sources
from pages.parts.lesson.lab import Check, Guess, Lab, Preset, Step

__all__ = ["Settings", "show"]

lesson = Lab(
    steps={
        "redraw": Step(
            "What the trees have in common",
            "To measure ρ we must draw the training set again and again. Only a **population** "
            "allows that: a rule that makes up new rows without end.\n\n"
            "Each row of maps is one training set. Along a row, the trees differ by their own "
            "luck, and that averages out. But the forests on the right still differ from each "
            "other. That is the mark of the training set, which all its trees share. ρ is its part "
            "of a tree’s variance.",
            "Lower m, the number of features offered at each split, and watch ρ.",
            redraw.scene,
        ),
        "trade": Step(
            "A smaller m has a price",
            "A smaller m makes the trees less alike, so ρ falls. But a split must then often use a "
            "weak feature.\n\n"
            "That can raise the **bias**: the gap between the truth and the mean of many forests. "
            "No number of trees removes the bias, or the floor ρσ². The last chart shows which "
            "effect is stronger. Bands show how far luck could move a line.",
            "Go through the populations. Is the best m the same for all?",
            trade.scene,
            Guess(
                "We switch to the needle population, where only 2 of 30 features matter. Which m "
                "gives the lowest error?",
                list(answers.GUESSES.values()),
                moves={"population": "needle", "m": 5},
                reveal=answers.reveal,
            ),
        ),
        "predict": Step(
            "Put the formula to a test",
            "With ρ and σ² measured, the variance formula predicts the variance of a forest of any "
            "size. That is the green line.\n\n"
            "On the trees that gave ρ and σ², it would hold by algebra alone. So the dots come "
            "from other training sets, and other forest sizes. The dashed line shows what trees "
            "with nothing in common would do. Real trees level off at the floor.",
            "Add trees. From which B on do they hardly help?",
            predict.scene,
        ),
        "bound": Step(
            "Breiman’s promise about the forest",
            "A row’s **margin** is the share of trees that get it right, less the share that get "
            "it wrong. The forest’s strength, s, is the mean margin. ρ̄ (“rho bar”) says how much "
            "two trees are right and wrong on the same rows.\n\n"
            "Breiman proved an upper limit, or bound, on the error of the whole forest. It says "
            "nothing about each tree. High strength and low ρ̄ give a low bound. It is loose: "
            "often it is above 100%.",
            "Move the two sliders to bring the cross to the lower right. Then choose Twonorm, and "
            "compare each bound with its error.",
            bound.scene,
        ),
        "meanings": Step(
            "Three things called correlation",
            "You have now met ρ and ρ̄. Many tutorials measure a third number, because it needs "
            "only one forest: how much two trees agree across the rows.\n\n"
            "All three get called “the correlation between trees”, but they answer different "
            "questions. Good trees should agree, because they follow the same true pattern. Only ρ "
            "belongs in the variance formula.",
            "Change the population. Does agreement ever come close to ρ?",
            meanings.scene,
        ),
    },
    checks=[
        Check(
            "correlation-price",
            "correlation/trade",
            "You lower m, and ρ falls. What happens to the forest’s test error?",
            "It can fall or rise",
            "The floor ρσ² falls, but bias can rise. Which effect is stronger depends on the data.",
            {
                "It always falls, as the floor does": (
                    "On the needle population it rises: most splits are offered only useless features."
                ),
                "It always rises, as the trees get weaker": (
                    "On twonorm it falls: every feature is useful, so hiding some costs little."
                ),
            },
        ),
        Check(
            "correlation-measure",
            "correlation/meanings",
            "What do you need to measure the ρ of the variance formula?",
            "Forests from many training sets",
            "ρ is the part of a tree’s variance that comes from the training set. So that set must vary.",
            {
                "One forest, and very many test rows": (
                    "That gives the agreement of its trees, which is a different number."
                ),
                "The first split of every tree in one forest": (
                    "First splits show that the trees vary. They do not measure ρ."
                ),
            },
        ),
    ],
    presets=[
        Preset(
            "Every feature helps",
            "The twonorm population at m = 1. What does the lower ρ cost here?",
            {"step": "trade", "population": "twonorm", "m": 1},
            answers.price_of_a_lower_rho,
        ),
        Preset(
            "See the bias",
            "The needle population at m = 1. How does the mean forest differ from the truth?",
            {"population": "needle", "m": 1},
            "It is much fainter. Few splits are offered a feature that matters, so its answers "
            "stay near one half. That gap is bias, and a larger m shrinks it.",
        ),
        Preset(
            "The textbook’s figure",
            "The population behind ESL’s figures 15.9 and 15.10. How high does ρ ever get?",
            {"step": "trade", "population": "esl", "m": 7},
            answers.highest_rho,
        ),
    ],
    forest_code=[plain_forest.offer_features, plain_forest.grow_tree],
    experiment=[survey, summarise, measure, spread_between, trial, pairs, error_bound],
    scikit_learn="""
        import numpy as np
        from sklearn.ensemble import RandomForestRegressor

        random, B = np.random.default_rng(0), 20
        test = random.standard_normal((600, 50))
        for m in (1, 50):
            answers = []  # training sets × trees × test rows
            for _ in range(20):
                X = random.standard_normal((100, 50))
                y = X.sum(axis=1) / np.sqrt(50) + random.standard_normal(100)
                forest = RandomForestRegressor(B, max_features=m).fit(X, y)
                answers.append([tree.predict(test) for tree in forest.estimators_])
            within = np.var(answers, axis=1, ddof=1).mean()
            between = np.mean(answers, axis=1).var(axis=0, ddof=1).mean() - within / B
            print(m, "rho:", between / (between + within))
    """,
    sources=[
        sources.ESL + ", equations 15.1 and 15.12, figures 15.9 and 15.10",
        sources.BREIMAN_2001 + ", Theorem 2.3",
    ],
    interview_line=(
        "A smaller m lowers the correlation between trees, and with it the variance that averaging "
        "cannot remove. The price is bias and noisier trees. It pays when many features carry "
        "signal and fails when few do, so I tune m."
    ),
)
show = lesson.show
