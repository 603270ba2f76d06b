"""How a question stands, as a sign and in words. A self-marked sign is never filled."""

from collections import Counter
from collections.abc import Collection, Mapping

from labs.interview import reviews
from labs.interview.reviews import Review
from labs.progress import now
from pages.parts.draw.markup import Markup, h
from pages.parts.draw.quiz import sign
from pages.parts.draw.words import count
from pages.parts.host import progress

Schedule = Mapping[str, Review]
_LOOKS = {
    "known": ("right", "known, checked", "✓"),
    "self-known": ("self", "known, self-marked", "✓"),
    "once": ("once", "right once, checked", "1"),
    "self-once": ("self", "right once, self-marked", "1"),
    "missed": ("missed", "missed", "✗"),
    "due": ("due", "due", "↻"),
    "new": ("new", "new", ""),
}
NAMES = {standing: name for standing, (_, name, _) in _LOOKS.items()}
SIGNS = {standing: sign(*look) for standing, look in _LOOKS.items()}


def schedule() -> Schedule:
    return reviews.schedule(progress.ledger().events, now())


def shown(review: Review | None) -> str:
    if review is None:
        return "new"
    return "due" if review.due <= now() else review.standing


def wait(until: int) -> str:
    minutes = max(1, round((until - now()) / 60_000))
    if minutes < 90:
        return count(minutes, "minute")
    hours = round(minutes / 60)
    return count(hours, "hour") if hours < 24 else count(round(hours / 24), "day")


def comes_back(review: Review) -> str:
    when = "is due for review" if review.due <= now() else f"comes back in {wait(review.due)}"
    return f"{NAMES[review.standing].capitalize()}. This question {when}."


def tally(questions: Collection[str], schedule: Schedule) -> Markup:
    found = Counter(shown(schedule.get(question)) for question in questions)
    return h.p["tally"](
        h.span(SIGNS[each], f"{found[each]} {NAMES[each]}") for each in SIGNS if found[each]
    )
