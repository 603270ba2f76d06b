"""How do the trees reach one answer?"""

from labs import plain_forest, voting
from pages.parts.lesson import method, sources
from pages.parts.lesson.controls import control
from pages.parts.lesson.lab import Check, Guess, Lab, Preset, Scene, Step
from pages.voting import ask, leaves, regression, rules
from pages.voting.settings import STAGES, Settings

__all__ = ["Settings", "lesson", "show"]

MIXED = {"credit": 720, "income": 3.0, "debt": 0.58, "years": 1}
POOR_BUT_SAFE = {"credit": 790, "income": 2.5, "debt": 0.15, "years": 0}


def whole_method(settings: Settings) -> Scene:
    shown = method.at_stage(STAGES[settings.stage].lower(), settings.seed, settings.newcomer)
    return Scene(*shown, controls=[control("stage")])


lesson = Lab(
    steps={
        "ask": Step(
            "Every tree gets one vote",
            "Now we use a small forest of seven trees. The newcomer goes down each one. Under each "
            "tree are the facts that it checked about the newcomer, and then its vote.\n\n"
            "The answer with the most votes wins: that is a **majority vote**. So the forest says "
            "“repaid” when more than half of the trees do. A wrong tree does "
            "no harm, as long as most of the others are right.",
            "Raise the credit slowly. Do the trees all change at once?",
            ask.scene,
            Guess(
                "A newcomer has top credit and little debt, but very low income and a new job. "
                "What does the forest say?",
                ask.FOREST_SAYS,
                moves=POOR_BUT_SAFE,
                reveal=ask.reveal,
            ),
            on_the_eight=True,
        ),
        "rules": Step(
            "Count votes, or average them",
            "A leaf that is not pure holds both labels. Its tree can then give a probability: the "
            "share of that leaf who repaid.\n\n"
            "Now there are two ways to combine the trees. A majority vote counts those above 0.5, "
            "and ignores how sure they are. The mean averages the probabilities, so a sure tree "
            "counts for more.",
            "Drag the probabilities until the two rules disagree.",
            rules.scene,
            Guess(
                "Three trees give 0.45, 0.45 and 0.95. What do the vote and the mean say?",
                rules.RULES_SAY,
                moves={"p1": 0.45, "p2": 0.45, "p3": 0.95},
                reveal=rules.reveal,
            ),
        ),
        "leaves": Step(
            "How often do the rules disagree?",
            "You made the rules disagree by hand. Does it happen in a real forest? This one learns "
            f"from {voting.TRAINING_ROWS} generated applicants. Each leaf must hold several of "
            "them, so it often holds both labels.\n\n"
            "Each dot is one test row. The rules disagree only in the two shaded corners. The bars "
            "show what each tree says about the ringed dot.",
            "Make the leaves larger, and watch the shaded corners.",
            leaves.scene,
            Guess(
                "Let the trees grow until every leaf is pure. When do the rules disagree?",
                leaves.HOW_OFTEN,
                moves={"leaf": 1},
                reveal=leaves.reveal,
            ),
        ),
        "regression": Step(
            "For a number, take the average",
            "A forest can also predict a number. That is called **regression**. Here the eight "
            "applicants teach it to predict income from years at the job.\n\n"
            "A leaf answers with the average income of its applicants, so each tree looks like a "
            "staircase. The forest averages the trees, and its steps are smaller. It never answers "
            "outside the incomes that it has seen.",
            "Start with one tree, then add more. Watch the thick line.",
            regression.scene,
            on_the_eight=True,
        ),
        "method": Step(
            "From the table to the vote",
            "Here is the whole method on five of those trees. Each column of the picture is one "
            "tree. It gets a bag, grows on that bag, and votes on the newcomer.\n\n"
            "No tree depends on another, so they could all grow at the same time. The last stage "
            "looks ahead to the next lab: each tree is tested on its out-of-bag applicants.",
            "Go through the five stages, and follow one column from top to bottom.",
            whole_method,
            on_the_eight=True,
        ),
    },
    checks=[
        Check(
            "voting-majority",
            "voting/ask",
            "Four trees say “repaid”, and three larger trees say “not repaid”. Who wins?",
            "“Repaid”: four votes beat three",
            "Every tree has one vote, whatever its size.",
            {
                "“Not repaid”: larger trees count for more": (
                    "A tree’s size gives it no extra weight. A larger tree is not a better one."
                ),
                "Nobody, until the trees agree": (
                    "The trees are meant to differ. The forest gives the answer with the most votes."
                ),
            },
        ),
        Check(
            "voting-differ",
            "voting/ask",
            "Why can two trees of one forest give the same newcomer different answers?",
            "They grew from different bags and offers",
            "Different rows and different features on offer lead to different questions.",
            {
                "Each picks a random path for the newcomer": (
                    "Luck acts only while a tree grows. After that, the same newcomer always takes "
                    "the same path."
                ),
                "The second tree corrects the first tree’s answer": (
                    "No tree knows about another. Each grows and answers alone."
                ),
            },
        ),
    ],
    presets=[
        Preset(
            "Good credit, heavy debt",
            "The features point opposite ways. Press New seed: does the answer hold?",
            MIXED,
            ask.describe_margin,
        ),
        Preset(
            "One against four",
            "Four trees lean to “repaid”, and one is sure of “not repaid”. Who wins?",
            {"step": "rules", "voters": 5, "p1": 0.55, "p2": 0.6, "p3": 0.55, "p4": 0.6, "p5": 0.0},
            lambda settings: rules.reveal(settings)[1],
        ),
        Preset(
            "Pure leaves",
            "Let the trees grow to the end. Can the rules still disagree?",
            {"step": "leaves", "leaf": 1},
            "No. A pure leaf says 0 or 1, so the mean probability is exactly the share of “repaid” votes.",
        ),
    ],
    forest_code=[plain_forest.predict_tree, plain_forest.vote, plain_forest.predict_forest],
    experiment=[voting.combine, voting.Combined, voting.compare_rules, voting.estimate_income],
    scikit_learn="""
        import numpy as np
        from sklearn.datasets import make_classification
        from sklearn.ensemble import RandomForestClassifier

        X, y = make_classification(1400, flip_y=0.3)
        forest = RandomForestClassifier(15, min_samples_leaf=10).fit(X[:400], y[:400])
        new = X[400:]
        by_mean = forest.predict(new)  # scikit-learn averages the trees' probabilities
        by_vote = np.mean([tree.predict(new) for tree in forest.estimators_], axis=0) > 0.5
        print((by_mean != by_vote).sum(), "disagreements")
    """,
    sources=[sources.BREIMAN_2001, sources.SCIKIT_LEARN, sources.LESSON],
    interview_line=(
        "For classes, Breiman’s forest takes a majority vote and scikit-learn averages the trees’ "
        "probabilities. With pure leaves the two are the same; with impure leaves they can differ "
        "on close cases. For regression, the forest averages."
    ),
)
show = lesson.show
