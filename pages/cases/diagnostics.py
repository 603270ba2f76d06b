"""Each diagnostic as a picture and a sentence. The sentence reports, and leaves the judging."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from labs.cases import Case
from labs.cases.fixes import FOLDS
from labs.cases.tables import MONTHS, PRODUCTION_MONTHS, RECENT_MONTHS, ROWS
from labs.cases.trial import TREES
from pages.cases.drawing import accuracy_lines, key, scores, spans
from pages.cases.stories import Story
from pages.parts.draw import palette
from pages.parts.draw.markup import Markup
from pages.parts.draw.plot import Axis
from pages.parts.draw.table import row, table
from pages.parts.draw.words import count

Finding = tuple[Markup, str]


def _labels(case: Case, story: Story) -> Finding:
    before, after = case.training, case.production
    lines = {
        f"Rows that are “{story.positive}”": (before.positive_share, after.positive_share),
        f"Right on “{story.positive}”": (before.right_on_positives, after.right_on_positives),
        f"Right on “{story.negative}”": (before.right_on_negatives, after.right_on_negatives),
    }
    rows = (row(name, *(f"{share:.0%}" for share in pair)) for name, pair in lines.items())
    return table(["", "Training", "Production"], rows), (
        f"“{story.positive.capitalize()}” is {before.positive_share:.0%} of the training rows "
        f"and {after.positive_share:.0%} of production. Out of bag, the forest finds "
        f"{before.right_on_positives:.0%} of these rows."
    )


def _subjects(case: Case, story: Story) -> Finding:
    grouped, opening = case.fixes["single"].estimate, case.opening
    drawn = scores(opening, (f"Unseen {story.subject}s", grouped, palette.OTHER))
    return drawn, (
        f"The {ROWS:,} training rows come from {count(case.training.subjects, story.subject)}. On "
        f"{story.subject}s that a forest has not seen, accuracy is {grouped:.1%}, against "
        f"{opening.estimate:.1%} out of bag."
    )


def _columns(case: Case, story: Story) -> Finding:
    aucs = list(zip(story.columns, case.training.auc, case.production.auc, strict=True))
    rows = (row(name, f"{before:.2f}", f"{after:.2f}") for name, before, after in aucs)
    best, training, production = aucs[np.argmax(case.training.auc)]
    return table(["AUC", "Training", "Production"], rows), (
        f"Alone, {best} predicts best in the training rows, with an AUC of {training:.2f}. In "
        f"production its AUC is {production:.2f}."
    )


def _months(case: Case, _story: Story) -> Finding:
    last = MONTHS + PRODUCTION_MONTHS
    across = Axis("Month", 1, last, ticks=tuple(range(3, last + 1, 3)))
    drawn = accuracy_lines(across, case.training.by_month, case.production.by_month, dots=True)
    return drawn, (
        f"Out of bag, accuracy is {case.earlier:.0%} in the first {MONTHS - RECENT_MONTHS} "
        f"months of the training rows, and {case.recent:.0%} in the last {RECENT_MONTHS}."
    )


def _ranges(case: Case, story: Story) -> Finding:
    before, after = case.training, case.production
    columns = zip(story.columns, before.ranges, after.ranges, after.outside, strict=True)
    rows = (row(name, spans(*both), f"{outside:.1%}") for name, *both, outside in columns)
    worst = story.columns[np.argmax(after.outside)]
    return table(["Column", "Range", "Outside"], rows, "data ranges") + key("Training"), (
        f"The column that most often leaves its training range is {worst}: "
        f"in {max(after.outside):.1%} of the production rows."
    )


def _trees(case: Case, _story: Story) -> Finding:
    production, half = case.production.by_trees, TREES // 2
    across = Axis("Trees", 1, TREES, ticks=(1, half, TREES))
    drawn = accuracy_lines(across, case.training.by_trees, production, dots=False)
    return drawn, (
        f"Accuracy in production is {production[half - 1]:.0%} with {half} trees, and "
        f"{production[-1]:.0%} with {TREES}."
    )


class Diagnostic(NamedTuple):
    name: str
    method: str  # `{subject}` stands for the story's
    find: Callable[[Case, Story], Finding]


DIAGNOSTICS = {
    "trees": Diagnostic(
        "Accuracy by number of trees", "Score the first tree, the first two, and so on.", _trees
    ),
    "months": Diagnostic(
        "Accuracy by month", "Score the rows of each month apart from the others.", _months
    ),
    "labels": Diagnostic(
        "Accuracy by label", "Count each label, and score its rows apart.", _labels
    ),
    "subjects": Diagnostic(
        "Grouped cross-validation",
        f"Train on {FOLDS - 1} of {FOLDS} parts and test on the other, in turn. All rows of one "
        "{subject} stay in one part.",
        _subjects,
    ),
    "ranges": Diagnostic(
        "Range of each column",
        "Compare the lowest and highest values in training and in production.",
        _ranges,
    ),
    "columns": Diagnostic(
        "Each column alone",
        "How well does it sort the labels? An AUC of 1 is perfect, 0.5 is chance, and less is "
        "backwards.",
        _columns,
    ),
}
