"""Can more trees overfit?"""

from labs import plain_forest
from labs.more_trees import estimate, grow, try_setting
from pages.more_trees import estimates, growth, knobs
from pages.more_trees.settings import Settings
from pages.parts.lesson import sources
from pages.parts.lesson.lab import Check, Guess, Lab, Preset, Step

__all__ = ["Settings", "show"]

lesson = Lab(
    steps={
        "trees": Step(
            "Keep adding trees",
            "A tree overfits when it grows too many splits. Does a forest overfit when it grows "
            "too many trees?\n\n"
            "Follow the green line, the test error, as trees are added. Each thin line is one "
            "seed, and the thick line is their mean. The training error falls to almost zero. That "
            "is normal: most trees had each row in their bag, and remember its label.",
            "Move the slider to the right, and watch the thin lines draw together.",
            growth.scene,
            Guess(
                "Go on to 1,000 trees. What does the test error do?",
                growth.GUESSES,
                moves={"trees": 1000},
                reveal=growth.reveal,
            ),
        ),
        "depth": Step(
            "What can overfit, then?",
            "A new tree only adds one more vote, so the error settles. But a forest can also grow "
            "by making each tree larger.\n\n"
            "In each chart the forest grows from left to right, in a different way. Look for a "
            "green line that goes down and then up again: that is overfitting. Compare it with the "
            "line of a single tree on all the rows. Averaging hides much of the harm, but not always all.",
            "Use only 5 trees in a forest. Which lines turn upwards?",
            knobs.scene,
        ),
        "check": Step(
            "Can you trust the OOB error?",
            "To choose a depth, you need to know the error on new rows. Here are three ways to "
            "estimate it.\n\n"
            "The test set is our reference. **Cross-validation** divides the training rows into "
            "parts, called folds. It tests each fold on a forest grown on the others. The "
            "out-of-bag error needs no extra rows and no extra forest. Each dot comes from dealing "
            "the rows into training and test rows again.",
            "Lower the trees to 5. Each row then has very few out-of-bag votes.",
            estimates.scene,
            Guess(
                "By mistake, every training row is entered twice. What will the OOB error be?",
                list(estimates.GUESSES.values()),
                moves={"step": "copies"},
                reveal=estimates.reveal,
            ),
        ),
        "copies": Step(
            "Copies fool the OOB error",
            "The out-of-bag error is fair only if a tree knows nothing about the rows that it left "
            "out. A copy of a row breaks that. So do several rows about the same person.\n\n"
            "Cross-validation is fooled in the same way, unless all the copies go into the same "
            "fold. The test rows have no copies among the training rows, so they still tell the truth.",
            "Go from 1 copy to 3. Which dots leave the dashed line?",
            estimates.scene,
        ),
    },
    checks=[
        Check(
            "more-trees-cost",
            "more-trees/trees",
            "You go from 500 trees to 5,000. What should you expect?",
            "About the same error, and more waiting",
            "The error has settled by then. Further trees cost only time and memory.",
            {
                "A higher test error, because it overfits": (
                    "A new tree does not fit the rows more closely. It only makes the vote steadier."
                ),
                "A test error that is ten times smaller": (
                    "Averaging cannot remove bias, the shared variance, or the luck in the labels."
                ),
            },
        ),
        Check(
            "more-trees-copies",
            "more-trees/copies",
            "The OOB error is 2%, but the error on new patients is 15%. What is a likely cause?",
            "Each patient has several rows",
            "A tree that left out one row saw the patient’s other rows. Test on whole patients instead.",
            {
                "The forest has too few trees": "Too few trees make the OOB error too high, not too low.",
                "The trees were grown too deep": (
                    "Deep trees do not remember rows that they never saw. The OOB error would show "
                    "their harm."
                ),
            },
        ),
    ],
    presets=[
        Preset(
            "Only 24 test rows",
            "One student is worth four points of error. Can this test say how many trees are enough?",
            {"data": "exam", "trees": 1000},
            "No. A line jumps whenever one student’s vote tips over, and each seed jumps in other "
            "places. A dip at some number of trees is luck.",
        ),
        Preset(
            "Five trees, fully grown",
            "With little averaging, how much harm does depth do?",
            {"step": "depth", "size": 5},
            knobs.harm_of_depth,
        ),
        Preset(
            "Enter every patient twice",
            "Which of the estimates are fooled?",
            {"step": "copies", "data": "cancer", "copies": 2},
            "The OOB error and plain cross-validation. Both ask about rows whose copy the trees "
            "have seen. Grouped folds and the test set do not.",
        ),
    ],
    forest_code=[plain_forest.grow_forest, plain_forest.predict_forest, plain_forest.oob_error],
    experiment=[grow, try_setting, estimate],
    scikit_learn="""
        import numpy as np
        from sklearn.datasets import load_breast_cancer
        from sklearn.ensemble import RandomForestClassifier
        from sklearn.model_selection import cross_val_score, train_test_split

        X, y = load_breast_cancer(return_X_y=True)
        X, X_test, y, y_test = train_test_split(X, y, stratify=y, random_state=42)

        forest = RandomForestClassifier(oob_score=True, warm_start=True)
        for trees in (30, 100, 300):  # warm_start keeps the trees grown so far
            forest.set_params(n_estimators=trees).fit(X, y)
            print(trees, forest.score(X, y), forest.oob_score_, forest.score(X_test, y_test))

        forest = RandomForestClassifier(50, oob_score=True)
        print("cross-validation", cross_val_score(forest, X, y).mean())
        print("OOB, every row twice", forest.fit(np.tile(X, (2, 1)), np.tile(y, 2)).oob_score_)
    """,
    sources=[sources.BREIMAN_2001, sources.ESL, sources.SCIKIT_LEARN],
    interview_line=(
        "More trees do not overfit: the error settles at a limit, and further trees cost only time "
        "and memory. Depth and leaf size set that limit, and they can overfit. OOB error is a free "
        "stand-in for cross-validation, as long as the rows are independent."
    ),
)
show = lesson.show
