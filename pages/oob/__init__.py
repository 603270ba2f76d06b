"""How does a forest test itself?"""

from labs import oob, plain_forest
from labs.applicants import COLUMN, ROWS
from labs.bootstrap import exact_share_seen
from labs.oob import Verdict
from pages.oob.scenes import Settings, all_eight, one_applicant
from pages.parts.draw.chips import numbered
from pages.parts.draw.out_of_bag import describe_all
from pages.parts.lesson import sources
from pages.parts.lesson.checks import Check
from pages.parts.lesson.guess import Guess
from pages.parts.lesson.lab import Lab, Preset
from pages.parts.lesson.steps import Step

SIXTH = 5
MANY = 2000
HOW_MANY = {"About 2": 2, "About 7": 7, "About 13": 13}
AGREEMENT = ("They all say yes", "Some say no")


def chosen(settings: Settings) -> Verdict:
    return oob.walk_through(settings.trees, settings.seed).verdicts[settings.applicant - 1]


def reveal_unseen(settings: Settings) -> tuple[list[str], str]:
    share, verdict = 1 - float(exact_share_seen(len(ROWS))), chosen(settings)
    nearest = min(HOW_MANY, key=lambda guess: abs(HOW_MANY[guess] - share * settings.trees))
    return [nearest], (
        f"A bag misses an applicant {share:.1%} of the time, so it is {share * settings.trees:.1f} "
        f"trees on average. For #{settings.applicant} it is {verdict.yes + verdict.no}."
    )


def reveal_votes(settings: Settings) -> tuple[list[str], str]:
    verdict = chosen(settings)
    return [AGREEMENT[verdict.no > 0]], (
        f"The votes are {verdict.yes} yes and {verdict.no} no. On an applicant that it never saw, a "
        "tree can be wrong."
    )


def explain_sixth(settings: Settings) -> str:
    found = oob.walk_through(settings.trees, settings.seed)
    whole, misled = found.verdicts[SIXTH], found.among(SIXTH, (COLUMN["debt"], COLUMN["income"]))
    return (
        "Without #6, debt ratio ties with credit. Trees that start with debt ratio or income vote "
        f"yes on #6, by {misled.yes} to {misled.no}. The rest vote no, by {whole.no - misled.no} to "
        f"{whole.yes - misled.yes}. "
        f"In all, that is {whole.yes} yes to {whole.no} no."
    )


def reveal_wrong(settings: Settings) -> tuple[list[str], str]:
    wrong = oob.walk_through(settings.trees, settings.seed).wrong
    return [f"#{row + 1}" for row in wrong], (
        f"It is {numbered(wrong) if wrong else 'nobody'}. {explain_sixth(settings)}"
    )


lesson = Lab(
    steps={
        "unseen": Step(
            "Each row is new to some trees",
            "How good is our forest? A fair test needs rows that the trees did not learn from, and "
            "we kept none aside. But every bag left some applicants out.\n\n"
            "Each column is one tree. Its numbers say how often each applicant is in its bag. A "
            "dashed 0 means out-of-bag: for that tree, the applicant is a test row.",
            "Pick an applicant, and count the dashed cells in their row.",
            one_applicant,
            Guess(
                "On average, how many of 20 trees never see a given applicant?",
                list(HOW_MANY),
                moves={"applicant": 4},
                reveal=reveal_unseen,
            ),
            on_the_eight=True,
        ),
        "votes": Step(
            "Only those trees may vote",
            "A tree that learned from an applicant has already seen their label. Asking it would "
            "be like giving a student an exam with the answers on it.\n\n"
            "So we ask only the trees that never saw this applicant: those with a dashed cell. The "
            "applicant goes down each of them "
            "like a newcomer, and each dashed cell now shows that tree’s vote.",
            "Pick another applicant. Do the same trees vote?",
            one_applicant,
            Guess(
                "#3 repaid. What do the trees that never saw #3 say?",
                AGREEMENT,
                moves={"applicant": 3},
                reveal=reveal_votes,
            ),
            on_the_eight=True,
        ),
        "verdict": Step(
            "Compare the verdict with the label",
            "The trees that never saw this applicant take a majority vote. We call its result the "
            "verdict. We know this "
            "applicant’s true label, "
            "so we can mark the verdict right or wrong. It is a fair test, because none of the "
            "voters saw that label.\n\n"
            "With few voters, yes and no can tie. A tie needs a fixed rule, and ours counts it as "
            "“no”. So a tied verdict is right or wrong only by luck.",
            "Pick #6, and press New seed a few times. Does the verdict stay the same?",
            one_applicant,
            on_the_eight=True,
        ),
        "all": Step(
            "A test that costs no rows",
            "Now every applicant gets a verdict from their own voters. The share of wrong verdicts "
            "is the **out-of-bag error**, or OOB error. It estimates the test error, and no row "
            "had to be kept "
            "aside.\n\n"
            "With only eight applicants it is a rough estimate. With few trees it also changes a "
            "lot from seed to seed.",
            "Press New seed a few times. Then add trees, and do it again.",
            all_eight,
            Guess(
                f"With {MANY:,} trees, whose verdict is wrong?",
                [f"#{row + 1}" for row in ROWS],
                moves={"trees": MANY},
                reveal=reveal_wrong,
            ),
            on_the_eight=True,
        ),
    },
    checks=[
        Check(
            "oob-voters",
            "oob/votes",
            "A forest has 300 trees. Which of them vote on #4 for the out-of-bag error?",
            "About 100: those whose bag lacks #4",
            "A bag misses about a third of the rows. Only for those trees is #4 a fair test.",
            {
                "About 200: those whose bag holds #4": (
                    "Those trees learned #4’s label, so they would be right for the wrong reason."
                ),
                "All 300, just as they do for a newcomer": (
                    "A newcomer is new to every tree. #4 is new only to the trees that never drew "
                    "#4."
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
                    "The two figures are not averaged. Only the out-of-bag error comes from a fair "
                    "test."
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
