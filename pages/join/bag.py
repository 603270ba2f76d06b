"""A student fills bags for the room's histogram."""

from functools import partial

from labs.applicants import ROWS
from labs.bootstrap import Bag
from labs.classes import bags
from labs.classes.bags import MOST_BAGS, SIZE
from labs.classes.room import Room, Seat
from pages.parts.classes import classroom
from pages.parts.draw.chips import chip, numbered
from pages.parts.draw.markup import Markup, h, join, prose
from pages.parts.lesson.controls import action

HOW = f"Each draw picks one of the {SIZE} applicants at random, and puts a copy in your bag."


def show(room: Room, seat: Seat) -> Markup:
    draws = seat.work.get("draws", 0)
    number = max(draws - 1, 0) // SIZE
    bag = Bag(bags.bag(room.seed, seat.number, number).draws[: draws - number * SIZE])

    def draw(label: str, until: int, kind: str = "") -> Markup:
        act = partial(classroom.change, room, bags.draw_until, until)
        return action(label, act, f"draw until {until}", kind)

    if draws == SIZE * MOST_BAGS:
        buttons = h.span["note"](f"You have filled {MOST_BAGS} bags, which is the limit.")
    elif bag.full:
        buttons = draw("Fill another bag", draws + SIZE)
    else:
        buttons = draw("Draw one", draws + 1, "primary") + draw("Fill the bag", (number + 1) * SIZE)
    left_out = bag.left_out if bag.full else []
    drawn = (h.span(chip(row), id=f"draw-{number}-{turn}") for turn, row in enumerate(bag.draws))
    return join(
        h.h2("Fill your bag"),
        h.p(HOW),
        h.div["eight"](chip(row, look="unseen" * (row in left_out)) for row in ROWS),
        h.div["eight bag"](drawn, [h.span["free"]()] * (SIZE - len(bag.draws))),
        h.p["buttons"](buttons),
        h.p["outcome"](_describe(bag), role="status"),
    )


def _describe(bag: Bag) -> Markup:
    if not bag.full:
        return join(f"{len(bag.draws)} of {SIZE} draws made.")
    missed = f"It left out {numbered(bag.left_out)}." if bag.left_out else "That is very rare."
    saw = f"Your bag saw **{bag.seen} of the {SIZE}** applicants."
    return prose(f"{saw} {missed} It is on the projector.")
