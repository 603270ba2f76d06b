"""A phone in a live class: it follows the projector."""

from functools import lru_cache, partial

from labs.classes import bags, forest
from labs.classes import room as rules
from labs.classes.room import Poll, Room, Seat
from pages.join import bag, tree
from pages.parts.classes import classroom
from pages.parts.draw import ballot
from pages.parts.draw.markup import Markup, h, join, prose
from pages.parts.draw.picture import sets
from pages.parts.host import state
from pages.parts.lesson import glossary
from pages.parts.lesson.controls import action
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
    classroom.watch(room, partial(_interest, seat.key_hash), 0)
    if room.stage.poll:
        return _poll(room, seat, room.stage.poll)
    if room.stage.place in ACTIVITIES:
        return ACTIVITIES[room.stage.place](room, seat)
    return _following(room)


def _interest(key_hash: str, room: Room) -> object:
    """Neither a neighbour's work nor the lecturer's sliders change what this phone shows."""
    stage, seat = room.stage, room.seats.get(key_hash)
    settled = stage.place in (forest.VOTING, forest.JUDGING)
    results = settled and (stage.address, sum(each.removed for each in room.seats.values()))
    return stage.place, stage.poll, results, seat and seat.removed


def _poll(room: Room, seat: Seat, poll: Poll) -> Markup:
    own = seat.vote(poll.number)
    if poll.phase == "open":
        return _ballot(room, poll, own)
    said = "You did not answer this one. " if own is None else ""
    if poll.why and own is not None:
        said = "Right. " if poll.options[own] in poll.right else "Not this time. "
    return h.div["poll"](
        ballot.question(poll),
        ballot.results(poll, room, own),
        h.p["verdict"](h.b(said)),
        poll.phase == "answer" and ballot.explanation(poll),
    )


def _ballot(room: Room, poll: Poll, own: int | None) -> Markup:
    def take(sent: state.Sent) -> None:
        classroom.change(room, rules.vote, poll.number, int(sent["option"]))

    options = (
        h.button(prose(text), aria_pressed=at == own, **sets(option=at))
        for at, text in enumerate(poll.options)
    )
    standing = "Tap your answer." if own is None else "Your answer is in. You can still change it."
    return h.div["poll"](
        ballot.question(poll),
        h.div["options"](options, **state.on(f"vote {room.code} {poll.number}", take)),
        h.p["note"](standing, " The room sees only the totals.", role="status"),
    )


def _following(room: Room) -> Markup:
    def explore() -> None:
        state.go((classroom.room() or room).stage.address)

    if not room.stage.place or room.stage.place.startswith("teach/"):
        return WAITING
    place = Place.at(room.stage.address)
    return join(
        h.p["note"](f"On the projector: {place.entry.name}"),
        _explained(Place(place.entry, (("step", place.step),))),
        h.p(action("Try it yourself", explore, kind="primary")),
    )


@lru_cache(maxsize=128)
def _explained(place: Place) -> Markup:
    step = place.entry.module().lesson.steps[place.step]
    text = glossary.tappable(join(h.p(prose(each)) for each in step.explanation.split("\n\n")))
    return join(h.h2(step.title), h.div["text"](text), glossary.cards(glossary.terms_in(text)))
