"""How do I teach this to a class?"""

from pages.parts.classes import classroom
from pages.parts.draw.markup import Markup, h, join
from pages.parts.host import state
from pages.parts.lesson.controls import control
from pages.teach import homework, lecture, projector
from pages.teach.settings import AT_THE_DESK, PROJECTED, Settings

__all__ = ["Settings", "show"]


def show(settings: Settings) -> Markup:
    """The desk holds notes, names and the recovery link, so it is never presented."""
    if state.presenting() and settings.step in AT_THE_DESK:
        state.change(step="invite")
    if state.current().step in PROJECTED:
        return projector.show(state.current())
    body = (lecture if settings.step == "lecture" else homework).show(settings)
    steps = h.div["toolbar"](control("step", among=list(AT_THE_DESK)))
    return join(steps, h.div(classroom.notice()), body)
