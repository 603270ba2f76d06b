"""The desk before a lecture: the class, and the plan with its notes."""

from labs.classes.room import Room
from pages.parts.classes import classroom
from pages.parts.classes.plans import PLANS, Plan, Stop
from pages.parts.draw.markup import Markup, h, join, prose
from pages.parts.draw.words import count
from pages.parts.lesson.controls import action, control, fold
from pages.teach import managing
from pages.teach.settings import Settings

WHY = (
    "Students scan one QR code. They need no account and give no name. On their phones they answer "
    "your questions, fill bags, and each grow a tree. Then the room votes as one random forest."
)
HOW = (
    "A clicker, Page Down or → goes to the next stop. **Guess** and **Checks**, in the corner, put a "
    "question to the room. The clicker then shows the tally, and then the answer. Ask before you "
    "show: people learn little from an experiment unless they have predicted it."
)


def show(settings: Settings) -> Markup:
    room = managing.open_class(homework=False)
    return h.div["desk"](
        h.section["panel"](_running(room) if room else _offer(), managing.others(False, room)),
        _plan(PLANS[settings.minutes]),
    )


def _offer() -> Markup:
    return join(
        h.h2("Bring the room in"),
        h.p(WHY),
        h.p(managing.starter("Start a class")),
        h.p["note"]("You can also present with no class."),
        managing.SAFETY,
    )


def _running(room: Room) -> Markup:
    def students() -> Markup:
        return h.ul["seats"](
            h.li(who := f"Student {seat.number}", managing.remover(room, seat.number, who))
            for seat in room.present
        )

    return join(
        h.h2(f"Your class: {count(len(room.present), 'student')}"),
        classroom.invitation(room),
        managing.tools(room, "Another class"),
        h.div(bool(room.present) and fold("Students", students)),
        managing.SAFETY,
    )


def _plan(plan: Plan) -> Markup:
    def stop(each: Stop) -> Markup:
        return h.li(
            h.span["note"](f"{each.minute} min"),
            action(each.title, each.present, f"present {each.id}", title="Present from here"),
            h.p(prose(each.notes)),
        )

    return h.section["plan"](
        h.div["spread"](h.h2(plan.title), control("minutes")),
        h.p(action("Present this plan", plan.stops[0].present, f"plan {plan.minutes}", "primary")),
        h.p["note"](prose(HOW)),
        h.ol(map(stop, plan.stops)),
    )
