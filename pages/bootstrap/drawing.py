"""One bag filling up, and the plots of many."""

import numpy as np

from labs.applicants import ROWS
from labs.bootstrap import LIMIT, Bag, ManyBags, exact_share_seen
from pages.parts.draw.chips import KEY, chip, chips
from pages.parts.draw.markup import Markup, h, picture
from pages.parts.draw.plot import Axis, Plot, canvas
from pages.parts.draw.table import spoken_table

SEEN = Axis("rows that are in the bag", 0, 1.02, ".0%", ticks=(0, 0.5, 1))
OF_BAGS = Axis("how many of the bags", 0, 1, ".0%", ticks=(0, 0.5, 1))
SIZE = Axis("rows, N", 1, 10_000, log=True, ticks=(1, 10, 100, 1000, 10_000))
MEAN = Axis("rows in the bag, on average", 0, 1, ".0%", ticks=(0, 0.5, 1))
CURVE_ROWS = np.geomspace(SIZE.low, SIZE.high, 60)
HEIGHT = 21
SECONDS_APART = 0.09  # between the chips of a bag that fills at once


def _applicant(row: int, bag: Bag) -> Markup:
    times = bag.draws.count(row)
    look = "" if times else "unseen" if bag.full else "faded"
    note = f"×{times}" if times else "out" if bag.full else "\N{NO-BREAK SPACE}"
    latest = not bag.full and bag.draws[-1] == row
    return h.span[latest and "latest"](
        chip(row, look=look, data_spot=f"row-{row}"), h.span["times", look](note)
    )


def _earlier(number: int, bag: Bag) -> Markup:
    out = h.span["wide-only"](h.span["spoken"]("out-of-bag: "), chips(bag.left_out, "unseen"))
    share = h.span(f"{bag.seen / len(ROWS):.1%}")
    return h.li(h.span["note"](f"Bag {number}"), chips(sorted(bag.draws)), out, share)


def _copy(number: int, turn: int, row: int, full: bool) -> Markup:
    """It travels from its applicant into the bag."""
    way = {"data_moves": f"draw-{number}-{turn}-{row}", "data_from": f"row-{row}"}
    return h.span(chip(row, **way, data_wait=f"{SECONDS_APART * turn * full:.2f}"))


def one_bag(number: int, bag: Bag, earlier: dict[int, Bag]) -> Markup:
    drawn = (_copy(number, turn, row, bag.full) for turn, row in enumerate(bag.draws))
    free = [h.span["free"]()] * (len(ROWS) - len(bag.draws))
    share = f"{'' if bag.full else ' so far'}: {bag.seen / len(ROWS):.1%}"
    got_in = h.span(h.b(f"{bag.seen} of {len(ROWS)}"), " applicants got in", share)
    return h.div["bootstrap"](
        h.p["spread"](h.span["caption"]("The table"), KEY),
        h.div["eight"](_applicant(row, bag) for row in ROWS),
        h.p["spread"](h.span["caption"](f"Bag {number}, in the order drawn"), got_in),
        h.div["eight bag"](drawn, free),
        h.ul["earlier"](_earlier(*each) for each in earlier.items()),
    )


def histogram(found: ManyBags, rows: int) -> Markup:
    plot, half = Plot(SEEN, OF_BAGS), min(0.02, max(0.005, 0.4 / rows))
    corners = np.array([-half, -half, half, half])
    bars = (
        h.path["bar"](d=plot.steps(percent / 100 + corners, [0, share, share, 0]))
        for percent, share in found.histogram.items()
    )
    drawn = plot.frame(
        canvas(bars),
        plot.path("line dashed limit", [(LIMIT, 0), (LIMIT, 1)]),
        plot.mark("label before", LIMIT, 0.96, f"large table: {LIMIT:.1%}"),
        height=HEIGHT,
    )
    alt = f"The bags held between {found.lowest:.1%} and {found.highest:.1%} of the rows."
    bins = ((f"{percent}%", f"{share:.1%}") for percent, share in found.histogram.items())
    return picture(drawn + spoken_table("The bars", [SEEN.title, OF_BAGS.title], bins), alt=alt)


def curve(found: ManyBags, rows: int) -> Markup:
    plot, exact = Plot(SIZE, MEAN), exact_share_seen(CURVE_ROWS)
    drawn = plot.frame(
        plot.area("inside", CURVE_ROWS, 0, exact),
        plot.area("outside", CURVE_ROWS, exact, 1),
        plot.path("line", zip(CURVE_ROWS, exact, strict=True)),
        plot.mark("before inside", SIZE.high, LIMIT / 2, f"in the bag → {LIMIT:.1%}"),
        plot.mark("before outside", SIZE.high, (1 + LIMIT) / 2, f"out-of-bag → {1 - LIMIT:.1%}"),
        plot.mark("drawn dot", rows, found.mean),
        plot.mark("drawn reading", rows, found.mean, f"{found.mean:.1%}"),
        height=HEIGHT,
        right=1.6,
    )
    alt = f"The exact share falls toward {LIMIT:.1%}. These bags averaged {found.mean:.1%}."
    sizes = ((each, f"{exact_share_seen(each):.1%}") for each in (1, 2, 10, 100, 10_000))
    return picture(drawn + spoken_table("The curve", [SIZE.title, MEAN.title], sizes), alt=alt)
