"""The interview's date, and what to do today in each round."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone
from typing import NamedTuple

from labs.cases.tables import CAUSES, cause_of
from labs.coding.stages import STAGES
from labs.interview import reviews
from labs.interview.bank import QUESTIONS
from labs.interview.drills import DRILLS
from labs.interview.pace import DAYS_WITH_NO_DATE, Pace
from labs.progress import now
from pages.interview import mock, standings
from pages.interview.desk import Settings, attempt, happened
from pages.parts.draw.markup import Markup, h, sets
from pages.parts.draw.quiz import heading, sign
from pages.parts.draw.words import count
from pages.parts.host import progress, state
from pages.parts.lesson import course
from pages.parts.lesson.controls import link
from pages.parts.lesson.derivations import DERIVATIONS
from pages.parts.lesson.settings import MAX_SEED

COUNTS = (
    "What counts: a step that you open, and a question that you answer, right or wrong. A stage must "
    "pass, and a derivation needs every line right. A drill or a case must be right at the first try, "
    "and of a kind that you have not solved before. A mock interview must be more than half answered."
)
MOCK_DAYS = 2  # a mock interview on each of the last days
_QUESTIONS = "interview?step=questions"


class Task(NamedTuple):
    round: str
    text: str
    target: str
    wanted: int
    done: int


def show(_settings: Settings) -> Markup:
    events = progress.ledger().events
    pace = Pace.of(events, now())
    tasks = [task for task in _tasks(pace) if task.wanted]
    first = next((task for task in tasks if task.done < task.wanted), None)
    when = {None: "No date yet", 0: "Your interview is today", 1: "Your interview is tomorrow"}
    above = when.get(pace.days_to_go, f"Your interview is in {pace.days_to_go} days")
    plan = h.div["quiz"](
        heading(above, "Here is today’s plan." if first else "Today’s plan is done.", "today"),
        h.ol["plan"](_task(task, task is first) for task in tasks),
        h.p["note"](COUNTS),
    )
    return h.div["today"](plan, _date_form(reviews.interview_at(events, now())))


def _tasks(pace: Pace) -> Iterator[Task]:
    steps = pace.share(list(course.ON_PATH)[1:], happened("step"), spare=1)
    target = course.ON_PATH[steps.left[0]].target if steps.left else "recap"
    text = f"Take {count(steps.wanted, 'step')} of the course"
    yield Task("Learn", text, target, steps.wanted, steps.done)

    pitched = any(event.at >= pace.morning for event in happened("pitch"))
    yield Task("Say", "Answer the opening question", "interview?step=pitch", 1, int(pitched))
    due = len(reviews.due(standings.schedule(), now()))
    yield Task("Say", f"Review {count(due, 'question')}", _QUESTIONS, due, 0)
    # The last day stays free, for the second success that "known" takes.
    new = pace.share(QUESTIONS, happened("answer", "recall"), spare=1)
    text = f"Answer {count(new.wanted, 'new question')}"
    yield Task("Say", text, _QUESTIONS, new.wanted, new.done)

    derive = "interview?step=derive&derivation={}"
    for name, verb, noun, kind, pool, address in (
        ("Derive", "Fill in", "derivation", "derivation", DERIVATIONS, derive),
        ("Derive", "Solve", "new drill", "drill", DRILLS, "interview?step=drills&drill={}"),
        ("Code", "Write", "stage", "code", STAGES, "code?stage={}"),
        ("Diagnose", "Solve", "new case", "case", CAUSES, f"cases?seed={_unseen_case()}"),
    ):
        share = pace.share(pool, [event for event in happened(kind) if event.right])
        target = address.format([*share.left, *pool][0])
        yield Task(name, f"{verb} {count(share.wanted, noun)}", target, share.wanted, share.done)

    if pace.days_to_go is not None and pace.days_to_go <= MOCK_DAYS:
        held = any(each.start >= pace.morning for each in mock.finished())
        yield Task("All four", "Hold a mock interview", "interview?step=mock", 1, int(held))


def _unseen_case() -> int:
    """The seed of a case that is new, with a cause not yet found if there is one."""
    named = happened("case")
    seen = {seed for event in named for seed in event.items}
    wanted = set(CAUSES) - {event.subject for event in named if event.right} or CAUSES
    fresh = (seed for seed in range(MAX_SEED + 1) if str(seed) not in seen)
    return next((seed for seed in fresh if cause_of(seed) in wanted), 0)


def _task(task: Task, first: bool) -> Markup:
    done = task.done >= task.wanted
    return h.li["first" * first](
        sign("right", "done") if done else sign("new", "to do"),
        h.b(task.round),
        link(task.target, task.text),
        h.span["note"](not done and task.done > 0 and f"{task.done} done"),
    )


def _date_form(interview: datetime | None) -> Markup:
    effect = "Reviews are moved to fall before it, and the work is spread over the days left."
    if not interview:
        effect += f" With no date, a day gets 1/{DAYS_WITH_NO_DATE} of what is left."
    return h.form["quiz date"](
        h.label(
            h.b("When is your interview?"),
            h.input(type="date", name="day", value=interview and interview.date(), required=True),
            h.span["objection"](attempt("date").objection, role="alert"),
        ),
        h.input(type="hidden", name="zone", data_zone=True),
        h.p(
            h.button["primary"]("Plan for this date"),
            bool(interview) and h.button["quiet"]("Remove it", type="button", **sets(day="")),
        ),
        h.p["note"](effect),
        id="date",
        **state.on("date", _take_date),
    )


def _take_date(sent: state.Sent) -> None:
    mine = attempt("date")
    mine.objection = "Choose today or a later day." if sent["day"] else ""
    if not sent["day"]:
        progress.note("date")
    with suppress(ValueError):
        zone = timezone(timedelta(minutes=int(sent.get("zone") or 0)))
        day = datetime.combine(date.fromisoformat(sent["day"]), time(), zone)
        if now() < reviews.milliseconds(day) + reviews.DAY:
            progress.note("date", given=day.isoformat())
            mine.objection = ""
