"""What the room does together. Students appear here only as numbers."""

import math
from functools import lru_cache

import numpy as np

from labs.bootstrap import exact_share_seen
from labs.classes import bags, forest
from labs.classes.forest import TEST_ROWS, Member, RoomForest
from labs.classes.room import Room
from pages.parts.classes import classroom, forms, leading, plans
from pages.parts.classes.polls import Lectern
from pages.parts.draw import palette, room_forest
from pages.parts.draw.chips import ANSWERS
from pages.parts.draw.markup import Markup, h, join, picture, prose, variables
from pages.parts.draw.plot import Axis, Plot
from pages.parts.draw.trees import thumbnail
from pages.parts.draw.words import count
from pages.parts.host import state
from pages.parts.lesson.controls import button, control, link
from pages.parts.lesson.toolbar import presenting_tools
from pages.teach import managing
from pages.teach.settings import MOST_COMPUTED, PROJECTED, Settings

MORE_BAGS = 50
MOST_DRAWN, MOST_LABELLED = 120, 60  # trees
SEED_WITHOUT_A_CLASS = 0


def show(settings: Settings) -> Markup:
    managing.opened("class")
    desk = not state.presenting() and link("teach", "Back to your desk")
    steps = settings.step in PROJECTED and control("step", among=list(PROJECTED))
    tools = h.div["toolbar"](steps, h.div["lab-tools"](desk, presenting_tools()))
    lectern = Lectern({}, ()) if state.presenting() else None
    room, hosted = lectern.room if lectern else leading.lead(), plans.hosted()
    title, scene = SCENES[settings.step]
    body = (lectern and lectern.card()) or scene(room, settings)
    return join(
        h.h2["projected"](h.bdi(hosted.title) if hosted else title),
        tools,
        lectern.strip() if lectern else None,
        forms.notice(),
        h.div["room"](body),
    )


def _stop(_room: Room | None, _settings: Settings) -> Markup:
    """A page that has no present mode. script.js hands the clicker's keys out of its frame."""
    if not (hosted := plans.hosted()):
        return h.p("This browser does not have that stop. ", link("teach", "Choose a plan."))
    if hosted.stop.question:
        return h.p(h.bdi(hosted.stop.question))
    return h.iframe(src=f"./{hosted.stop.show}", title=hosted.title, id=f"framed-{hosted.id}")


def _invite(room: Room | None, _settings: Settings) -> Markup:
    if not room:
        words = "No class is running. Start one to let phones join, or go on without it."
        return h.p(words) + managing.starter()
    joined = h.b(len(room.present)), " joined", None if room.joining else ". Joining is closed."
    return classroom.invitation(room) + h.p["turnout"](joined, role="status")


def _seed(room: Room | None) -> int:
    return room.seed if room else SEED_WITHOUT_A_CLASS


def _bags(room: Room | None, settings: Settings) -> Markup:
    theirs = bags.histogram(bags.of_room(room) if room else [])
    ours = bags.histogram(bags.full_bags(_seed(room), bags.COMPUTER, settings.computed * bags.SIZE))
    more = button(
        f"Add {MORE_BAGS} computed bags",
        lambda now: {"computed": min(now.computed + MORE_BAGS, MOST_COMPUTED)},
    )
    marks = h.i["mark by-hand"](), "the room ", h.i["mark by-computer"](), "computed · line: exact"
    outcome = h.p["outcome"](_describe_bags(theirs, ours), role="status")
    return join(_histogram(theirs, ours), outcome, h.p["spread"](more, h.span["key"](marks)))


def _histogram(theirs: np.ndarray, ours: np.ndarray) -> Markup:
    sizes, total = np.arange(1, bags.SIZE + 1), max(1, theirs.sum() + ours.sum())
    low, high = theirs / total, (theirs + ours) / total
    top = max(0.5, math.ceil(4 * high.max()) / 4)
    plot = Plot(
        Axis("Different applicants in the bag", 0.5, bags.SIZE + 0.5, ticks=tuple(sizes)),
        Axis("Share of the bags", 0, 1.1 * top, ".0%", ticks=tuple(np.arange(0, top + 0.1, 0.25))),
    )

    def bar(seen: int) -> Markup:
        edges = {"x": plot.x.share(seen), "low": plot.y.share(low[seen])}
        style = variables(**edges, high=plot.y.share(high[seen]))
        return h.span["room-bar"](h.b(int(theirs[seen] + ours[seen]) or None), style=style)

    line = plot.path("line", zip(sizes, bags.EXACT[1:], strict=True))
    dots = plot.dots("large", sizes, bags.EXACT[1:])
    exact = h.span(line, dots, style=variables(hue=palette.INK))
    drawn = plot.frame(h.span(map(bar, sizes.tolist())), exact, kind="room-bags")
    return picture(drawn, alt="How many different applicants each bag holds, and the exact shares")


def _describe_bags(theirs: np.ndarray, ours: np.ndarray) -> Markup:
    both = theirs + ours
    if not both.any():
        return join(f"Draw {bags.SIZE} times on your phone. Each full bag appears here.")
    mean = np.average(np.arange(len(both)), weights=both) / bags.SIZE
    computed = f", {ours.sum():,} of them computed," if ours.any() else ""
    return prose(
        f"{count(both.sum(), 'bag')}{computed} saw **{mean:.1%}** of the applicants on average. "
        f"The exact value is {exact_share_seen(bags.SIZE):.1%}."
    )


def _forest(room: Room | None) -> RoomForest:
    return forest.forest_of(_seed(room), forest.planted(room) if room else ())


@lru_cache(maxsize=1024)
def _tile(member: Member, row: int | None, labelled: bool) -> Markup:
    path = () if row is None else member.tree.path(forest.draw_rows(member.seed)[1].X[row])
    says = row is not None and f"says {ANSWERS[member.answers[row]]}"
    return h.li[member.computed and "computed", says](
        thumbnail(member.tree, lambda leaf: ANSWERS[leaf.label], path),
        labelled and h.span("computed" if member.computed else member.number),
        id=f"tree-{member.number}",
    )


def _grove(grown: RoomForest, row: int | None = None) -> Markup:
    drawn = grown.members[:MOST_DRAWN]
    columns = math.ceil(math.sqrt(3.3 * len(drawn)))
    tiles = (_tile(each, row, len(drawn) <= MOST_LABELLED) for each in drawn)
    shape = variables(columns=columns, rows=math.ceil(len(drawn) / columns))
    return picture(h.ul["grove"](tiles, style=shape), alt=_who_grew(grown))


def _who_grew(grown: RoomForest) -> str:
    computed = sum(each.computed for each in grown.members)
    return (
        f"The room has grown {count(len(grown.members) - computed, 'tree')}."
        + f" We add {count(computed, 'computed tree')}." * bool(computed)
        + f" The first {MOST_DRAWN} are drawn." * (len(grown.members) > MOST_DRAWN)
    )


def _growing(room: Room | None, _settings: Settings) -> Markup:
    grown = _forest(room)
    words = (
        f"{_who_grew(grown)} Each has its own bag from the same {forest.TRAINING_ROWS} applicants, "
        f"and {forest.M} random features at each split."
    )
    return _grove(grown) + h.p["outcome"](words, role="status")


def _voting(room: Room | None, settings: Settings) -> Markup:
    grown, row = _forest(room), settings.newcomer - 1
    onward = button("Next newcomer", lambda now: {"newcomer": now.newcomer % TEST_ROWS + 1})
    newcomer = h.div["spread"](room_forest.newcomer(grown.seed, row), onward)
    return join(newcomer, h.div["voting"](_grove(grown, row)), room_forest.vote(grown, row))


def _judging(room: Room | None, _settings: Settings) -> Markup:
    grown = _forest(room)
    hollow = " Their dots are hollow." * any(each.computed for each in grown.members)
    note = h.p["note"](_who_grew(grown), hollow)
    return join(room_forest.errors(grown), room_forest.describe_errors(grown), note)


SCENES = {
    "invite": ("Join on your phone", _invite),
    "bags": ("How many applicants does a bag see?", _bags),
    "forest": ("Grow your tree", _growing),
    "vote": ("The room’s forest votes", _voting),
    "errors": ("Is the forest better than its trees?", _judging),
    "stop": ("A stop of your plan", _stop),
}
