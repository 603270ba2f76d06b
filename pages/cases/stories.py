"""Where a case takes place. A story is drawn apart from the cause, and fits every cause."""

from typing import NamedTuple

from labs.reporting import stream


class Story(NamedTuple):
    opening: str
    subject: str  # what a row is about
    positive: str
    negative: str
    columns: tuple[str, ...]  # the first two are the ones whose ratio matters


STORIES = (
    Story(
        "A bank trained a forest to predict which applicants will not repay a loan.",
        "applicant",
        "not repaid",
        "repaid",
        ("debt", "income", "credit score", "account rating", "spending score", "contact score"),
    ),
    Story(
        "A hospital trained a forest to predict which patients will have to come back.",
        "patient",
        "came back",
        "stayed well",
        ("dose", "body weight", "blood pressure", "pulse", "lab score", "care score"),
    ),
    Story(
        "A factory trained a forest to predict which machines will fail within a week.",
        "machine",
        "failed",
        "kept running",
        ("load", "motor size", "vibration", "temperature", "oil level", "service score"),
    ),
)


def story_of(seed: int) -> Story:
    return STORIES[stream(seed, 2).integers(len(STORIES))]
