"""The buttons and clicks that do more than name a setting: Play, browsing, and editing points."""

from collections import deque
from dataclasses import dataclass, field
from typing import Any

from labs.playground.points import (
    ERASE,
    ERASER_REACH,
    FEWEST_POINTS,
    MOST_EDITS,
    Edit,
    Source,
    edits_without,
    nearest,
    training_points,
)
from labs.playground.shapes import OUTLINES
from pages.parts.draw.markup import EMPTY, Attributes, Markup, h
from pages.parts.draw.picture import sets
from pages.parts.host import state
from pages.parts.lesson.controls import action, after, control
from pages.playground.layers import mark
from pages.playground.settings import GALLERY, LETTERS, MOST_TREES, Edits, Settings

PLAY_SECONDS = 0.35
MOST_UNDOS = 3 * MOST_EDITS


@dataclass
class Desk:
    """What a link does not hold."""

    played_to: int = 0  # the trees that Play last showed; any other number ends it
    paused: bool = False
    refusal: str = ""  # why the last click on a map did nothing
    refused_at: Settings | None = None  # it shows until these settings change


def desk() -> Desk:
    return state.kept_for_visit(Desk)


@dataclass
class History:
    """The ways back from each change to the learner's points, whatever made it.

    It lasts as long as the tab, so that Reset cannot lose them either.
    """

    seen: Source | None = None
    ways_back: deque[dict[str, Any]] = field(default_factory=lambda: deque(maxlen=MOST_UNDOS))

    def see(self, now: Source) -> None:
        before, self.seen = self.seen, now
        if before and before.edits != now.edits:
            moved = {name: old for name, old in vars(before).items() if old != getattr(now, name)}
            self.ways_back.append(moved | {"data": before.data})

    def undo(self) -> None:
        """A link brings edits without a history. They go one by one, the last first."""
        back = self.ways_back.pop() if self.ways_back else {"edits": state.current().edits[:-1]}
        state.change(**back)
        self.seen = state.current().source


def history() -> History:
    return state.kept(History)


def offer(text: str, possible: bool, does: Attributes, name: str | None = None) -> Markup:
    """A button. One that has run out of use keeps the focus, which `disabled` would drop."""
    return h.button(text, aria_label=name, **(does if possible else {"aria_disabled": "true"}))


def browse(by: int) -> Attributes:
    """By a distance and not to a tree, so that three quick clicks go three steps."""

    def take(sent: state.Sent) -> None:
        state.change(member=max(state.current().member + int(sent["by"]), 1))

    return sets(by=by) | state.on("browse", take)


def transport(now: Settings) -> Markup:
    """Adding trees."""
    if now.model == "tree":
        return EMPTY
    playing = _midway(now) and not desk().paused
    add = sets() | state.on("add a tree", lambda _sent: _grow_to(state.current().trees + 1))
    # One tree at a time until the gallery is full, then faster.
    more = now.trees + 1 + now.trees // GALLERY
    return h.div["transport"](
        action("Pause", pause, kind="primary")
        if playing
        else action("Play", _play, kind="primary"),
        offer("Add a tree", now.trees < MOST_TREES, add),
        control("trees"),
        playing and after(PLAY_SECONDS, lambda: _play_to(more), f"play on from {now.trees}"),
    )


def _midway(now: Settings) -> bool:
    return desk().played_to == now.trees < MOST_TREES


def _grow_to(trees: int) -> None:
    """The gallery follows the newest tree."""
    state.change(trees=min(trees, MOST_TREES), member=trees)


def _play_to(trees: int) -> None:
    _grow_to(trees)
    desk().played_to = trees


def _play() -> None:
    desk().paused = False
    if not _midway(state.current()):
        _play_to(1)


def pause() -> None:
    desk().paused = True


def tools(now: Settings) -> Markup:
    """The browser keeps which tool is in hand, so choosing one needs no new view."""
    adders = [
        h.button(
            mark(label),
            name not in OUTLINES and h.span(name),
            data_tool=label,
            aria_label=f"Add {name}",
        )
        for label, name in enumerate(now.source.shape.classes)
    ] or [h.button("a point", data_tool=0)]
    return h.div["tools"](
        "Click to add ",
        adders,
        " or ",
        h.button("remove", data_tool=ERASE),
        offer("Undo", bool(now.edits or history().ways_back), _undoing()),
        offer("Clear", bool(now.edits), sets(edits="")),
        role="group",
        aria_label="What a click on a map does",
    )


def editing(now: Settings) -> Attributes:
    """For a map on which a click adds or removes a point."""
    return state.on(f"edit {now.data}", _edit)


def notice(now: Settings) -> Markup:
    return h.p["notice"](desk().refused_at is now and desk().refusal, role="status")


def _undoing() -> Attributes:
    return sets() | state.on("undo", lambda _sent: history().undo())


def way_back(now: Settings) -> Markup:
    """Undo, on a step without the tools: the guess leads to one."""
    ways = history().ways_back
    if now.step == "grow" or now.edits or not (ways and ways[-1]["edits"]):
        return EMPTY
    return action("Undo: bring back my points", history().undo, kind="not-presented")


def _edit(sent: state.Sent) -> None:
    try:
        (edit,) = Edits("").parse(f"{LETTERS[int(sent['label'])]}{sent['x']}-{sent['y']}")
    except (KeyError, ValueError):
        return
    now = state.current()
    desk().refusal, desk().refused_at = _carry_out(now.source, edit), now


def _carry_out(source: Source, edit: Edit) -> str:
    """Why not, if it cannot be done."""
    edits, places = (*source.edits, edit), training_points(source).places
    if edit.label == ERASE:
        row = nearest(places, edit.x, edit.y, ERASER_REACH)
        if len(places) == FEWEST_POINTS:
            return f"The last {FEWEST_POINTS} points have to stay."
        if row is None:
            return "There is no point there to remove."
        edits = edits_without(source, row)
    if len(edits) > MOST_EDITS:
        return f"A link holds {MOST_EDITS} changes at most. Undo or clear to make room."
    state.change(edits=edits)
    return ""
