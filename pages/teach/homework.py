"""Setting homework, and taking in progress files where there is no server."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta, timezone
from functools import partial
from itertools import groupby
from pathlib import PurePath
from typing import Any

from labs import progress
from labs.classes.homework import task_of, telling
from labs.classes.report import Report
from labs.classes.room import MOST_SEATS, Room
from labs.classes.typed import LONGEST_NAME, Refusal, as_line
from labs.progress import Event, ProgressError
from pages.parts.classes import classroom, forms, tasks
from pages.parts.classes.forms import Box
from pages.parts.classes.tasks import Task
from pages.parts.draw.markup import Markup, h, join, picture, prose
from pages.parts.draw.words import count
from pages.parts.host import state
from pages.parts.lesson.controls import Upload, action, dialog, fold, link, upload
from pages.teach import managing, report
from pages.teach.settings import Settings
from pages.teach.worksheet import Ticked

WORKSHEET = link("teach?step=worksheet", "Print a worksheet", "button")
PRACTICE = "It is for practice, not for exams: students type their own names, and the answers are in the app."
FILES = (
    "No server? Students export their progress under **Interview → Progress**, and send you the file. "
    "Name each file after its student. The report covers the ticked tasks, or all that the files hold. "
    "Nothing is stored: it lasts until you reload this tab."
)


@dataclass(repr=False)
class _Uploads:
    files: dict[str, frozenset[Event]] = field(default_factory=dict)  # by the student's name
    refused: dict[str, str] = field(default_factory=dict)  # by the file's name
    held: set[str] = field(default_factory=set)  # the tasks that any file has
    report: Report = field(default_factory=lambda: Report(()))


def show(_settings: Settings) -> Markup:
    room = managing.opened("homework")
    return _set(room) if room else _setting(state.kept(Ticked).tasks, state.cached(_Uploads))


def _details(room: Room | None = None) -> list[Box]:
    """script.js adds the offset from UTC that holds at the due time."""
    name, due, asks_id = (room.name, room.due[:16], room.asks_id) if room else ("", "", False)
    return [
        Box("Title (optional)", "name", name),
        Box("Due (optional)", "due", due, type="datetime-local"),
        Box("Ask for a student ID", "asks_id", asks_id, type="checkbox"),
    ]


def _details_in(sent: state.Sent) -> dict[str, Any]:
    try:
        zone = timezone(timedelta(minutes=int(sent.get("zone") or 0)))
        due = sent["due"] and datetime.fromisoformat(sent["due"]).replace(tzinfo=zone).isoformat()
    except (ValueError, OverflowError):
        raise Refusal("The due time needs a date and a time of day.") from None
    title = as_line(sent["name"], "the title")
    return {"name": title, "due": due, "asks_id": bool(sent["asks_id"])}


def _set(room: Room) -> Markup:
    def amend(sent: state.Sent) -> None:
        classroom.amend(room, **_details_in(sent))

    def more() -> Markup:
        amending = partial(forms.form, "Save", amend, *_details(room), about=room.code)
        another = action("Set another", partial(state.set_mode, "class", ""))
        details = dialog("Title and due time", "Title and due time", amending)
        return join(another, details, WORKSHEET)

    tools = managing.panel(room, count(len(room.tasks), "task"), more)
    others = managing.others(classroom.own("homework"), room)
    panel = h.section["panel"](tools, h.p["note"](PRACTICE), others)
    return h.div["desk"](panel, report.draw(Report.of(room), room))


def _setting(ticked: set[str], uploads: _Uploads) -> Markup:
    def start(sent: state.Sent) -> None:
        if not chosen:
            raise Refusal("Tick at least one task.")
        managing.start(tasks=tuple(chosen), **_details_in(sent))

    chosen = [task.id for task in tasks.known(ticked)]
    standing = h.p(f"{count(len(chosen), 'task')} ticked", role="status")
    taking = upload("Add progress files", progress.MOST_BYTES, partial(_take, uploads), ".json")
    taken = bool(uploads.files or uploads.refused)
    clear = partial(state.tab().cache.pop, _Uploads, None)
    panel = h.section["panel"](
        h.h2("Set homework"),
        h.p("Tick the tasks, and give students the link. Each gets drill numbers of their own."),
        forms.form("Get the link", start, *_details(), standing, **managing.needs_key()),
        h.p(WORKSHEET),
        h.p["note"](PRACTICE),
        managing.SAFETY,
        managing.others(classroom.own("homework"), None),
        h.h3("Or take in files"),
        h.p["note"](prose(FILES)),
        h.div["row-of"](picture(taking, script=True), taken and action("Clear the files", clear)),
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
    drawn = (group(name, list(members)) for name, members in groups if name)
    return h.section["picker"](h.h2("Tasks"), drawn, **state.on("tick", tick))


def _take(uploads: _Uploads, file: Upload) -> None:
    """Two files of one name stay two students, unless they hold the same."""
    refusal, events = file.refusal, frozenset[Event]()
    if len(uploads.files) >= MOST_SEATS:
        refusal = f"A report takes at most {MOST_SEATS} files."
    elif not refusal:
        try:
            events = telling(progress.read(file.data), tasks.catalog())
        except ProgressError as error:
            refusal = f"This file {error}."
    uploads.refused.pop(file.filename, None)
    if refusal:
        uploads.refused[file.filename] = refusal
        return
    name = stem = PurePath(file.filename).stem[:LONGEST_NAME]
    copies = 1
    while uploads.files.get(name, events) != events:
        copies += 1
        name = f"{stem} ({copies})"
    if name not in uploads.files:
        uploads.files[name] = events
        uploads.held |= set(map(task_of, events))
        uploads.report.add(name, events)


def _from_files(uploads: _Uploads, chosen: list[str]) -> Markup:
    """The files are gone through again only if the tasks change."""
    asked = chosen or [task.id for task in tasks.known(uploads.held) if task.group]
    if asked != uploads.report.tasks:
        uploads.report = Report(asked)
        for name, events in uploads.files.items():
            uploads.report.add(name, events)
    return join(bool(uploads.files) and report.draw(uploads.report))
