"""What homework can ask for: the course's steps and checks, and the drills."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cache

from labs.interview.drills import DRILLS
from pages.parts.lesson.checks import Check
from pages.parts.lesson.course import ON_PATH, PATH


@dataclass(frozen=True)
class Task:
    kind: str  # of its progress events
    subject: str
    group: str
    title: str
    target: str  # the lab that teaches it
    lab: str
    check: Check | None = None

    @property
    def id(self) -> str:
        return f"{self.kind}:{self.subject}"


@cache
def catalog() -> dict[str, Task]:
    """In the order of the course. The start page notes no event, so it cannot be a task."""
    tasks = []
    for entry in dict.fromkeys(place.entry for place in PATH[1:]):
        for place in (each for each in PATH if each.entry is entry):
            tasks.append(Task("step", place.id, entry.name, place.title, place.target, place.title))
        for check in getattr(entry.module().lesson, "checks", ()):
            lab = ON_PATH.get(check.step, place)
            tasks.append(
                Task("check", check.id, entry.name, check.question, lab.target, lab.title, check)
            )
    tasks += [
        Task("drill", kind, "Drills", drill.name, drill.link, drill.see)
        for kind, drill in DRILLS.items()
    ]
    return {task.id: task for task in tasks}


def known(ids: Container[str]) -> list[Task]:
    """Those of these that this release has, in the order of the course."""
    return [task for task in catalog().values() if task.id in ids]
