"""Which features mattered?"""

from labs import importance, plain_forest
from pages.importance import answers, cause, explain, measures, shuffle
from pages.importance.settings import MOST_SHUFFLES, Settings
from pages.parts.lesson import sources
from pages.parts.lesson.lab import Check, Guess, Lab, Preset, Step

__all__ = ["Settings", "lesson", "show"]

lesson = Lab(
    steps={
        "shuffle": Step(
            "Shuffle a column, see what breaks",
            "A forest is too large to read, so we test it. Shuffle one column: put its values in a "
            "random order, a permutation. Then ask the same forest again.\n\n"
            "**Accuracy** is the share of right answers. Its fall is the column’s **permutation "
            "importance**. For example, 90% to 70% is a fall of 20 points. A large fall shows that this "
            "forest relies on the column. A new forest might do well without it.",
            "Shuffle credit a few times, then 100 times.",
            shuffle.scene,
            Guess(
                "Debt ratio alone gets seven of the eight right. Shuffle it: how far does accuracy fall?",
                list(answers.FALLS),
                moves={"column": "debt", "shuffles": MOST_SHUFFLES},
                reveal=answers.reveal_debt,
            ),
            on_the_eight=True,
        ),
        "measures": Step(
            "Two measures of importance",
            "We made up these applicants, so we know each feature’s true effect: how strongly it "
            "changes who repays. One chart shuffles columns, as before. The other shows **impurity "
            "importance**: splits lower the Gini impurity, and each feature gets its "
            "share of that fall.\n\n"
            "It comes from the training rows, so even a useless feature would get a share, "
            "especially one with many values. Shuffling test rows is safer. Neither measure proves "
            "that a feature causes people to repay.",
            "Lower the training rows, and watch the dots spread.",
            measures.honest,
            Guess(
                "Take ten samples of 100 rows. In how many does impurity find the true order?",
                answers.HITS,
                moves={"rows": 100},
                reveal=answers.reveal_order,
            ),
        ),
        "id": Step(
            "A useless column can look useful",
            "We give every applicant a random ID number. It says nothing about who repays, so a "
            "good measure should give it 0.\n\n"
            "But a column with many values offers many thresholds. By luck, some of them sort a "
            "few training rows well. Impurity importance counts those splits, so it "
            "gives the ID more than 0.",
            "Give the ID fewer values, and watch its impurity importance.",
            measures.random_id,
            Guess(
                "Measure accuracy on the training rows. What does shuffling the ID do there?",
                answers.COSTS,
                moves={"scored": "training"},
                reveal=answers.reveal_id,
            ),
        ),
        "copies": Step(
            "Relying on it is not needing it",
            "Permutation importance has a weakness too. We add a near-copy of credit, like the "
            "same person’s credit score from a second agency. The trees now use either column, so "
            "shuffling just one of them does less harm.\n\n"
            "Shuffling shows what this forest relies on. To learn whether a column is needed, grow "
            "a new forest without it. The sentence under the picture does both.",
            "Add copies. Then shuffle them together with credit.",
            measures.near_copies,
        ),
        "explain": Step(
            "Why this answer for this newcomer?",
            "Importance is an average over all applicants. It cannot tell one person why they were "
            "refused. For that, follow their own path through each tree.\n\n"
            "Every question on the path moves the probability of “repaid” up or down. We give each "
            "move to the feature that was asked about, and average over the trees. The steps add "
            "up to the forest’s answer.",
            "Change the newcomer until another feature makes the largest step.",
            explain.scene,
        ),
        "cause": Step(
            "Important does not mean a cause",
            "The bank sends gift vouchers to customers who already look safe. In this generated "
            "world, vouchers change nobody’s behaviour. But they help to predict who repays, so "
            "the forest uses them.\n\n"
            "Now we raise one feature for everyone. The bar shows how many more the forest expects "
            "to repay. The diamond shows what really happens. Compare the two for the vouchers.",
            "Let the vouchers track risk less well, and watch their bars.",
            cause.scene,
        ),
    },
    checks=[
        Check(
            "importance-relies",
            "importance/shuffle",
            "Shuffling income costs a forest 10 points of accuracy. What does that show?",
            "This forest relies on income",
            "Only that. The forest was not grown again, and nobody’s real income changed.",
            {
                "No forest can do well without income": (
                    "A new forest might learn the same thing from a similar column. To find out, "
                    "grow one without income."
                ),
                "A higher income makes people repay": (
                    "Importance shows what helps to predict. It does not show a cause, or even a direction."
                ),
            },
        ),
        Check(
            "importance-noise",
            "importance/measures",
            "A column of random customer numbers gets 10% of the impurity importance. What should you do?",
            "Shuffle it on test rows",
            "Splits on noise help only on the training rows. On test rows, shuffling it should "
            "cost about nothing.",
            {
                "Trust it: the trees found a pattern": (
                    "A column with many values offers many thresholds, and some fit the training "
                    "rows by luck."
                ),
                "Add trees until its share is gone": (
                    "Every new tree makes the same kind of lucky split, so the share stays."
                ),
            },
        ),
    ],
    presets=[
        Preset(
            "Fool both measures",
            "Measure accuracy on the training rows. What is a random ID worth now?",
            {"step": "id", "scored": "training"},
            answers.describe_id_on_training,
        ),
        Preset(
            "Noise with two values",
            "The same noise, with only one threshold. How much impurity importance does it get?",
            {"step": "id", "ids": 2},
            answers.describe_two_values,
        ),
        Preset(
            "Hide the best feature",
            "Three near-copies of credit. Which single column leads now?",
            {"step": "copies", "copies": 3, "together": True},
            answers.describe_leader,
        ),
    ],
    forest_code=[plain_forest.split_score, plain_forest.predict_forest],
    experiment=[
        importance.shuffle,
        importance.with_extras,
        importance.grow,
        importance.measure,
        importance.accuracy_without,
        importance.account_for,
        importance.raise_each_feature,
    ],
    scikit_learn="""
        import numpy as np
        from sklearn.datasets import make_classification
        from sklearn.ensemble import RandomForestClassifier
        from sklearn.inspection import permutation_importance

        X, y = make_classification(2000, 4, n_informative=4, n_redundant=0, flip_y=0.3)
        X = np.column_stack([X, np.random.default_rng().permutation(2000)])  # a random ID
        forest = RandomForestClassifier(60).fit(X[:1000], y[:1000])
        print(forest.feature_importances_)  # impurity, from the training rows
        falls = permutation_importance(forest, X[1000:], y[1000:], n_repeats=5)  # on new rows
        print(falls.importances_mean, falls.importances_std)
    """,
    sources=[sources.BREIMAN_2001, sources.STROBL, sources.SCIKIT_LEARN, sources.LESSON],
    interview_line=(
        "Impurity importance is free, but it favours features with many values, even noise. I use "
        "permutation importance on held-out rows, and shuffle correlated features together, because "
        "they hide each other. Both describe the model; neither shows a cause."
    ),
)
show = lesson.show
