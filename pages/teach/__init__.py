"""How do I teach this to a class?"""

from pages.parts.classes import forms
from pages.parts.draw.markup import Markup, h, join
from pages.parts.host import state
from pages.parts.lesson.controls import control
from pages.teach import homework, lecture, projector, worksheet
from pages.teach.settings import AT_THE_DESK, Settings

__all__ = ["Settings", "show"]

DESKS = {"lecture": lecture.show, "homework": homework.show, "worksheet": worksheet.show}


def show(settings: Settings) -> Markup:
    """The desk holds notes, names and the recovery link, so it is never presented."""
    if state.presenting() and settings.step in DESKS:
        state.change(step="invite")
    if state.current().step not in DESKS:
        return projector.show(state.current())
    body = DESKS[settings.step](settings)
    return join(h.div["toolbar"](control("step", among=list(AT_THE_DESK))), forms.notice(), body)
