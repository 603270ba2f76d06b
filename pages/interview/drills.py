"""Whiteboard drills: work it out, type it in, then see the working."""

from labs.interview.drills import DRILLS
from pages.interview.desk import Settings, fresh_number, lab_link, tries
from pages.parts.draw.markup import EMPTY, Markup, h, join
from pages.parts.draw.quiz import marked
from pages.parts.host import state
from pages.parts.lesson import drill
from pages.parts.lesson.controls import action, control
from pages.parts.lesson.steps import bench

LATEST = 8


def show(settings: Settings) -> Markup:
    kind = settings.drill
    problem = drill.posed(kind, settings.problem or fresh_number())
    state.change(problem=settings.problem or problem)  # into the address, for a reload
    lab = drill.reply(kind, problem) and lab_link(DRILLS[kind].link, DRILLS[kind].see)
    afresh = action("New numbers", lambda: state.change(problem=0), f"after {kind} {problem}")
    stage = join(drill.card(kind, problem), lab, h.p(afresh))
    return bench([control("drill", also={"problem": "0"}), _tally(kind)], stage)


def results(kind: str) -> list[bool]:
    """Oldest first. A problem counts once, even if two tabs or two browsers have closed it."""
    first: dict[object, bool] = {}
    for event in tries(kind, "drill"):
        first.setdefault(event.items or event.at, event.right)
    return list(first.values())


def _tally(kind: str) -> Markup:
    so_far = results(kind)
    score = h.span["note"](f"{sum(so_far)} of {len(so_far)} right so far")
    return h.p["spread"](score, h.span(map(marked, so_far[-LATEST:]))) if so_far else EMPTY
