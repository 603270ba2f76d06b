"""How does a forest test itself?"""

from labs import oob, plain_forest
from labs.applicants import COLUMN, ROWS
from labs.bootstrap import exact_share_seen
from labs.oob import Verdict
from pages.oob.scenes import SEEDS, Settings, all_eight, errors_by_seed, one_applicant
from pages.parts.draw.out_of_bag import describe_all
from pages.parts.draw.words import listed
from pages.parts.lesson import sources
from pages.parts.lesson.guess import Guess, Revealed, nearest
from pages.parts.lesson.lab import Check, Lab, Preset, Step

SIXTH = 5
MANY = 2000
HOW_MANY = {"About 100": 100, "About 700": 700, "About 1,800": 1800}
STEADY = ("Always 0%", "Always the same, above 0%", "Still different from seed to seed")


def reveal_unseen(settings: Settings) -> Revealed:
    verdict = oob.walk_through(settings.trees, settings.seed).verdicts[settings.applicant - 1]
    return nearest(HOW_MANY, verdict.judges), (
        f"It is {verdict.judges:,}. A bag of eight misses a given applicant "
        f"{1 - exact_share_seen(len(ROWS)):.1%} of the time."
    )


def explain_sixth(settings: Settings) -> str:
    found = oob.walk_through(settings.trees, settings.seed)
    whole, misled = found.verdicts[SIXTH], found.among(SIXTH, (COLUMN["debt"], COLUMN["income"]))
    return (
        "Without #6, debt ratio ties with credit. Trees that start with debt ratio or income vote "
        f"“repaid” on #6, by {misled.yes} to {misled.no}. The rest vote “not repaid”, by "
        f"{whole.no - misled.no} to {whole.yes - misled.yes}."
    )


def reveal_steady(settings: Settings) -> Revealed:
    errors = errors_by_seed(settings)
    return [STEADY[2 if len(set(errors)) > 1 else int(errors[0] > 0)]], (
        f"They give {listed(map('{:.1%}'.format, sorted(set(errors))))}. More trees did "
        "not make the forest worse. They took the luck out of its test."
    )


lesson = Lab(
    steps={
        "unseen": Step(
            "Each row is new to some trees",
            "How good is our forest? A fair test needs rows that the trees did not learn from, and "
            "we kept none aside. But every bag left some applicants out.\n\n"
            "Each column is one tree. Its numbers say how often each applicant is in its bag. A "
            "dashed cell means out-of-bag: for that tree, the applicant is a test row. Only those "
            "trees may vote, because the others have seen the label. The chosen row shows their votes.",
            "Count the dashed cells of #5. Then pick #5, and check.",
            one_applicant,
            Guess(
                f"Grow {MANY:,} trees. How many of them never see #4?",
                list(HOW_MANY),
                moves={"applicant": 4, "trees": MANY},
                reveal=reveal_unseen,
            ),
            on_the_eight=True,
        ),
        "all": Step(
            "A test that costs no rows",
            "For each applicant, the trees that never saw them take a majority vote. We call its "
            "result the verdict, and a tie counts as “not repaid”. We know the true label, so we can "
            "mark the verdict right or wrong.\n\n"
            "The share of wrong verdicts is the **out-of-bag error**, or OOB error. It estimates the "
            "test error, and no row had to be kept aside. With only eight applicants it is a rough "
            "estimate.",
            "Press “New seed” a few times. Who is judged wrongly most often?",
            all_eight,
            Guess(
                f"Grow {MANY:,} trees, with {SEEDS} seeds in a row. What is the OOB error?",
                STEADY,
                moves={"trees": MANY},
                reveal=reveal_steady,
            ),
            on_the_eight=True,
        ),
    },
    checks=[
        Check(
            "oob-voters",
            "oob/unseen",
            "A forest has 300 trees. Which of them vote on #4 for the out-of-bag error?",
            "About 100: those whose bag lacks #4",
            "A bag misses about a third of the rows. Only for those trees is #4 a fair test.",
            {
                "About 200: those whose bag holds #4": (
                    "Those trees learned #4’s label, so they would be right for the wrong reason."
                ),
                "All 300, just as they do for a newcomer": (
                    "A newcomer is new to every tree. #4 is new only to the trees that never drew #4."
                ),
            },
        ),
        Check(
            "oob-estimate",
            "oob/all",
            "A forest gets all of its training rows right, and its out-of-bag error is 20%. What "
            "error do you expect on new rows?",
            "About 20%",
            "Out-of-bag rows are new to the trees that judge them, just as future rows will be.",
            {
                "About 0%": (
                    "Most trees have seen each training row, so the forest nearly always gets "
                    "those right. That says little about new rows."
                ),
                "About 10%": (
                    "The two figures are not averaged. Only the out-of-bag error comes from a fair test."
                ),
            },
        ),
    ],
    presets=[
        Preset(
            "Only three trees",
            "Can everyone be judged? Can a vote tie?",
            {"step": "all", "trees": 3},
            lambda settings: describe_all(oob.walk_through(settings.trees, settings.seed)),
        ),
        Preset(
            "Sixty trees",
            "Press New seed a few times. How steady is the error?",
            {"step": "all", "trees": 60},
            "Not very. Each applicant has only about 20 voters, so a close vote can turn. One "
            "verdict moves the error by 12.5 points.",
        ),
        Preset(
            "The odd one out",
            "#6 has the least debt and a good income, yet did not repay. Which trees get that wrong?",
            {"step": "verdict", "applicant": SIXTH + 1, "trees": MANY},
            explain_sixth,
        ),
    ],
    forest_code=[plain_forest.oob_error, plain_forest.predict_forest],
    experiment=[oob.walk_through, Verdict],
    scikit_learn="""
        from sklearn.ensemble import RandomForestClassifier

        {applicants}
        forest = RandomForestClassifier(200, max_features=2, oob_score=True).fit(X, y)
        # With very few trees, beware: scikit-learn counts a row that every tree saw as class 0.
        print(1 - forest.oob_score_, forest.oob_decision_function_)
    """,
    sources=[sources.BREIMAN_2001, sources.ESL, sources.LESSON],
    interview_line=(
        "Each row is left out of about a third of the bags. Predicting it with only those trees "
        "gives a free estimate of test error, close to cross-validation as long as the rows are "
        "independent."
    ),
)
show = lesson.show
