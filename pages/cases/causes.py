"""The causes, in words. The parts in braces are filled from the case by `filled`."""

from typing import NamedTuple

import numpy as np

from labs.cases import Case
from labs.cases.tables import RECENT_MONTHS
from pages.cases.stories import Story


class Cause(NamedTuple):
    name: str
    meaning: str
    diagnostic: str  # the one that shows it
    sign: str  # what that diagnostic shows where this is the cause
    why: str
    habit: str  # what the candidate would do from then on
    labs: dict[str, str]


CAUSES = {
    "drift": Cause(
        "Drift",
        "The link between the columns and the label changed over time.",
        "months",
        "accuracy would fall in the latest training months",
        "The link between one column and the label reversed late in the year. Out-of-bag rows "
        "come from all months, so the score mostly measured the old link.",
        "test on the latest months, watch accuracy in production, and retrain regularly",
        {
            "oob?step=unseen": "Which rows are out of bag",
            "more-trees?step=check": "When out-of-bag matches the test rows",
        },
    ),
    "duplicates": Cause(
        "Duplicated subjects",
        "Many rows are near-copies, about the same {subject}.",
        "subjects",
        "accuracy on unseen {subject}s would be far below the out-of-bag score",
        "When a row was out of bag, a near-copy was often in the bag. So the trees remembered "
        "the {subject}. Production has only new {subject}s, and on those the forest was never "
        "that good.",
        "split by {subject}, never by row",
        {
            "more-trees?step=copies": "Duplicates fool the out-of-bag error",
            "oob?step=unseen": "Which rows are out of bag",
        },
    ),
    "extrapolation": Cause(
        "Extrapolation",
        "Production has values beyond those in the training rows.",
        "ranges",
        "many production values would lie outside the training range",
        "In production, {top} and {bottom} were both larger. A tree treats every value beyond "
        "its last threshold alike, so the forest lost sight of their ratio, which is what matters.",
        "watch the range of each column, and prefer columns that keep their range",
        {
            "limits?step=range&edge=5": "A forest beyond its training rows",
            "limits?step=verdict": "When to use a forest",
        },
    ),
    "leak": Cause(
        "A leaked column",
        "One column was written after the label was known.",
        "columns",
        "the best column in training would be far weaker in production",
        "In the training rows, {best} was written after the label was known. Out-of-bag rows had "
        "the same hint. In production it is not known yet.",
        "ask of every column whether it is known at the moment of the prediction",
        {
            "importance?step=shuffle": "Find what a forest relies on",
            "importance?step=cause": "Important does not mean cause",
        },
    ),
    "rare": Cause(
        "Label shift",
        "One label is far more common in production than in training.",
        "labels",
        "one label would have a far larger share of the rows in production",
        "“{positive}” was rare in training, so the forest could miss most of those rows and still "
        "score well. In production that label is common, and the misses count.",
        "compare the mix of labels with production’s, and report the score for each label",
        {
            "limits?step=rare": "When one label is rare",
            "voting?step=ask": "How votes become an answer",
        },
    ),
}
FIXES = {
    "trees": "Grow three times as many trees",
    "balance": "Balance the labels in each bag, and weigh the score by production’s mix of labels",
    "ratio": "Replace {top} and {bottom} with their ratio",
    "single": "Score by grouped folds, with each {subject} in a single fold",
    "recent": f"Train on the last {RECENT_MONTHS} months only",
    "drop": "Drop the column that predicts best alone, {best}",
}


def filled(words: str, case: Case, story: Story) -> str:
    return words.format(
        subject=story.subject,
        positive=story.positive.capitalize(),
        top=story.columns[0],
        bottom=story.columns[1],
        best=story.columns[np.argmax(case.training.auc)],
    )
