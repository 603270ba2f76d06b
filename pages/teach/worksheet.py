"""The ticked drills and checks on paper, and their key on a page of its own."""

import random
from dataclasses import dataclass, field

from labs.interview.drills import LAST_PROBLEM, fair_problem, pose
from pages.parts.classes import tasks
from pages.parts.classes.tasks import Task
from pages.parts.draw.markup import Markup, h, prose
from pages.parts.draw.whiteboards import whiteboard
from pages.parts.host import state
from pages.parts.lesson.controls import button
from pages.parts.lesson.settings import MAX_SEED
from pages.teach import managing
from pages.teach.settings import Settings

EMPTY_SHEET = "Under Homework, tick some drills or checks. They will appear here."


@dataclass
class Ticked:
    tasks: set[str] = field(default_factory=set)


def show(settings: Settings) -> Markup:
    room = managing.opened("homework")
    ticked = tasks.known(room.tasks if room else state.kept(Ticked).tasks)
    if not (items := [_item(t, settings.sheet) for t in ticked if t.kind in ("drill", "check")]):
        return h.p(EMPTY_SHEET)
    title = h.bdi((room and room.name) or "Random forests"), f" · sheet {settings.sheet}"
    again = button("Fresh numbers", lambda now: {"sheet": now.sheet % MAX_SEED + 1})
    return h.div["worksheet"](
        h.p["row-of"](h.button["primary"]("Print", data_prints=True), again),
        h.section(h.h2(title), h.p["line"]("Name:"), h.ol(h.li(asked) for asked, _ in items)),
        h.section(h.h2("Key: ", title), h.ol(h.li(key) for _, key in items)),
    )


def _item(task: Task, sheet: int) -> tuple[Markup, Markup]:
    """The question, and its key."""
    chance = random.Random(f"{sheet} {task.id}")
    if check := task.check:
        options = chance.sample(check.options, len(check.options))
        asked = h.p(prose(check.question)) + h.ol((h.li(prose(each)) for each in options), type="A")
        letter = chr(ord("A") + options.index(check.right))
        return asked, h.p(h.b(f"{letter}. ", prose(check.right), ". "), prose(check.why))
    drill = pose(task.subject, fair_problem(task.subject, chance.randint(1, LAST_PROBLEM)))
    words, figure, working = whiteboard(drill)
    blanks = (h.p["line"](f"{blank.label}:") for blank in drill.blanks)
    asked = h.div["quiz drill"](h.p(words), h.div["figure"](figure), blanks)
    return asked, h.div["quiz drill"](h.p(h.b(drill.name)), h.div["working"](working))
