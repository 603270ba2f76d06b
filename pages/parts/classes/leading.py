"""A presented view takes its live class along."""

from dataclasses import dataclass
from functools import partial

from labs.classes import room as rules
from labs.classes.room import Room
from labs.classes.stage import Stage
from pages.parts.classes import classroom, plans
from pages.parts.draw.markup import EMPTY, Markup, h
from pages.parts.host import state
from pages.parts.lesson import course
from pages.parts.lesson.controls import action, dialog


def spot() -> tuple[str, str]:
    """What this tab shows, as a `Stage` has it: the place, and the address that phones may open."""
    if hosted := plans.hosted():
        return f"teach/stop {hosted.id}", "" if hosted.stop.question else hosted.stop.show
    return course.here().id, course.here().with_settings(state.current()).target


def lead() -> Room | None:
    """Only an input that moves this tab moves the class. So an old tab that wakes changes nothing."""
    led = classroom.room()
    if not led or led.tasks or not led.leading_key(classroom.keys()):
        return None
    if state.tab().moved and (led.stage.place, led.stage.address) != spot():
        led = _bring_here(led)
    classroom.watch(led)
    return led


def _bring_here(led: Room) -> Room:
    here = spot()
    return classroom.change(led, rules.direct, lambda stage: stage.moved(*here))


@dataclass
class _Showing:
    code: str = ""
    poll: int = 0


def note_showing(led: Room) -> None:
    shown = state.kept(_Showing)
    shown.code, shown.poll = led.code, led.stage.showing


def put_away() -> None:
    """However a tab stops presenting, the question that it showed leaves the phones."""
    shown = state.kept(_Showing)
    if shown.code and state.tab().moved and not state.presenting():
        with classroom.refusals():
            code, shown.code = shown.code, ""
            if (led := classroom.HALL.find(code, classroom.keys())).stage.showing == shown.poll:
                classroom.change(led, rules.direct, Stage.show)


def badge(led: Room | None) -> Markup:
    """The code stays on the projector for those who come late, and opens as a QR code."""
    if not led:
        return EMPTY
    invitation = partial(classroom.invitation, led)
    code = dialog(h.b(led.code), "Join the class", invitation, "quiet", title="Show the QR code")
    if led.stage.place == spot()[0]:
        return code
    return action("Bring the class here", partial(_bring_here, led), kind="primary") + code
