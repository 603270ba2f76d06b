"""When is a forest the wrong tool?"""

from labs import plain_forest
from labs.limits.bias import decompose
from labs.limits.rare import score_risks
from labs.limits.reach import extrapolate
from labs.limits.rivals import compete, spoil
from labs.limits.scale import rescale
from pages.limits import bias, rare, reach, rivals, scale, verdict
from pages.limits.settings import Settings
from pages.parts.lesson import sources
from pages.parts.lesson.lab import Check, Guess, Lab, Preset, Step

__all__ = ["Settings", "show"]

lesson = Lab(
    steps={
        "range": Step(
            "Beyond the training rows",
            "A forest does one thing: it averages the labels of training rows that share a leaf "
            "with the newcomer. This lab looks for what that cannot do.\n\n"
            "Here the label is a number, y, and there is one feature, x. Predicting a number is "
            "called **regression**. The dots are the training rows. Where there are dots, the "
            "forest follows the truth without being told its shape.",
            "Let the training data end early, with each of the true shapes.",
            reach.scene,
            Guess(
                "Train only on x up to 5. What does the forest’s line do beyond?",
                reach.GUESSES,
                moves={"edge": 5},
                reveal=reach.reveal,
            ),
        ),
        "bias": Step(
            "A mistake that all the trees share",
            "Shallow trees cannot follow this wave, and they all miss it in the same places. That "
            "shared miss is **bias**. Averaging keeps it.\n\n"
            "The thin lines are forests from other training sets. How much they differ is the "
            "variance. The second chart shows the **squared error** against the truth, which is "
            "exactly bias² plus variance. The share of wrong answers has no such simple sum.",
            "Add trees, and then add depth. Which one lowers the bias?",
            bias.scene,
        ),
        "scale": Step(
            "Units do not matter",
            "Here is something that a forest does not mind. We write income in other units, train "
            "again, and ask about the same newcomers. A dark ring marks each answer that changed.\n\n"
            "Beside it is another method, nearest neighbours. It takes the vote of the closest "
            "training rows, so it measures distances, and units change those. A split only asks "
            "which values are larger.",
            "Try each way to rewrite income, and look for rings on the forest’s map.",
            scale.scene,
        ),
        "rare": Step(
            "When one label is rare",
            "Now few applicants fail to repay, and they are the ones that we want to catch. An "
            "applicant’s risk is the share of trees that say “not repaid”. We flag everyone whose "
            "risk reaches a limit. Flagged marks are solid.\n\n"
            "Accuracy misleads here, because flagging nobody is already right for almost everyone. "
            "Count who is caught instead. Balancing gives both labels the same total "
            "weight in a tree, on average.",
            "Lower the risk limit. What do you pay for each extra catch?",
            rare.scene,
            Guess(
                "Only 10 in 1,000 do not repay. How many of them does the forest catch?",
                rare.GUESSES,
                moves={"rare": 1},
                reveal=rare.reveal,
            ),
        ),
        "rivals": Step(
            "The forest against five rivals",
            "Six methods learn from the same rows, and none is tuned. From left to right the data "
            "gets worse. A lower line is better.\n\n"
            "**Extra-Trees** is a forest with random thresholds. **Boosting** grows small trees "
            "one after another, each to correct those before it. AdaBoost is a kind of boosting "
            "that gives more weight to the rows it gets wrong, so wrong labels can mislead it. "
            "They harm the forest too.",
            "Change the problem and the way to spoil it. Does any method always win?",
            rivals.scene,
        ),
        "verdict": Step(
            "When to use a forest",
            "The five experiments add up to this advice. A forest asks for little: no change of "
            "units, and almost no tuning. That makes it a good first model for a table.\n\n"
            "Its limits come from averaging leaves. It cannot leave the range of its labels, and "
            "it keeps the mistakes that its trees share.",
            "Pick the point that you doubt most, and test it.",
            verdict.scene,
        ),
    },
    checks=[
        Check(
            "limits-range",
            "limits/range",
            "A forest learned from houses that cost up to 500,000. What does it predict for a "
            "house twice as large as any of them?",
            "At most 500,000",
            "It averages training labels, and an average cannot be above the highest of them.",
            {
                "About 1,000,000": (
                    "A straight line would go on rising. A tree has only its last leaf to offer."
                ),
                "It gives no answer": (
                    "Every house reaches some leaf. The forest answers, and gives no warning."
                ),
            },
        ),
        Check(
            "limits-bias",
            "limits/bias",
            "A forest of 500 very shallow trees does badly, even on its training rows. What helps most?",
            "Deeper trees",
            "The trees all miss the same pattern. That is bias, and depth lowers it.",
            {
                "Ten times as many trees": (
                    "More trees lower only the variance. A mistake that they all share stays."
                ),
                "Rescaling the features": (
                    "A split depends only on the order of the values, so the trees would be the same."
                ),
            },
        ),
    ],
    presets=[
        Preset(
            "Bury the signal",
            "Two features that matter, and fifty that do not. Who still finds them?",
            {"step": "rivals", "problem": "checkerboard", "harm": "useless", "rival": "boosting"},
            rivals.who_finds_them,
        ),
        Preset(
            "One in a hundred does not repay",
            "Is 99% accuracy good?",
            {"step": "rare", "rare": 1},
            rare.worth_of_accuracy,
        ),
        Preset(
            "A thousand tiny trees",
            "Each tree may ask one question. Do they add up to a wave?",
            {"step": "bias", "depth": 1, "trees": 1000},
            "No. Each is one step, and they all put it in much the same places. Their average is a "
            "smoother step.",
        ),
    ],
    forest_code=[plain_forest.predict_tree, plain_forest.predict_forest],
    experiment=[extrapolate, decompose, rescale, score_risks, spoil, compete],
    scikit_learn="""
        import numpy as np
        from sklearn import ensemble
        from sklearn.datasets import make_classification
        from sklearn.model_selection import cross_val_score

        x = np.linspace(0, 5, 80).reshape(-1, 1)
        forest = ensemble.RandomForestRegressor().fit(x, 1 + 0.8 * x.ravel())
        print(forest.predict([[5], [10], [1000]]))  # the same answer three times

        X, y = make_classification(300, flip_y=0.3)
        for model in (
            # For a rare class: class_weight="balanced".
            # Judge such a forest on test rows, not out of bag.
            ensemble.RandomForestClassifier(),
            ensemble.ExtraTreesClassifier(),
            ensemble.AdaBoostClassifier(),
            ensemble.GradientBoostingClassifier(),
        ):
            print(model, cross_val_score(model, X, y, cv=3).mean())
    """,
    sources=[sources.BREIMAN_2001, sources.ESL, sources.GEURTS, sources.SCIKIT_LEARN],
    interview_line=(
        "A forest is my first model for a table: no scaling, little tuning, and with wrong labels "
        "it usually still beats a single tree. It cannot extrapolate, it lowers variance but not "
        "bias, and a rare class needs a lower probability limit. When the last points matter, I "
        "try tuned gradient boosting against it."
    ),
)
show = lesson.show
