"""What homework can ask for: steps and checks, the drills, the coding stages and the cases."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cache

from labs.coding.stages import STAGES
from labs.interview.drills import DRILLS
from pages.parts.catalog import BY_PATH, LESSONS
from pages.parts.classes.polls import lab_of
from pages.parts.lesson import course
from pages.parts.lesson.checks import Check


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
    for entry in LESSONS[1:]:
        for place in course.places(entry):
            tasks.append(Task("step", place.id, entry.name, place.title, place.target, place.title))
        for check in getattr(entry.module().lesson, "checks", ()):
            lab = lab_of(check)
            told = check.question, lab.target, lab.title
            tasks.append(Task("check", check.id, entry.name, *told, check))
    for view, place in course.MERGED.items():  # in no group: only stored homework asks for these
        tasks.append(Task("step", view, "", place.title, place.target, place.title))
    for kind, drill in DRILLS.items():
        tasks.append(Task("drill", kind, "Drills", drill.name, drill.link, drill.see))
    for name, stage in STAGES.items():
        tasks.append(Task("code", name, "Code it", stage.name, f"code?stage={name}", stage.name))
    for name, cause in BY_PATH["cases"].module().CAUSES.items():
        tasks.append(Task("case", name, "Cases", cause.name, "cases", "Cases"))
    return {task.id: task for task in tasks}


def known(ids: Container[str]) -> list[Task]:
    """Those of these that this release has, in the order of the course."""
    return [task for task in catalog().values() if task.id in ids]
