"""Setting homework, and taking in progress files where there is no server."""

from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from pathlib import PurePath

from labs import progress
from labs.classes.homework import Report, Student, task_of, telling
from labs.classes.room import LONGEST_NAME, MOST_SEATS, Room
from labs.progress import Event, ProgressError
from pages.parts.classes import classroom, tasks
from pages.parts.classes.tasks import Task
from pages.parts.draw.markup import Markup, h, join, prose
from pages.parts.draw.picture import picture
from pages.parts.draw.words import count
from pages.parts.host import state
from pages.parts.lesson.controls import Upload, action, fold, upload
from pages.teach import managing, report
from pages.teach.settings import Settings

PRACTICE = "It is for practice, not for exams: students type their own names, and the answers are in the app."
FILES = (
    "No server? Students export their progress under **Interview → Progress**, and send you the file. "
    "Name each file after its student. The report covers the ticked tasks, or all that the files hold. "
    "Nothing is stored: it lasts until you reload this tab."
)


@dataclass
class _Ticked:
    tasks: set[str] = field(default_factory=set)


@dataclass(repr=False)
class _Uploads:
    files: dict[str, frozenset[Event]] = field(default_factory=dict)  # by the student's name
    refused: dict[str, str] = field(default_factory=dict)  # by the file's name


def show(_settings: Settings) -> Markup:
    room = managing.open_class(homework=True)
    return _set(room) if room else _setting(state.kept(_Ticked).tasks, state.cached(_Uploads))


def _set(room: Room) -> Markup:
    panel = h.section["panel"](
        h.h2(f"Homework: {count(len(room.tasks), 'task')}"),
        classroom.invitation(room),
        managing.tools(room, "Set another"),
        h.p["note"](PRACTICE),
        managing.SAFETY,
        managing.others(True, room),
    )
    return h.div["desk"](panel, report.draw(Report.of(room), partial(managing.remover, room)))


def _setting(ticked: set[str], uploads: _Uploads) -> Markup:
    chosen = [task.id for task in tasks.known(ticked)]
    start = h.button["primary"]("Get the link", type="button", aria_disabled=True)
    taking = upload("Add progress files", progress.MOST_BYTES, partial(_take, uploads), ".json")
    panel = h.section["panel"](
        h.h2("Set homework"),
        h.p(
            "Tick the tasks, and give students the link. Each gets drill numbers of their own. You "
            "see who finished, their first tries, and the commonest mistakes."
        ),
        h.p["row-of"](
            managing.starter("Get the link", chosen) if chosen else start,
            h.span(f"{count(len(chosen), 'task')} ticked", role="status"),
        ),
        h.p["note"](PRACTICE),
        managing.SAFETY,
        managing.others(True, None),
        h.h3("Or take in files"),
        h.p["note"](prose(FILES)),
        h.div["row-of"](
            picture(taking, script=True),
            bool(uploads.files or uploads.refused)
            and action("Clear the files", partial(_clear, uploads)),
        ),
        h.div(h.p["trouble"](h.bdi(name), f": {why}") for name, why in uploads.refused.items()),
    )
    return h.div["desk"](panel, h.div(_from_files(uploads, chosen), _picker(ticked)))


def _picker(ticked: set[str]) -> Markup:
    def tick(sent: state.Sent) -> None:
        for task in tasks.known(sent):
            (ticked.add if sent[task.id] == "1" else ticked.discard)(task.id)

    def box(task: Task) -> Markup:
        checkbox = h.input(type="checkbox", name=task.id, checked=task.id in ticked)
        return h.label(checkbox, h.span["note"](task.kind.title()), h.span(prose(task.title)))

    def group(name: str, members: list[Task]) -> Markup:
        ids = {task.id for task in members}
        whole = ids <= ticked
        act = partial(ticked.difference_update if whole else ticked.update, ids)
        word = "Untick all" if whole else "Tick all"
        everything = action(word, act, f"{word} {name}", "quiet", aria_label=f"{word}: {name}")
        standing = h.span["note"](f"{len(ids & ticked)} of {len(ids)}", everything)
        return h.div(fold(name, lambda: map(box, members)), standing)

    groups = groupby(tasks.catalog().values(), lambda task: task.group)
    drawn = (group(name, list(members)) for name, members in groups)
    return h.section["picker"](h.h2("Tasks"), drawn, **state.on("tick", tick))


def _take(uploads: _Uploads, file: Upload) -> None:
    """Two files of one name stay two students, unless they hold the same."""
    refusal, events = file.refusal, frozenset[Event]()
    if len(uploads.files) >= MOST_SEATS:
        refusal = f"A report takes at most {MOST_SEATS} files."
    elif not refusal:
        try:
            events = telling(progress.read(file.data), list(tasks.catalog()))
        except ProgressError as error:
            refusal = f"This file {error}."
    uploads.refused.pop(file.filename, None)
    if refusal:
        uploads.refused[file.filename] = refusal
        return
    name = stem = PurePath(file.filename).stem[:LONGEST_NAME]
    copies = 1
    while uploads.files.setdefault(name, events) != events:
        copies += 1
        name = f"{stem} ({copies})"


def _clear(uploads: _Uploads) -> None:
    uploads.files.clear()
    uploads.refused.clear()


def _from_files(uploads: _Uploads, chosen: list[str]) -> Markup:
    held = {task_of(event) for events in uploads.files.values() for event in events}
    asked = chosen or [task.id for task in tasks.known(held)]
    students = [Student.of(name, events, asked) for name, events in uploads.files.items()]
    return join(bool(students) and report.draw(Report(asked, students)))
