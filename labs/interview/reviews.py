"""When each question comes back: the learner's answers, replayed through FSRS."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from fsrs import Card, Rating, Scheduler

from labs.interview.bank import QUESTIONS
from labs.progress import Event

AFTER_A_MISS = timedelta(minutes=5)
_SCHEDULER = Scheduler(
    learning_steps=[AFTER_A_MISS],
    relearning_steps=[AFTER_A_MISS],
    maximum_interval=365,
    enable_fuzzing=False,  # the same answers must give the same dates in every tab
)


@dataclass(frozen=True)
class Review:
    due: int  # milliseconds, as in an event
    known: bool  # the last answer was right


@lru_cache(maxsize=4096)
def _replay(answers: tuple[tuple[int, bool], ...]) -> Review:
    card = Card(card_id=0)
    for at, right in answers:
        rating = Rating.Good if right else Rating.Again
        card, _ = _SCHEDULER.review_card(card, rating, datetime.fromtimestamp(at / 1000, UTC))
    return Review(round(card.due.timestamp() * 1000), known=answers[-1][1])


def schedule(events: Iterable[Event]) -> dict[str, Review]:
    """For each question that has been answered, from events in order of time."""
    answers = defaultdict(list)
    for event in events:
        if event.kind == "answer" and event.subject in QUESTIONS:
            answers[event.subject].append((event.at, event.right))
    return {question: _replay(tuple(history)) for question, history in answers.items()}


def due(reviews: Mapping[str, Review], now: int) -> list[str]:
    return [question for question, review in reviews.items() if review.due <= now]


def by_need(questions: Sequence[str], reviews: Mapping[str, Review], now: int) -> list[str]:
    """Those that are due, then the new ones, then the rest. Equals keep their order."""

    def need(question: str) -> tuple[int, int]:
        review = reviews.get(question)
        if review is None:
            return 1, 0
        return (0, review.known) if review.due <= now else (2, review.due)

    return sorted(questions, key=need)
