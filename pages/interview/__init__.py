"""Can I explain it aloud?"""

from pages.interview import derive, drills, mock, pitch, questions, record, storage, today
from pages.interview.desk import Settings
from pages.parts.draw.markup import Markup, h, join, picture
from pages.parts.host import progress
from pages.parts.lesson.controls import control

__all__ = ["Settings", "show"]

STEPS = {
    "today": today.show,
    "pitch": pitch.show,
    "questions": questions.show,
    "derive": derive.show,
    "drills": drills.show,
    "mock": mock.show,
    "progress": record.show,
}


def show(settings: Settings) -> Markup:
    book = progress.read_back()
    offer = settings.step != "progress" and storage.offer(book)
    step = h.div["desk"](STEPS[settings.step](settings), offer, id=f"step-{settings.step}")
    return join(control("step"), h.div(storage.warning(book)), picture(step, script=True))
