"""Do the published results hold?"""

from labs import plain_forest
from labs.evidence import PUBLISHED, breiman_row, cancer, exam, rerun, synthetic
from pages.evidence.scene import GUESSES, Settings, reveal, scene, trees_against_forest
from pages.parts.lesson import sources
from pages.parts.lesson.lab import Check, Guess, Lab, Preset, Step

__all__ = ["Settings", "show"]

lesson = Lab(
    steps={
        "": Step(
            "Run a published result again",
            "A printed figure is a claim, and a claim can be run again. The long line in each row "
            "is the published figure. Each dot is one of our runs, with its own seed.\n\n"
            "A figure from one run may lie anywhere among the dots. A published mean must lie "
            "close to our mean. The **standard error** says how large a gap luck typically makes. "
            "Luck alone still makes about one true figure in twenty fail this test.",
            "Choose threenorm. Which row’s dots are not centred on the line?",
            scene,
            Guess(
                "In one tutorial, 100 trees beat 10 by two students in 24. How many seeds repeat that?",
                list(GUESSES),
                moves={"run": "exam"},
                reveal=reveal,
            ),
        )
    },
    checks=[
        Check(
            "evidence-one-run",
            "evidence",
            "In one run on 24 test rows, model A gets two more rows right than model B. What do you know?",
            "Very little, until you repeat it",
            "On so few rows, another seed can easily give a gap of that size, either way.",
            {
                "A is better, by about eight points": (
                    "That is the gap in this one run. Other seeds can shrink it or turn it round."
                ),
                "The two models are exactly as good": (
                    "One small test cannot show that either. It is too noisy to show much at all."
                ),
            },
        ),
        Check(
            "evidence-means",
            "evidence",
            "A paper gives the mean of 50 runs. What should you compare it with?",
            "The mean of many runs of your own",
            "Means move much less than single runs. So even a small gap between two means can be real.",
            {
                "The range from your lowest to your highest run": (
                    "That range is wide. A mean can lie inside it and still be far from your mean."
                ),
                "The one run of yours that comes closest": (
                    "Among many runs, one will come close by luck. Picking it proves nothing."
                ),
            },
        ),
    ],
    presets=[
        Preset(
            "To the digit",
            "scikit-learn gets the published seed. What does an exact repeat prove?",
            {"run": "cancer", "scikit": True},
            "Only that the set-up is the same. The ring is that one seed. The other dots show what "
            "the tutorial could just as well have printed.",
        ),
        Preset(
            "Weak trees, three classes",
            "How do the forest’s own trees compare with the forest?",
            {"run": "waveform"},
            trees_against_forest,
        ),
        Preset(
            "One seed’s luck",
            "A test of 24 rows. Which of the published gaps would you trust?",
            {"run": "exam"},
            "None of the gaps in accuracy: one student is worth four points, and the seed alone "
            "moves that many. The order of the importances holds from seed to seed.",
        ),
    ],
    forest_code=[plain_forest.grow_forest, plain_forest.oob_error],
    experiment=[breiman_row, synthetic, cancer, exam, rerun],
    scikit_learn="""
        from sklearn.datasets import load_breast_cancer
        from sklearn.ensemble import RandomForestClassifier
        from sklearn.model_selection import train_test_split

        X, y = load_breast_cancer(return_X_y=True)
        X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=42)
        for seed in (42, 0, 1):  # 42 is the published run
            forest = RandomForestClassifier(200, oob_score=True, random_state=seed)
            forest.fit(X_train, y_train)
            print(seed, forest.score(X_test, y_test), forest.oob_score_)
    """,
    sources=[*dict.fromkeys(each.source for each in PUBLISHED.values()), sources.SCIKIT_LEARN],
    interview_line=(
        "One accuracy figure is one draw. Before I believe that one model beats another, I rerun "
        "both over seeds and set the gap beside the spread."
    ),
)
show = lesson.show
