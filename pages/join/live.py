"""A phone in a live class: it follows the projector."""

from functools import lru_cache

from labs.classes import bags, forest
from labs.classes import room as rules
from labs.classes.room import Room, Seat
from labs.classes.stage import Poll
from pages.join import bag, mirror, tree
from pages.parts.classes import classroom, plans
from pages.parts.draw import ballot
from pages.parts.draw.markup import Markup, h, join, prose, sets
from pages.parts.host import state
from pages.parts.lesson import glossary
from pages.parts.lesson.controls import link
from pages.parts.lesson.course import Place

WAITING = h.h2("You are in") + h.p(
    "Keep this page open. It follows the lecture, and questions appear here by themselves."
)
ACTIVITIES = {
    bags.PLACE: bag.show,
    forest.GROWING: tree.growing,
    forest.VOTING: tree.voting,
    forest.JUDGING: tree.judging,
}


def show(room: Room, seat: Seat) -> Markup:
    classroom.watch(room, _interest, 0)
    if room.stage.poll:
        return _poll(room, seat, room.stage.poll)
    if room.stage.place in ACTIVITIES:
        return ACTIVITIES[room.stage.place](room, seat)
    return _following(room)


def _interest(room: Room) -> object:
    """Neither a neighbour's work, nor the projector's settings while a phone does its own."""
    stage = room.stage
    address = "" if stage.place in (bags.PLACE, forest.GROWING) else stage.address
    return stage.place, stage.poll or address, room.removed


def _poll(room: Room, seat: Seat, poll: Poll) -> Markup:
    own = seat.vote(poll.number)
    if poll.phase == "open":
        return _ballot(room, poll, own)
    said = "You did not answer this one. " if own is None and room.stage.takes_votes(poll) else ""
    if poll.phase == "answer" and (poll.why or poll.is_own) and own is not None:
        said = "Right. " if poll.options[own] in poll.right else "Not this time. "
    return h.div["poll"](
        ballot.question(poll, room),
        ballot.results(poll, room, own),
        h.p["verdict"](h.b(said)),
        poll.phase == "answer" and ballot.explanation(poll),
    )


def _ballot(room: Room, poll: Poll, own: int | None) -> Markup:
    def take(sent: state.Sent) -> None:
        classroom.change(room, rules.vote, poll.number, int(sent["option"]))

    options = (
        h.button(ballot.words(poll, text), aria_pressed=at == own, **sets(option=at))
        for at, text in enumerate(poll.options)
    )
    standing = "Tap your answer." if own is None else "Your answer is in. You can still change it."
    return h.div["poll"](
        ballot.question(poll, room),
        h.div["options"](options, **state.on(f"vote {room.code} {poll.number}", take)),
        h.p["note"](standing, " The room sees only the totals.", role="status"),
    )


def _following(room: Room) -> Markup:
    address = room.stage.address
    entry = plans.entry_of(address)
    if entry.section == "Teach" or not (address or room.stage.place == "start"):
        return WAITING
    said = h.p["note"](f"On the projector: {entry.name}")
    onward = h.p(link(address, "Try it yourself", "button primary"))
    if not entry.is_lesson:
        return join(said, h.h2(entry.question), onward)
    step = getattr(Place.at(address).opening(), "step", "")
    title, text = _explained(Place(entry, (("step", step),)))
    return join(said, title, mirror.picture(room.code, address), onward, text)


@lru_cache(maxsize=128)
def _explained(place: Place) -> tuple[Markup, Markup]:
    step = place.entry.module().lesson.steps[place.step]
    text = glossary.tappable(join(h.p(prose(each)) for each in step.explanation.split("\n\n")))
    return h.h2(step.title), h.div["text"](text) + glossary.cards(glossary.terms_in(text))
