"""The settings, and what each step shows and says for them."""

from dataclasses import dataclass
from typing import Any

from labs import bootstrap
from labs.applicants import ROWS
from labs.bootstrap import LIMIT, Bag, ManyBags, exact_share_seen
from pages.bootstrap import drawing
from pages.parts.draw.chips import numbered
from pages.parts.draw.formula import equation, fraction, symbol
from pages.parts.draw.markup import Markup, h, picture, prose
from pages.parts.draw.words import count
from pages.parts.lesson.controls import button, control
from pages.parts.lesson.settings import BaseSettings, choice, number, seed, stops
from pages.parts.lesson.steps import Scene

SIZE = len(ROWS)
LAST_BAG = 999
EARLIER_SHOWN = 3
ROW_COUNTS = (1, 2, 3, 4, 5, 8, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)
EXACT = h.p["note"](
    "The formula gives the exact average over all possible bags. The bags in the picture are "
    "random, so their average can differ from it."
)


@dataclass(frozen=True)
class Settings(BaseSettings):
    step: str = choice("Step", {"one": "One bag", "many": "Many bags"}, "one")
    bag: int = number("Bag", 1, LAST_BAG, 1)
    drawn: int = number("Draws so far", 1, SIZE, SIZE)
    rows: int = stops("Rows, N", ROW_COUNTS, SIZE)
    bags: int = stops("Bags", (1, 10, 100, 1000), 1000)
    seed: int = seed()


def draw_until(now: Settings, drawn: int) -> dict[str, Any]:
    """Go on with this bag, or begin the next one if it is full."""
    return {"bag": now.bag % LAST_BAG + 1 if now.drawn == SIZE else now.bag, "drawn": drawn}


def one_bag(settings: Settings) -> Scene:
    bag = bootstrap.one_bag(settings.bag - 1, settings.seed, settings.drawn)
    numbers = range(settings.bag - 1, 0, -1)[:EARLIER_SHOWN]
    earlier = {each: bootstrap.one_bag(each - 1, settings.seed) for each in numbers}
    alt = f"Bag {settings.bag} holds {numbered(bag.draws)}."
    stage = picture(drawing.one_bag(settings.bag, bag, earlier), alt=alt)
    controls = [
        button("Draw one", lambda now: draw_until(now, now.drawn % SIZE + 1)),
        button("Fill a bag", lambda now: draw_until(now, SIZE)),
    ]
    return Scene(stage, prose(describe_bag(bag)), controls=controls)


def describe_bag(bag: Bag) -> str:
    if not bag.full:
        again = ", who was already in the bag" if bag.draws[-1] in bag.draws[:-1] else ""
        return (
            f"Draw {len(bag.draws)} of {SIZE} picked #{bag.draws[-1] + 1}{again}. A copy goes into "
            "the bag and the applicant goes back, so anyone can come up next."
        )
    if not bag.left_out:
        return (
            "This bag holds every applicant exactly once, which is very rare. Nobody is left out."
        )
    return (
        f"The {SIZE} draws picked **{bag.seen} of the {SIZE}** applicants. Repeats took the place of "
        f"{numbered(bag.left_out)}. For a tree grown on this bag, they are **out-of-bag**."
    )


def many_bags(settings: Settings) -> Scene:
    found = bootstrap.many_bags(settings.rows, settings.bags, settings.seed)
    rows, sentence = settings.rows, prose(describe_bags(found, settings))
    stage = h.div["plots"](drawing.histogram(found, rows), drawing.curve(found, rows))
    return Scene(stage, sentence, formula(rows), [control("rows"), control("bags")], EXACT)


def describe_bags(found: ManyBags, settings: Settings) -> str:
    return (
        f"{count(settings.bags, 'bag')} drawn from {count(settings.rows, 'row')} held "
        f"**{found.mean:.1%}** of the rows{' on average' * (settings.bags > 1)}. "
        f"For a very large table, the average is {LIMIT:.1%}."
    )


def formula(rows: int) -> Markup:
    size = symbol(h.i("N"), "The number of rows, which is also the number of draws.")
    one_draw = symbol(fraction(1, h.i("N")), "The chance that one draw picks a given row.")
    seen = symbol("share in the bag", "One minus the chance that all N draws miss a given row.")
    euler = symbol(h.i("e"), "Euler’s number, about 2.718. (1 − 1/N) to the power N nears 1/e.")
    percent = 100 * float(exact_share_seen(rows))
    return equation(
        seen,
        ("1 − (1 − ", one_draw, ")", h.sup(size)),
        ("1 − (1 − ", fraction(1, f"{rows:,}"), ")", h.sup(f"{rows:,}")),
        h.b(f"{percent:.3g}%"),  # 65.6%, but a plain 75%
    ) + equation(("for very many rows: 1 − ", fraction(1, euler)), f"{LIMIT:.1%}")
