"""The recap’s ten questions, and more checks for a lecturer to put to a class or to set."""

from pages.parts.lesson.checks import Check

CHECKS = (
    Check(
        "recap-overfitting",
        "tree/test",
        "A tree gets all of its training rows right, but many test rows wrong. What happened?",
        "It learned the luck in its training rows",
        "That is overfitting. Its last splits fit single applicants, and do not hold for new ones.",
        {
            "It needs more splits to finish learning": (
                "Its leaves are already pure. More splits have nothing left to fix."
            ),
            "The test rows must have wrong labels": (
                "Test rows are like training rows. The only difference is that the tree never saw them."
            ),
        },
    ),
    Check(
        "recap-split-score",
        "gini/score",
        "Three splits have the split scores 0.1, 0.3 and 0.5. Which does a tree take?",
        "0.1: its two sides are the least mixed",
        "The split score is the Gini impurity of the two sides, averaged by size. Lower is better.",
        {
            "0.5: the highest number is the best one": (
                "The split score measures how mixed the sides are. At 0.5 both are half and half."
            ),
            "0.3: it is the safest, between the others": (
                "A tree is greedy. It always takes the lowest split score that it can find."
            ),
        },
    ),
    Check(
        "recap-instability",
        "one-tree",
        "You change the label of one training row, and grow the tree again. What can happen?",
        "Even its first question can change",
        "One row can change which split wins. Everything below that split then changes too.",
        {
            "Only the leaf of that row can change": (
                "Every row counts in the split score of the first question, so the top can change too."
            ),
            "Nothing, because the other rows outvote it": (
                "When two splits are nearly as good as each other, one row is enough to swap them."
            ),
        },
    ),
    Check(
        "recap-crowd",
        "variance/crowd",
        "A forest is a crowd of trees. Why does it usually predict better than a single tree?",
        "Their mistakes differ, so many cancel out",
        "Averaging lowers the variance. It works only as far as the trees differ.",
        {
            "Each tree in the crowd is a better tree": (
                "Alone, a tree of the crowd is usually no better. The gain comes from combining them."
            ),
            "The crowd finds its best tree and follows it": (
                "No tree is picked. All of them answer, and each counts the same."
            ),
        },
    ),
    Check(
        "recap-weak",
        "crowd/bias",
        "A forest of very shallow trees gets many training rows wrong. What helps most?",
        "Deeper trees",
        "The trees are too simple for the rule. That is bias, and only depth lowers it.",
        {
            "Many more trees": "A vote cures variance. It keeps a mistake that every tree makes.",
            "Many more rows": "A tree that is too simple for the rule stays so on any number of rows.",
        },
    ),
    Check(
        "recap-training",
        "crowd/bias",
        "A forest gets 100% of its training rows right. What should you do?",
        "Look at its test error: 100% is normal",
        "Deep trees remember their rows. Only rows that they never saw can judge the forest.",
        {
            "Cut the trees back: it must be overfitting": "The vote already cancels much of the luck.",
            "Use it at once: it makes no mistakes": "New rows have other luck, so it will make some.",
        },
    ),
    Check(
        "recap-more-trees",
        "features/gain",
        "A forest does well with 300 trees. What happens to its test error with 3,000?",
        "It stays about the same",
        "More trees only make the vote steadier. They cost time, and do not overfit.",
        {
            "It rises, because the forest overfits": "A new tree is one more vote, not a closer fit.",
            "It falls almost to 0": "Bias, the floor and the luck in the labels all stay.",
        },
    ),
    Check(
        "recap-floor",
        "variance/floor",
        "Trees have a correlation of ρ = 0.3. You average a million of them. How much of one "
        "tree’s variance is left?",
        "About 30%",
        "The part that the trees have in common never averages out. It is the floor, ρσ².",
        {
            "Almost none": "That needs ρ = 0. Averaging removes only the part that the trees do not share.",
            "About 70%": "70% is the part that each tree has alone. That is the part that averaging removes.",
        },
    ),
    Check(
        "recap-bag",
        "bootstrap/many",
        "A bag takes 1,000 draws from 1,000 rows. About how many different rows does it hold?",
        "About 630",
        "Each row is missed by all the draws with a chance of about 36.8%. The other 63.2% are in.",
        {
            "All 1,000": "Each row is put back after it is drawn. So some come twice, and others never.",
            "About 370": "That is how many rows the bag leaves out: the out-of-bag rows.",
            "About 500": "It is more than half. A row is missed with a chance of only about 36.8%.",
        },
    ),
    Check(
        "recap-features",
        "features/forest",
        "When does a random forest draw the features that a tree may use?",
        "Again at every split",
        "So a feature that is hidden from one split can be used by the next, and the trees differ more.",
        {
            "Once for each tree": (
                "A tree is not limited to a few features. Each of its splits gets a new draw."
            ),
            "Once for the whole forest": (
                "Then all the trees would see the same features, and would be no more different."
            ),
        },
    ),
    Check(
        "recap-vote",
        "voting/ask",
        "Of five trees, the first two say “repaid” and the other three say “not repaid”. What does "
        "the forest say?",
        "“Not repaid”: it has the most votes",
        "That is the majority vote. Every tree counts the same.",
        {
            "“Repaid”: the first trees count for more": (
                "The trees have no order of rank. Each has exactly one vote."
            ),
            "Nothing: the trees must all agree": (
                "The trees are made different on purpose, so they often disagree. The majority decides."
            ),
        },
    ),
    Check(
        "recap-out-of-bag",
        "oob/unseen",
        "For the out-of-bag error, which trees vote on applicant #3?",
        "Those whose bag does not hold #3",
        "They never saw #3, so for them #3 is a test row.",
        {
            "Those whose bag holds #3": (
                "They learned the label of #3, so asking them tests only their memory."
            ),
            "All the trees of the whole forest": (
                "Most of them learned from #3. Their votes would make the forest look better than it is."
            ),
        },
    ),
    Check(
        "recap-importance",
        "importance/shuffle",
        "You shuffle the credit column, and the forest’s accuracy falls a lot. What does that show?",
        "This forest relies on credit",
        "That is permutation importance. It describes this one forest, and nothing more.",
        {
            "Good credit causes people to repay": (
                "A forest finds patterns, not causes. Something else may lie behind both."
            ),
            "No forest could do well without credit": (
                "A new forest might use a similar column in its place. Shuffling tests only this forest."
            ),
        },
    ),
)

BY_ID = {check.id: check for check in CHECKS}
TRACE = "recap-trace"
# The ten, each with the step that teaches it. A name that is no check's is a drill's, or TRACE.
ASKED = {
    TRACE: "tree/grow",
    "gini": "gini/score",
    "best-split": "gini/best",
    "recap-weak": "crowd/bias",
    "recap-training": "crowd/bias",
    "variance": "variance/floor",
    "left-out": "bootstrap/many",
    "recap-features": "features/forest",
    "recap-more-trees": "features/gain",
    "oob": "oob/all",
}
