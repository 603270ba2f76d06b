"""The plan at the desk: its stops and notes, and the ways to make it the lecturer's own."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Any

from labs.classes import plans as logic
from labs.classes.plans import LONGEST_LINK, LONGEST_NOTES, LONGEST_OPTION, Plan, Stop
from labs.classes.room import Room
from labs.classes.typed import Refusal
from pages.parts.catalog import NATIVE
from pages.parts.classes import classroom, forms, plans, tasks
from pages.parts.classes.forms import Box
from pages.parts.classes.plans import BUILT_IN, Planned
from pages.parts.draw.markup import Markup, h, join, prose
from pages.parts.host import state
from pages.parts.lesson.controls import Upload, action, dialog, pick, upload
from pages.teach import managing
from pages.teach.settings import PROJECTED, Settings

OPEN = "Open a plan file"
HOW = (
    "A clicker, Page Down or → goes to the next stop, and Page Up takes it back. **Guess** and "
    "**Ask**, in the corner, put a question to the room. The clicker then shows the tally, and then "
    "the answer. Ask before you show: people learn little from an experiment unless they have "
    "predicted it."
)


def show(settings: Settings, own: list[Room]) -> Markup:
    room, key = plans.stored(), managing.needs_key()
    name = room.code if room else settings.minutes
    plan = plans.plan_in(room) if room else BUILT_IN[name]
    stops, copy = plans.stops_of(name, plan), replace(plan, title=f"{plan.title[:50]} (copy)")
    starts = accumulate((stop.minutes for stop in plan.stops), initial=0)
    copying = "Make a copy" if room else "Make it my own"
    tools = [
        action("Present this plan", stops[0].present, f"plan {name}", "primary") if stops else None,
        action(copying, partial(_keep, [copy]), f"copy {name}", **key),
        action("Download", lambda: state.download("plan.toml", logic.write(plan)), f"save {name}"),
        h.span(upload(OPEN, logic.MOST_BYTES, _take, ".toml"), data_to=OPEN, **key),
    ]
    if room:
        tools.append(dialog("Rename the plan", "Rename the plan", partial(_renamer, room)))
        tools.append(managing.deleter(room, "plan", "This erases its stops, notes and questions."))
    return h.section["plan"](
        h.div["spread"](h.h2(h.bdi(plan.title), f" · {plan.minutes} min"), _chooser(name, own)),
        h.div["row-of tools"](tools),
        h.p["note"](prose(HOW)),
        h.ol(_stop(room, *each) for each in zip(stops, starts, strict=False)),
        _adders(room) if room else None,
    )


def _chooser(shown: str, own: list[Room]) -> Markup:
    def choose(name: str) -> None:
        state.set_mode("plan", "" if name in BUILT_IN else name)
        state.change_as_spelled({"minutes": name})

    own = sorted(own, key=lambda room: (room.created, room.code))
    names = {name: f"Built in: {name} minutes" for name in BUILT_IN}
    names |= {room.code: plans.plan_in(room).title for room in own}
    return pick("Plan", names, shown if shown in names else next(iter(names)), choose)


def _keep(new: Iterable[Plan]) -> None:
    with classroom.refusals():
        for plan in new:
            state.set_mode("plan", classroom.HALL.create(classroom.keys(), plan=plan).code)


def _take(file: Upload) -> None:
    with classroom.refusals():
        if file.refusal:
            raise Refusal(file.refusal)
        _keep(logic.read(file.data, plans.as_target).values())


def _renamer(room: Room) -> Markup:
    def take(sent: state.Sent) -> None:
        plans.edit(room, lambda plan: plan.named(sent["name"]))

    return forms.form("Save", take, Box("Name", "name", plans.plan_in(room).title), about=room.code)


def _stop(room: Room | None, planned: Planned, minute: int) -> Markup:
    stop, title = planned.stop, planned.stop.question or planned.title
    return h.li(
        h.span["note"](f"{minute} min"),
        action(h.bdi(title), planned.present, f"present {planned.id}", title="Present from here"),
        _editing(room, planned, title) if room else None,
        h.p(h.bdi(stop.notes)),
        id=f"stop-{state.fingerprint(stop.key)}",
    )


def _editing(room: Room, planned: Planned, title: str) -> Markup:
    def mover(arrow: str, way: str, by: int) -> Markup:
        move = partial(plans.edit, room, lambda plan: plan.moving(planned.stop.key, by))
        name = f"{way} {room.code} {planned.stop.key}"
        return action(arrow, move, name, "quiet", aria_label=f"Move {way}: {title}")

    heading = f"Edit the stop “{planned.stop.key}”"
    editor = partial(_editor, room, planned.stop)
    edit = dialog("Edit", heading, editor, "quiet", aria_label=f"Edit: {title}")
    return h.div["editing"](mover("↑", "up", -1), mover("↓", "down", 1), edit)


def _adders(room: Room) -> Markup:
    return h.div["row-of"](
        dialog("Add a page", "Add a page", partial(_editor, room, Stop(""))),
        dialog("Add a question", "Add a question", partial(_editor, room, Stop(""), asks=True)),
        h.span["note"]("Or set up any lab, and add it from its Share button."),
    )


def _editor(room: Room, stop: Stop, asks: bool = False) -> Markup:
    def take(sent: state.Sent) -> None:
        told: dict[str, Any] = forms.question_in(sent) if asks else {"title": sent["title"]}
        if not (asks or stop.key or sent["show"].strip()):
            raise Refusal("Choose a page, or paste its link.")
        minutes = int(sent["minutes"][:9]) if sent["minutes"].isdecimal() else -1
        told |= {"show": plans.as_target(sent["show"]), "notes": sent["notes"], "minutes": minutes}
        plans.edit(room, lambda plan: plan.having(replace(stop, **told)))

    def drop(_sent: state.Sent) -> None:
        plans.edit(room, lambda plan: plan.without(stop.key))

    asks, about = asks or bool(stop.question), f"{room.code} {stop.key}"
    link = partial(Box, name="show", value=stop.show, longest=LONGEST_LINK, more={"list": "pages"})
    if asks:
        right = Box("The right option, typed again (optional)", "right", stop.right, LONGEST_OPTION)
        boxes = [*forms.question(stop), right]
        boxes.append(link("Its lab, for those who get it wrong (optional)"))
    else:
        boxes = [link("Choose a page, or paste any link of the app")]
        boxes.append(Box("Title (optional)", "title", stop.title))
    boxes.append(Box("Notes, which only you see", "notes", stop.notes, LONGEST_NOTES, "lines"))
    boxes.append(Box("Minutes", "minutes", stop.minutes, type="number"))
    draft = f"{about} {asks} {room.version}"  # what is typed outlives a reload, until it is saved
    boxes = [replace(box, more={**box.more, "data_keeps": f"{draft} {box.name}"}) for box in boxes]
    saving = forms.form("Save the stop", take, *boxes, _pages(), about=about)
    return join(saving, bool(stop.key) and forms.form("Drop this stop", drop, about=about))


def _pages() -> Markup:
    steps = {task.target: task.title for task in tasks.catalog().values() if task.kind == "step"}
    steps |= {f"teach?step={step}": f"The room: {name}" for step, name in PROJECTED.items()}
    steps |= {entry.path: entry.question for entry in NATIVE}
    return h.datalist((h.option(steps[each], value=each) for each in steps), id="pages")
