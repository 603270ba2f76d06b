"""Where does 63.2% come from?"""

from labs import bootstrap, plain_forest
from labs.bootstrap import ALL_IN, LIMIT, exact_share_seen
from pages.bootstrap import scenes
from pages.bootstrap.scenes import SIZE, Settings
from pages.parts.lesson import derivations, sources
from pages.parts.lesson.guess import Guess, nearest
from pages.parts.lesson.lab import Check, Lab, Preset, Step

HOW_OFTEN = {"Almost never": 0.0, "1 bag in 8": 1 / 8, "Half of the bags": 0.5}
FULLEST = {"About 66%": 0.66, "About 80%": 0.8, "Nearly 100%": 1.0}


def reveal_all_in(_settings: Settings) -> tuple[list[str], str]:
    return nearest(HOW_OFTEN, ALL_IN), (
        f"Every draw would have to pick someone new. That happens in about 1 bag in {1 / ALL_IN:.0f}."
    )


def reveal_fullest(settings: Settings) -> tuple[list[str], str]:
    found = bootstrap.many_bags(settings.rows, settings.bags, settings.seed)
    return nearest(FULLEST, found.highest), (
        f"All hold from {found.lowest:.0%} to {found.highest:.0%}. Over many draws, luck evens out."
    )


def describe_spread(settings: Settings) -> str:
    found = bootstrap.many_bags(settings.rows, 1000, settings.seed)
    return (
        f"Quite far. Of 1,000 bags of this size, one held only {found.lowest:.0%} of the rows, and "
        f"one held {found.highest:.0%}. The formula gives only the average."
    )


lesson = Lab(
    steps={
        "one": Step(
            "Give each tree its own rows",
            "Averaging needs trees that differ, but we have only one table. So we make a new table "
            "from it. Draw one row at random, copy it, and put it back. Do that eight times.\n\n"
            "The copies are a **bag**, and the method is called the bootstrap. An applicant who was "
            "never drawn is **out-of-bag**. Each tree will learn from its own bag. Some rows "
            "repeat, so from a large table only about 63.2% of the rows get into a bag.",
            "Press “Draw one” eight times to fill a new bag. Who came twice?",
            scenes.one_bag,
            Guess(
                "How often does a bag hold all eight applicants?",
                list(HOW_OFTEN),
                moves={"bag": 5},
                reveal=reveal_all_in,
            ),
            on_the_eight=True,
        ),
        "many": Step(
            "A bag misses about a third",
            "Bags differ by luck, so we draw many. For each bag, we count the share of the table’s "
            "rows that got in. The bars show how often each share happened. The curve shows the "
            "average share for every size of table.\n\n"
            "A row stays out only if every draw misses it. A larger table gets more draws, but "
            "each draw is more likely to miss that row. The two effects balance, so the curve "
            "becomes flat at 63.2%.",
            "Go from 2 rows to 10,000, and watch the average.",
            scenes.many_bags,
            Guess(
                "Draw 1,000 bags from a table of 1,000 rows. How much of it does the fullest bag hold?",
                list(FULLEST),
                moves={"rows": 1000},
                reveal=reveal_fullest,
            ),
        ),
    },
    checks=[
        Check(
            "bootstrap-size",
            "bootstrap/one",
            "A table has 1,000 rows. What does one bag hold?",
            "1,000 draws, of about 632 different rows",
            "A bag has as many draws as the table has rows. Repeats take the place of the other 368 or so.",
            {
                "About 632 draws, and each is a different row": (
                    "The bag is not smaller than the table. Each row is put back, so it can come again."
                ),
                "All of the 1,000 rows, in a new random order": (
                    "That would happen if rows were not put back. Every tree would then learn from "
                    "the same rows."
                ),
            },
        ),
        Check(
            "bootstrap-limit",
            "bootstrap/many",
            "The table grows from 1,000 rows to a million. What share of its rows is out-of-bag "
            "for one tree?",
            "Still about 37%",
            "There are more draws, but each is less likely to pick a given row. The share stays near 36.8%.",
            {
                "Almost 0%": (
                    "There are more draws, but there are also more rows to miss. The curve is flat "
                    "long before 1,000 rows."
                ),
                "Still about 63%": "63% is the share that is in the bag. Out-of-bag is the rest.",
            },
        ),
    ],
    presets=[
        Preset(
            "A single bag",
            "How far from the average can one bag of 20 rows be? Press New seed.",
            {"step": "many", "rows": 20, "bags": 1},
            describe_spread,
        ),
        Preset(
            "Our eight applicants",
            f"Is {LIMIT:.1%} right for them?",
            {"step": "many", "rows": SIZE},
            f"Not quite. With {SIZE} rows a bag holds {exact_share_seen(SIZE):.1%} on average. "
            f"{LIMIT:.1%} is the limit for large tables.",
        ),
        Preset(
            "10,000 rows",
            "Do more rows close the gap to 100%?",
            {"step": "many", "rows": 10_000},
            f"No. The average stays at {LIMIT:.1%}, and every bag is now very close to that average.",
        ),
    ],
    derivation=derivations.LEFT_OUT,
    forest_code=[plain_forest.draw_bag, plain_forest.grow_forest],
    experiment=[bootstrap.many_bags, exact_share_seen],
    scikit_learn="""
        import numpy as np
        from sklearn.ensemble import RandomForestClassifier

        X, y = np.arange(1000).reshape(-1, 1), np.arange(1000) % 2
        forest = RandomForestClassifier(bootstrap=True).fit(X, y)
        print(np.mean([len(set(rows)) / len(X) for rows in forest.estimators_samples_]))
    """,
    sources=[sources.EFRON, sources.BREIMAN_1996, sources.LESSON],
    interview_line=(
        "Each tree gets N draws with replacement. A row is missed with probability (1 − 1/N)ᴺ, which "
        "tends to 1/e, so a tree sees about 63.2% of the rows and the rest are out-of-bag."
    ),
)
show = lesson.show
