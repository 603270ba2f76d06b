"""The follow-up questions: one card at a time, and the whole bank beneath it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from labs.interview import reviews
from labs.interview.bank import EVER_ASKED, LEVELS, QUESTIONS, TOPICS, Question
from labs.progress import Event, now
from pages.interview import question as card
from pages.interview import standings
from pages.interview.desk import Settings, attempt, lab_link, start_again
from pages.interview.standings import Schedule
from pages.parts.draw.markup import Markup, h, prose, sets
from pages.parts.draw.words import count
from pages.parts.host import state
from pages.parts.lesson.controls import action, control
from pages.parts.lesson.steps import bench

RULE = h.p["note wide-only"](
    f"A question is known after two successes at least {reviews.APART // reviews.HOUR} hours apart. "
    "A miss comes back within minutes. Questions that are due come first."
)


@dataclass
class _Skipped:
    """They wait until every other question has had its turn."""

    questions: set[str] = field(default_factory=set)


def show(settings: Settings) -> Markup:
    schedule = standings.schedule()
    listed = [
        each.id
        for each in sorted(QUESTIONS.values(), key=lambda each: each.level)
        if settings.topic in ("all", each.topic) and settings.level in (0, each.level)
    ]
    question = EVER_ASKED.get(settings.question) or QUESTIONS[_next_up(listed, schedule)]
    if settings.question == "next" and attempt("answer", question.id, 0).reply:
        start_again("answer", question.id, 0)
    mine = attempt("answer", question.id, 0)
    closed = bool(mine.reply) or question.retired
    stage = _answered(question, mine.reply, schedule) if closed else card.ask(question)
    label, look = ("Next question", "primary") if closed else ("Skip for now", "")
    move_on = partial(_move_on, listed, question.id, skipping=not closed)
    onward = action(label, move_on, f"after {question.id} {mine.luck}", look)
    afresh = {"question": "next"}
    controls = [
        control("topic", menu=True, also=afresh),
        control("level", also=afresh),
        h.div(standings.tally(listed, schedule), RULE),
    ]
    return bench(controls, stage + h.p(onward)) + _bank(listed, schedule, question.id)


def _next_up(listed: list[str], schedule: Schedule, after: str = "") -> str:
    skipped = state.kept_for_visit(_Skipped).questions
    if skipped | {after} >= set(listed):
        skipped.clear()
    by_need = reviews.by_need(listed, schedule, now())
    return min(by_need, key=lambda each: (each == after, each in skipped))


def _move_on(listed: list[str], question: str, skipping: bool) -> None:
    if skipping:
        state.kept_for_visit(_Skipped).questions.add(question)
    _open(_next_up(listed, standings.schedule(), after=question))


def _open(question: str) -> None:
    if question in QUESTIONS:
        start_again("answer", question, 0)
        state.change(question=question)


def _answered(question: Question, reply: Event | None, schedule: Schedule) -> Markup:
    review = schedule.get(question.id)
    return h.div["quiz"](
        card.posed(question, "answered"),
        card.explanation(question, reply),
        lab_link(question.link, question.see),
        card.probes(question),
        h.p["note"](standings.comes_back(review)) if review else None,
        question.retired and h.p["note"]("This question is retired, and is not asked any more."),
        id=f"answer-{question.id}",
    )


def _bank(listed: Sequence[str], schedule: Schedule, opened: str) -> Markup:
    rows: dict[str, list[Markup]] = {topic: [] for topic in TOPICS}
    for each in listed:
        standing = standings.shown(schedule.get(each))
        rows[QUESTIONS[each].topic].append(_entry(each, standing, each == opened))
    groups = (h.div(h.p["caption"](TOPICS[topic]), rows[topic]) for topic in rows if rows[topic])
    bank = h.div["bank"](groups, **state.on("bank", lambda sent: _open(sent["question"])))
    return h.div["last"](h.p["part"](count(len(listed), "question")), bank)


@cache
def _entry(name: str, standing: str, opened: bool) -> Markup:
    question = QUESTIONS[name]
    asks = h.span(prose(question.asks), " ", h.span["note"](LEVELS[question.level]))
    return h.button(standings.SIGNS[standing], asks, aria_pressed=opened, **sets(question=name))
