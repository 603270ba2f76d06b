"""What a learner knows, and when each question comes back: their answers, replayed through FSRS."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler

from ..progress import Event
from .bank import QUESTIONS

HOUR = 3_600_000
DAY = 24 * HOUR
APART = 6 * HOUR  # two successes nearer than this are one occasion
AFTER_A_MISS = timedelta(minutes=5)
SELF_MARKED = ("recall", "pitch")  # kinds of event
_SCHEDULER = Scheduler(
    learning_steps=[AFTER_A_MISS],
    relearning_steps=[AFTER_A_MISS],
    maximum_interval=365,
    enable_fuzzing=False,  # the same answers must give the same dates in every tab
)


class Review(NamedTuple):
    due: int  # milliseconds, as in an event
    standing: str

    @property
    def known(self) -> bool:
        return self.standing in ("known", "self-known")


def standing(tries: Sequence[Event]) -> str:
    """From the tries at one thing, oldest first. Only those since the last miss count.

    "known" takes checked successes on two occasions, and "self-known" any successes on two.
    """
    missed = max((each.at for each in tries if not each.right), default=-1)
    run = [each for each in tries if each.at > missed]
    checked = [each for each in run if each.kind not in SELF_MARKED]
    for name, successes in (("known", checked), ("self-known", run)):
        if successes and successes[-1].at - successes[0].at >= APART:
            return name
    return "once" if checked else "self-once" if run else "missed"


def interview_at(events: Sequence[Event], now: int) -> datetime | None:
    """The start of the interview's day, in the learner's time zone, until that day is over."""
    given = [event.given for event in events if event.kind == "date"]
    try:
        day = datetime.fromisoformat(given[-1])
    except (IndexError, ValueError):
        return None
    return day if day.tzinfo and now < milliseconds(day) + DAY else None


def milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


@lru_cache(maxsize=4096)
def _replay(tries: tuple[Event, ...], deadline: int | None) -> Review:
    card = Card(card_id=0)
    for each in tries:
        rating = Rating.Good if each.right else Rating.Again
        card, _ = _SCHEDULER.review_card(card, rating, datetime.fromtimestamp(each.at / 1000, UTC))
    review = Review(milliseconds(card.due), standing(tries))
    return review if deadline is None else _brought_forward(review, tries[-1].at, deadline)


def _brought_forward(review: Review, last: int, deadline: int) -> Review:
    """What is known comes back on the last day, and the rest halfway there.

    It stays where it was if no separate occasion fits in before the deadline.
    """
    wanted = deadline - DAY if review.known else (last + deadline) // 2
    earliest = last + APART
    if earliest >= deadline or (review.known and last >= wanted):
        return review
    return Review(min(review.due, max(wanted, earliest)), review.standing)


def schedule(events: Sequence[Event], now: int) -> dict[str, Review]:
    """For each question that has been answered, from events in order of time."""
    day = interview_at(events, now)
    deadline = milliseconds(day) if day else None
    tries = defaultdict(list)
    for event in events:
        if event.kind in ("answer", "recall") and event.subject in QUESTIONS:
            tries[event.subject].append(event)
    return {question: _replay(tuple(each), deadline) for question, each in tries.items()}


def due(reviews: Mapping[str, Review], now: int) -> list[str]:
    return [question for question, review in reviews.items() if review.due <= now]


def by_need(questions: Iterable[str], reviews: Mapping[str, Review], now: int) -> list[str]:
    """Those that are due, then the new ones, then the rest. Equals keep their order."""

    def need(question: str) -> tuple[int, int]:
        review = reviews.get(question)
        if review is None:
            return 1, 0
        return (0, review.standing != "missed") if review.due <= now else (2, review.due)

    return sorted(questions, key=need)
