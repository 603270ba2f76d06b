"""How each published experiment is named and described."""

from typing import NamedTuple


class Story(NamedTuple):
    name: str
    setup: str
    labels: dict[str, str]  # the figures shown, the headline first
    terms: str


def _breiman(name: str, problem: str) -> Story:
    return Story(
        f"Breiman: {name}",
        f"{problem} Every run draws 300 training and 3,000 test rows, and grows 100 trees.",
        {
            "one_feature": "Error, m = 1",
            "chosen": "Error, chosen m",
            "own_tree": "Error, its trees",
        },
        "“Chosen” takes m = 1 or ⌊log₂p + 1⌋, for p features, whichever has the lower OOB error. "
        "“Its trees” is the mean test error of that forest’s own trees. Breiman’s column for them "
        "seems to be an out-of-bag estimate, so it may not measure quite what ours does.",
    )


_FIGURES = {"test": "Test accuracy", "auc": "Test AUC", "oob": "OOB accuracy"}
_AUC = "AUC is how often a row of one class is ranked above a row of the other."
STORIES = {
    "twonorm": _breiman("twonorm", "Two overlapping clouds in 20 features."),
    "threenorm": _breiman("threenorm", "One class lies between the two halves of the other."),
    "waveform": _breiman("waveform", "Three classes of noisy waves, read at 21 points."),
    "synthetic": Story(
        "Noisy synthetic",
        "6,000 rows with some random labels, and 500 trees. Only the forest’s seed changes.",
        _FIGURES | {"tree": "Accuracy, single tree"},
        _AUC,
    ),
    "cancer": Story(
        "Breast cancer",
        "569 tumours, and 200 trees. Only the forest’s seed changes.",
        _FIGURES | {"train": "Training accuracy"},
        _AUC,
    ),
    "exam": Story(
        "Exam",
        "80 simulated students, of whom 24 are the test. Only the models’ seed changes.",
        {f"trees_{trees}": f"Accuracy, {trees} trees" for trees in (100, 50, 10)}
        | {"tree": "Accuracy, single tree"}
        | {feature: f"Importance, {feature}" for feature in ("hours", "sleep", "tutor")},
        "With so few test rows, accuracy moves in jumps of one student. The importances are the "
        "100-tree forest’s, by impurity.",
    ),
}
