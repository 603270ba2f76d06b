"""What the learner has done so far in the course and in each round, as small signs."""

from collections import Counter
from collections.abc import Iterable, Sequence

from labs.cases.tables import CAUSES
from labs.coding.stages import STAGES
from labs.interview import reviews
from labs.interview.bank import POINTS, QUESTIONS, TOPICS
from labs.interview.drills import DRILLS
from labs.progress import Event, now
from pages.interview import drills, mock, standings, storage
from pages.interview.desk import Settings, happened, tries
from pages.interview.standings import SIGNS, Schedule
from pages.parts import site
from pages.parts.catalog import LABS
from pages.parts.draw.markup import Attributes, Child, Markup, h, join, sets
from pages.parts.draw.quiz import marked, sign
from pages.parts.draw.table import row, table
from pages.parts.draw.words import count
from pages.parts.host import progress
from pages.parts.lesson import course
from pages.parts.lesson.controls import link
from pages.parts.lesson.derivations import DERIVATIONS

LATEST_SCORES = 3
NOT_YET = h.span["note"]("not yet")


def show(_settings: Settings) -> Markup:
    schedule = standings.schedule()
    left = h.div(_say(schedule), _derive(), _mocks())
    right = h.div(_code(), _diagnose(), _course(), _labs())
    halves = h.div["halves"](left, right)
    return join(_summary(schedule), halves, storage.tools(progress.ledger()), site.onward())


def _firsts(kind: str) -> dict[str, Event]:
    """By subject."""
    return {event.subject: event for event in reversed(happened(kind))}


def _opens(topic: str) -> Attributes:
    return sets(step="questions", topic=topic, level=0, question="next")


def _summary(schedule: Schedule) -> Markup:
    worked = len(_firsts("lab").keys() & {lab.path for lab in LABS})
    found = Counter(review.standing for review in schedule.values())
    said = (
        f"You have worked {worked} of {len(LABS)} labs. Of {len(QUESTIONS)} questions you know "
        f"{found['known']} checked and {found['self-known']} self-marked."
    )
    if waiting := len(reviews.due(schedule, now())):
        onward = f"Review {count(waiting, 'question')} now"
    elif schedule:
        onward = f"Go on. The next review is in {standings.wait(min(each.due for each in schedule.values()))}"
    else:
        onward = "Start on the questions"
    return h.div["spread summary"](h.h2(said), h.button["primary"](onward, **_opens("all")))


def _table(title: str, rows: Iterable[tuple[Child, Child]]) -> Markup:
    return table((), (row(name, shown or NOT_YET) for name, shown in rows), "record", title)


def _say(schedule: Schedule) -> Markup:
    def signs(topic: str) -> Markup:
        asked = (each.id for each in QUESTIONS.values() if each.topic == topic)
        return join(SIGNS[standings.shown(schedule.get(each))] for each in asked)

    ticks = [len(POINTS.keys() & each.items) for each in tries("", "pitch")][-LATEST_SCORES:]
    pitches = ", ".join(f"{each} of {len(POINTS)}" for each in ticks)
    rows = [
        ("Opening question", pitches and f"self-marked: {pitches}"),
        *((h.button(name, **_opens(topic)), signs(topic)) for topic, name in TOPICS.items()),
    ]
    return _table("Say", rows) + standings.tally(QUESTIONS, schedule)


def _latest(results: Sequence[bool]) -> Markup:
    return join(map(marked, results[-drills.LATEST :]))


def _derive() -> Markup:
    derived = (
        (f"Derivation: {each.name}", _latest([run.right for run in tries(each.id, "derivation")]))
        for each in DERIVATIONS.values()
    )
    drilled = ((drill.name, _latest(drills.results(kind))) for kind, drill in DRILLS.items())
    return _table("Derive, oldest try first", [*derived, *drilled])


def _mocks() -> Markup:
    rows = [(mock.opener(at), mock.scored(each)) for at, each in enumerate(mock.finished(), 1)]
    return _table("Mock interviews", rows or [("Interview 1", "")])


def _code() -> Markup:
    rows = []
    for name, stage in STAGES.items():
        runs = [run.right for run in tries(name, "code")]
        rows.append((link(f"code?stage={name}", stage.name), marked(any(runs)) if runs else None))
    return _table("Code", rows)


def _diagnose() -> Markup:
    cases = happened("case")
    found = len(set(CAUSES) & {event.subject for event in cases if event.right})
    rows = [
        (link("cases", "Cases"), _latest([event.right for event in cases])),
        ("Different causes found", f"{found} of {len(CAUSES)}"),
    ]
    return _table("Diagnose", rows)


def _course() -> Markup:
    steps, checks = list(course.ON_PATH)[1:], [each.right for each in _firsts("check").values()]
    rows = [
        ("Steps opened", f"{len(_firsts('step').keys() & steps)} of {len(steps)}"),
        ("Checks right at the first try", f"{sum(checks)} of {len(checks)}" if checks else ""),
    ]
    return _table("The course", rows)


def _labs() -> Markup:
    worked, guesses, rows = _firsts("lab"), _firsts("guess"), []
    for lab in LABS:
        badge = sign("right", "worked") if lab.path in worked else sign("new")
        guess = guesses.get(lab.path)
        said = guess and f"“{guess.given}” was {'right' if guess.right else 'wrong'}"
        rows.append(row(badge + link(lab.path, lab.name), said and h.span["note"](said)))
    return table((), rows, "record", "Labs, and your first guess in each")
