"""The buttons and clicks that do more than name a setting: Play, browsing, and editing points."""

from dataclasses import dataclass, field
from itertools import takewhile

from labs.playground import points
from labs.playground.points import ERASE, FEWEST_POINTS, MOST_EDITS, Edit, Source
from labs.playground.shapes import OUTLINES
from pages.parts.draw.markup import EMPTY, Attributes, Markup, h, sets
from pages.parts.host import state
from pages.parts.lesson.controls import action, after, control
from pages.playground.layers import mark
from pages.playground.settings import GALLERY, LETTERS, MOST_TREES, Edits, Settings

PLAY_SECONDS = 0.35
MOST_UNDOS = 3 * MOST_EDITS


@dataclass
class _Player:
    played_to: int = 0  # the trees that Play last showed; any other number ends it
    paused: bool = False


@dataclass
class _Refused:
    why: str = ""  # the last click on a map did nothing


def _player() -> _Player:
    return state.kept_for_visit(_Player)


@dataclass(frozen=True)
class _WayBack:
    settings: dict[str, str]  # the others that changed with the edits, as they were
    kept: int  # how many of the later edits were there before
    lost: tuple[Edit, ...]  # and what followed them


@dataclass
class History:
    """The ways back from each change to the learner's points, whatever made it.

    It lasts as long as the tab, so that Reset cannot lose them either.
    """

    seen: dict[str, str] = field(default_factory=dict)
    ways_back: list[_WayBack] = field(default_factory=list)

    def see(self, settings: Settings) -> None:
        before, self.seen = self.seen, _spelled(settings)
        if before and before["edits"] != self.seen["edits"]:
            edits = Settings().read(before).edits
            pairs = zip(edits, settings.edits, strict=False)
            kept = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
            moved = {name: old for name, old in before.items() if old != self.seen[name]}
            del moved["edits"]
            way = _WayBack(moved | {"data": before["data"]}, kept, edits[kept:])
            self.ways_back = [*self.ways_back, way][-MOST_UNDOS:]

    def undo(self) -> None:
        """A link brings edits without a history. They go one by one, the last first."""
        edits = state.current().edits
        way = self.ways_back.pop() if self.ways_back else _WayBack({}, -1, ())
        state.change_as_spelled(way.settings)
        state.change(edits=edits[: way.kept] + way.lost)
        self.seen = _spelled(state.current())


def _spelled(settings: Settings) -> dict[str, str]:
    query = settings.query()
    return {name: query.get(name, "") for name in vars(settings.source)}


def history() -> History:
    return state.kept(History)


def offer(text: str, possible: bool, does: Attributes, name: str | None = None) -> Markup:
    """A button. One that has run out of use keeps the focus, which `disabled` would drop."""
    return h.button(text, aria_label=name, **(does if possible else {"aria_disabled": "true"}))


def browse(by: int) -> Attributes:
    """By a distance and not to a tree, so that three quick clicks go three steps."""
    return sets(by=by) | state.on("browse", _browse, steady=True)


def _browse(sent: state.Sent) -> None:
    state.change(member=max(state.current().member + int(sent["by"]), 1))


def transport(now: Settings) -> Markup:
    """Adding trees."""
    if now.model == "tree":
        return EMPTY
    playing = _midway(now) and not _player().paused
    name, does = ("Pause", pause) if playing else ("Play", _play)
    add = sets() | state.on(
        "add a tree", lambda _sent: _grow_to(state.current().trees + 1), steady=True
    )
    # One tree at a time until the gallery is full, then faster.
    more = now.trees + 1 + now.trees // GALLERY
    return h.div["transport"](
        action(name, does, kind="primary"),
        offer("Add a tree", now.trees < MOST_TREES, add),
        control("trees"),
        playing and after(PLAY_SECONDS, lambda: _play_to(more), f"play on from {now.trees}"),
    )


def _midway(now: Settings) -> bool:
    return _player().played_to == now.trees < MOST_TREES


def _grow_to(trees: int) -> None:
    """The gallery follows the newest tree."""
    state.change(trees=min(trees, MOST_TREES), member=trees)


def _play_to(trees: int) -> None:
    _grow_to(trees)
    _player().played_to = trees


def _play() -> None:
    _player().paused = False
    if not _midway(state.current()):
        _play_to(1)


def pause() -> None:
    _player().paused = True


def tools(now: Settings) -> Markup:
    """The browser keeps which tool is in hand, so choosing one needs no new view."""
    adders = []
    for label, name in enumerate(now.source.shape.classes):
        spelled = name not in OUTLINES and h.span(name)
        adders.append(h.button(mark(label), spelled, data_tool=label, aria_label=f"Add {name}"))
    undo = sets() | state.on("undo", lambda _sent: history().undo())
    return h.div["tools"](
        "Click to add ",
        adders or h.button("a point", data_tool=0),
        " or ",
        h.button("remove", data_tool=ERASE),
        offer("Undo", bool(now.edits or history().ways_back), undo),
        offer("Clear", bool(now.edits), sets(edits="")),
        role="group",
        aria_label="What a click on a map does",
    )


def notice() -> Markup:
    return h.p["notice"](state.kept_until_input(_Refused).why, role="status")


def way_back(now: Settings) -> Markup:
    """Undo, on a step without the tools: the guess leads to one."""
    ways = history().ways_back
    if now.step == "grow" or now.edits or not (ways and ways[-1].lost):
        return EMPTY
    return action("Undo: bring back my points", history().undo, kind="not-presented")


def edit_points(sent: state.Sent) -> None:
    """A click on a map adds or removes a point."""
    try:
        (edit,) = Edits("").parse(f"{LETTERS[int(sent['label'])]}{sent['x']}-{sent['y']}")
    except (KeyError, ValueError):
        return
    state.kept_until_input(_Refused).why = _carry_out(state.current().source, edit)
    history().see(state.current())


def _carry_out(source: Source, edit: Edit) -> str:
    """Why not, if it cannot be done."""
    edits, places = (*source.edits, edit), points.training_points(source).places
    if edit.label == ERASE:
        row = points.nearest(places, edit.x, edit.y, points.ERASER_REACH)
        if len(places) == FEWEST_POINTS:
            return f"The last {FEWEST_POINTS} points have to stay."
        if row is None:
            return "There is no point there to remove."
        edits = points.edits_without(source, row)
    if len(edits) > MOST_EDITS:
        return f"A link holds {MOST_EDITS} changes at most. Undo or clear to make room."
    state.change(edits=edits)
    return ""
