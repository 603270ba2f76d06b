"""A mock interview. Its plan and its answers are events, so it outlives a reload."""

import random
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..progress import Event
from .bank import EVER_ASKED, POINTS, QUESTIONS
from .drills import DRILLS, LAST_PROBLEM, fair_problem
from .reviews import SELF_MARKED, Review, by_need

MINUTES = 10
FOLLOW_UPS = 5
OWN_ROUNDS = {"code": "Code", "cases": "Diagnose"}  # by topic; the other topics are "Say"
_ITEM = re.compile(r"(\w+)(?::([\w-]+))?(?::([0-9]{1,9}))?")


def plan(
    reviews: Mapping[str, Review], lines: Sequence[str], now: int, chance: random.Random
) -> tuple[str, ...]:
    """Say, derive, code, diagnose. Each follow-up is the most needed of a topic of its own."""
    neediest: dict[str, str] = {}
    for each in by_need(chance.sample(list(QUESTIONS), len(QUESTIONS)), reviews, now):
        neediest.setdefault(QUESTIONS[each].topic, each)
    last = [neediest.pop(topic) for topic in OWN_ROUNDS]
    said = sorted(list(neediest.values())[:FOLLOW_UPS], key=lambda each: QUESTIONS[each].level)
    drill = chance.choice(list(DRILLS))
    return (
        "pitch",
        *(f"answer:{each}" for each in said),
        f"line:{chance.choice(lines)}",
        f"drill:{drill}:{fair_problem(drill, chance.randint(1, LAST_PROBLEM))}",
        *(f"answer:{each}" for each in last),
    )


class Item(NamedTuple):
    kind: str  # "pitch", "answer", "line" or "drill"
    subject: str
    about: Any  # the question, line or drill: each has a topic, a link and what to see there
    problem: int  # of a drill
    reply: Event | None

    @property
    def round(self) -> str:
        if self.kind == "answer":
            return OWN_ROUNDS.get(self.about.topic, "Say")
        return "Say" if self.kind == "pitch" else "Derive"


class Mark(NamedTuple):
    about: Any
    right: bool
    checked: bool


class Mock(NamedTuple):
    start: int
    items: list[Item]
    stopped: bool

    def seconds_left(self, now: int) -> float:
        # A start that lies ahead was stamped by a clock that is wrong, and must not run for ever.
        return max(0.0, 60 * MINUTES - abs(now - self.start) / 1000)

    def asking(self, now: int) -> Item | None:
        """The item on the table; None once the interview is over."""
        if self.stopped or not self.seconds_left(now):
            return None
        return next((item for item in self.items if item.reply is None), None)

    @property
    def replies(self) -> list[Event]:
        return [item.reply for item in self.items if item.reply]

    @property
    def abandoned(self) -> bool:
        """Of one that is over: no more than half of it was answered."""
        return 2 * len(self.replies) <= len(self.items)

    def score(self, checked: bool) -> tuple[int, int]:
        """After the opening question: how many were right, and how many were reached."""
        later = (reply for reply in self.replies if reply.kind != "pitch")
        replies = [reply for reply in later if (reply.kind not in SELF_MARKED) == checked]
        return sum(reply.right for reply in replies), len(replies)

    def marks(self) -> dict[str, list[Mark]]:
        """By topic, the weakest first. What was never reached counts for nothing."""
        found = defaultdict(list)
        for item in self.items:
            if item.reply is None:
                continue
            if item.kind == "pitch":
                new = [Mark(each, each.id in item.reply.items, False) for each in POINTS.values()]
            else:
                new = [Mark(item.about, item.reply.right, item.reply.kind not in SELF_MARKED)]
            for mark in new:
                found[mark.about.topic].append(mark)

        def weakness(topic: str) -> tuple[float, int]:
            missed = sum(not mark.right for mark in found[topic])
            return missed / len(found[topic]), missed

        return {topic: found[topic] for topic in sorted(found, key=weakness, reverse=True)}


def mocks(events: Sequence[Event], lines: Mapping[str, object]) -> list[Mock]:
    """Every mock interview among events in order of time. Unknown items are passed over."""
    replies: dict[tuple[int, str, str], Event] = {}
    for event in events:
        if event.mock:
            kind = "answer" if event.kind == "recall" else event.kind
            replies.setdefault((event.mock, kind, event.subject), event)
    known: dict[str, Mapping[str, object]] = {
        "pitch": {"": None},
        "answer": EVER_ASKED,
        "line": lines,
        "drill": DRILLS,
    }

    def resume(start: Event) -> Mock:
        spelled = [found.groups("") for found in map(_ITEM.fullmatch, start.items) if found]
        items = []
        for kind, name, number in spelled:
            if name in known.get(kind, {}):
                reply = replies.get((start.at, kind, name))
                items.append(Item(kind, name, known[kind][name], int(number or 0), reply))
        return Mock(start.at, items, stopped=(start.at, "mock-end", "") in replies)

    return [resume(event) for event in events if event.kind == "mock"]
