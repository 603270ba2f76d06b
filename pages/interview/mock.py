"""The mock interview: no marks until the end, then the weak topics and the labs for them."""

import random
from collections.abc import Sequence
from functools import partial

from labs.interview.bank import PITCH, POINTS, TOPICS
from labs.interview.drills import pose
from labs.interview.mock import FOLLOW_UPS, MINUTES, Item, Mark, Mock, mocks, plan
from labs.interview.reviews import SELF_MARKED
from labs.progress import Event, now
from pages.interview import derive, pitch, question, standings
from pages.interview.desk import Settings, clock, lab_link, outcome
from pages.parts.draw.markup import EMPTY, Markup, h, join, prose, sets
from pages.parts.draw.quiz import heading
from pages.parts.draw.whiteboards import whiteboard
from pages.parts.draw.words import count, listed
from pages.parts.host import progress, state
from pages.parts.lesson import drill
from pages.parts.lesson.controls import action, after
from pages.parts.lesson.steps import bench

ROUNDS = {
    "Say": f"the opening question, and {FOLLOW_UPS} follow-ups that get harder.",
    "Derive": "a line of a derivation, and a problem with numbers.",
    "Code": "find the mistake in a few lines of Python.",
    "Diagnose": "name the cause of a failure from the evidence.",
}
WEAK_TOPICS = "Here are your weak topics, weakest first, with the labs that show what you missed."


def show(settings: Settings) -> Markup:
    held, done = _held(), finished()
    if 0 < settings.report <= len(done):
        return _report(f"Mock interview {settings.report}", done[settings.report - 1], held[-1])
    if held and (item := held[-1].asking(now())):
        return _under_way(held[-1], item)
    if answered := [mock for mock in held if mock.replies]:
        return _report("Your last mock interview", answered[-1], held[-1])
    return _invitation(held[-1].start if held else 0)


def _held() -> list[Mock]:
    return mocks(progress.ledger().events, derive.GAPS)


def finished() -> list[Mock]:
    return [mock for mock in _held() if not (mock.asking(now()) or mock.abandoned)]


def opener(number: int) -> Markup:
    return h.button(f"Interview {number}", **sets(step="mock", report=number))


def scored(mock: Mock) -> str:
    scores = {"checked": mock.score(checked=True), "self-marked": mock.score(checked=False)}
    return " and ".join(f"{right} of {of} {how}" for how, (right, of) in scores.items() if of)


def _start() -> None:
    items = plan(standings.schedule(), list(derive.GAPS), now(), random.Random())
    progress.note("mock", items=items)
    state.change(report=0)


def _invitation(last: int) -> Markup:
    task = h.div(
        heading("Mock interview", f"Four rounds in {MINUTES} minutes.", "invitation"),
        (h.p(h.b(f"{name}: "), what) for name, what in ROUNDS.items()),
        h.p(
            "Have pen and paper ready. Your score comes at the end, with your weak topics and the "
            "labs that mend them. Questions that you miss come back for review."
        ),
        h.p(action("Start the interview", _start, f"start after {last}", "primary")),
    )
    return h.div["quiz timed"](task, h.div["timing"](clock("invitation", 60 * MINUTES)))


def _under_way(mock: Mock, asking: Item) -> Markup:
    stop, name = partial(progress.note, "mock-end", mock=mock.start), f"end {mock.start}"
    left = mock.seconds_left(now())
    pips = (h.i["done" if item.reply else "here" * (item is asking)]() for item in mock.items)
    standing = h.div(
        h.p(h.b(asking.round), f" · Question {mock.items.index(asking) + 1} of {len(mock.items)}"),
        h.p["pips"](pips, aria_hidden=True),
        action("End the interview", stop, name, "quiet"),
    )
    ticking = clock(str(mock.start), 60 * MINUTES, left)
    beside = h.div["under-way"](ticking, standing, after(left, stop, f"{name} by the clock"))
    return bench([beside], _card(asking, mock.start))


def _card(item: Item, mock: int) -> Markup:
    if item.kind == "pitch":
        return pitch.ask(mock)
    if item.kind == "answer":
        return question.ask(item.about, mock)
    if item.kind == "line":
        return derive.ask(item.about, {}, mock)
    return drill.card(item.subject, item.problem, mock)


def _report(title: str, mock: Mock, last: Mock) -> Markup:
    score = f"You got {scored(mock)}." if scored(mock) else "It ended before any follow-up."
    findings = h.p["findings"](_findings(mock))
    card = h.div["quiz"](heading(title, score, f"report {mock.start}"), findings)
    onward = action("Start another interview", _start, f"start after {last.start}")
    if last.asking(now()):
        onward = h.button("Back to the interview", **sets(report=0))
    every = [opener(number) for number, _ in enumerate(finished(), 1)]
    entries = [_explained(item, item.reply) for item in mock.items if item.reply]
    return join(
        h.div["spread report"](card, onward),
        (_weak_topic(topic, marks) for topic, marks in mock.marks().items()),
        entries and h.div["transcript"](h.p["part"]("Your answers, explained"), entries),
        every and h.div["row-of"](h.span["note"]("All your reports:"), every),
    )


def _findings(mock: Mock) -> str:
    marks = mock.marks()
    sound = [TOPICS[topic] for topic in marks if all(mark.right for mark in marks[topic])]
    unreached = sum(item.reply is None for item in mock.items)
    said = []
    for opening in (reply for reply in mock.replies if reply.kind == "pitch"):
        ticked = len(POINTS.keys() & opening.items)
        said.append(f"For the opening question you ticked {ticked} of {len(POINTS)} points.")
    if unreached:
        said.append(f"You did not reach {count(unreached, 'question')}.")
    if sound:
        said.append(f"No misses in {listed(f'“{name}”' for name in sound)}.")
    if len(sound) < len(marks):
        said.append(WEAK_TOPICS)
    return " ".join(said)


def _weak_topic(topic: str, marks: Sequence[Mark]) -> Markup:
    labs = {mark.about.link: mark.about.see for mark in marks if not mark.right}
    if not labs:
        return EMPTY
    signs = h.span(outcome(mark.right, mark.checked) for mark in marks)
    name = h.p["spread"](h.b(TOPICS[topic]), signs)
    return h.div["weak"](name, h.div(lab_link(*each) for each in labs.items()))


def _explained(item: Item, reply: Event) -> Markup:
    right, about = reply.right, item.about
    if item.kind == "pitch":
        right = set(reply.items) >= set(POINTS)
        asks, worked = PITCH.asks, pitch.short_answer(reply.items)
    elif item.kind == "answer":
        asks = prose(about.asks)
        worked = question.code_of(about) + question.explanation(about, reply)
    elif item.kind == "line":
        asks, worked = about.derivation.title, derive.lines(about.derivation, {item.subject: reply})
    else:
        asks, task = about.name, whiteboard(pose(item.subject, item.problem)).task
        worked = h.div["drill"](h.p(task), drill.worked(item.subject, item.problem, reply.given))
    sign = outcome(right, reply.kind not in SELF_MARKED)
    summary = h.summary(sign, h.span(h.b(f"{item.round}: "), asks))
    return h.details(summary, h.div["quiz wide"](worked))
