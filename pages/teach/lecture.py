"""The desk before and after a lecture: the class, the totals of its polls, and the plan."""

from dataclasses import replace
from functools import partial

from labs.classes import report
from labs.classes.room import Room
from labs.classes.stage import Poll
from pages.parts.classes import classroom, plans
from pages.parts.draw import ballot
from pages.parts.draw.markup import EMPTY, Markup, h, join
from pages.parts.draw.words import count
from pages.parts.host import state
from pages.parts.lesson.controls import action, dialog, fold, link
from pages.teach import managing, planning, students
from pages.teach.settings import Settings

WHY = (
    "Students scan one QR code. They need no account and give no name. On their phones they answer "
    "your questions, fill bags, and each grow a tree. Then the room votes as one random forest."
)


def show(settings: Settings) -> Markup:
    own = classroom.own("class", "plan")
    classes = [each for each in own if not each.plan]
    room = managing.opened("class", classes)
    panel = h.section["panel"](_running(room) if room else _offer(), managing.others(classes, room))
    parts = [_results(room)] if room else []
    if not room or room.leading_key(classroom.keys()):
        parts.append(planning.show(settings, [each for each in own if each.plan]))
    return h.div["desk"](panel, h.div["stack-of"](parts))


def _offer() -> Markup:
    alone = h.p["note"]("You can also present with no class.")
    return join(h.h2("Bring the room in"), h.p(WHY), managing.starter(), alone, managing.SAFETY)


def _running(room: Room) -> Markup:
    def seats() -> Markup:
        listed = (h.li(f"Student {s.number}", students.manager(room, s)) for s in room.present)
        return h.ul["seats"](listed) + students.removed(room)

    def more() -> Markup:
        another = dialog("Another class", "Start another class", managing.starter)
        return another + dialog("Rename", "Rename the class", partial(managing.renamer, room))

    panel = managing.panel(room, count(len(room.present), "student"), more)
    has_list = bool(room.seats) and room.leading_key(classroom.keys())
    return panel + h.div(has_list and fold("Students", seats))


def _results(room: Room) -> Markup:
    if not (polls := report.answered(room)):
        return EMPTY
    save = action("Download CSV", lambda: state.download("polls.csv", report.polls_csv(room)))
    return h.section["report"](
        h.div["spread"](h.h2(f"{count(len(polls), 'poll')} of this class"), save),
        fold("Totals", lambda: h.ol["polls"](_result(room, *each) for each in polls)),
    )


def _result(room: Room, poll: Poll, votes: tuple[int, ...]) -> Markup:
    commonest = report.commonest_wrong(poll, votes)
    wrong = join(*(("“", ballot.words(poll, text), "”") for text in commonest), between=" and ")
    lab = poll.lab and (" Its lab: ", link(poll.lab, plans.title_of(poll.lab)))
    return h.li["poll"](
        h.p["asked"](ballot.words(poll, poll.question)),
        ballot.results(replace(poll, phase="answer"), room),
        wrong and h.p["note"]("The commonest wrong answer: ", wrong, ".", lab),
    )
