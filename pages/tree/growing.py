"""The two steps in which the learner makes splits."""

from functools import partial

from labs.applicants import FEATURES
from labs.hand_tree import HandTree, Split
from labs.overfitting import COLUMNS, TEST_ROWS
from pages.parts.draw import hand_tree, tree_editor
from pages.parts.draw.chips import OUTCOMES
from pages.parts.draw.markup import Markup, h, join, picture, prose
from pages.parts.draw.trees import asks
from pages.parts.draw.words import count, listed
from pages.parts.host import state
from pages.parts.lesson.controls import action, button
from pages.parts.lesson.steps import Scene
from pages.tree.settings import Settings

BY_HAND = {"finished": False, "example": False, "newcomer": 0}


def draft_of(settings: Settings) -> Split | None:
    """The split being placed: the learner's, or one in the leaf with the most wrong predictions."""
    tree = settings.tree
    if settings.draft and (draft := tree.fitted(settings.draft[0])):
        return draft
    worst = max(tree.open_leaves, key=lambda leaf: len(leaf.wrong), default=None)
    return tree_editor.first_draft(tree, worst, COLUMNS) if worst else None


def _make_split() -> None:
    now = state.current()
    if draft := draft_of(now):
        state.change(splits=(*now.own.splits, draft), draft=(), newcomer=0)


def _undo() -> None:
    """Take back the computer's splits if there are any, and otherwise the learner's last."""
    now = state.current()
    made = now.own.splits
    last = {"splits": made[:-1], "draft": made[-1:]} if now.tree.splits == made else {}
    state.change(**BY_HAND, **last)


def _split_and_undo(tree: HandTree, placing: bool) -> list[Markup]:
    name = f"split {len(tree.splits)}"  # so that one draft is never made twice
    more = {"aria_disabled": not placing, **tree_editor.MAKES_SPLIT}
    split = action("Split here", _make_split, name, "primary", **more)
    return [split, action("Undo", _undo, aria_disabled=not tree.splits)]


def _new_tree() -> Markup:
    return action("Start a new tree", lambda: state.change(splits=(), draft=(), **BY_HAND))


def _still(settings: Settings, *over: Markup, path: list[int] | None = None) -> Markup:
    tree, number = settings.tree, settings.newcomer if path else 0
    points = hand_tree.points(tree, COLUMNS, tree.wrong)
    both = hand_tree.map_and_diagram(
        hand_tree.tree_map(tree, COLUMNS, points, over),
        hand_tree.tree_diagram(tree, path=path or (), newcomer=number),
        hand_tree.rows_told(tree, COLUMNS),
    )
    alt = f"A map and a diagram of {settings.whose} tree, with {count(len(tree.splits), 'split')}"
    return picture(both, alt=alt, script=True)


def _standing(settings: Settings) -> Markup:
    tree = settings.tree
    name = f"{settings.whose} tree" if tree.splits else "the tree"
    size = f"With {count(len(tree.leaves), 'leaf', 'leaves')} and depth {tree.depth}, {name}"
    words = f"{size} gets **{len(tree.wrong)} of {len(tree.y)}** wrong."
    if not tree.wrong:
        words = f"**Every leaf is pure.** {size} predicts all {len(tree.y)} correctly."
    return prose(settings.misfit + words)


def cut(settings: Settings) -> Scene:
    tree = settings.tree
    if not tree.splits and (draft := draft_of(settings)):
        stage = tree_editor.editor(tree, draft, COLUMNS)
        sentence = join(settings.misfit, tree_editor.draft_sentence(tree, draft))
        return Scene(stage, sentence, controls=_split_and_undo(tree, placing=True))
    sentence = prose(
        f"{settings.misfit}{settings.whose.capitalize()} tree has {count(len(tree.splits), 'split')} and "
        f"{count(len(tree.leaves), 'leaf', 'leaves')}. It gets **{len(tree.wrong)} of "
        f"{len(tree.y)}** wrong. Press Next to go on, or Undo to try another split."
    )
    controls = [*_split_and_undo(tree, placing=False), _new_tree()]
    return Scene(_still(settings), sentence, controls=controls)


def _next_newcomer(now: Settings) -> dict[str, int]:
    return {"newcomer": now.newcomer % TEST_ROWS + 1}


def _example(settings: Settings) -> Scene:
    """A finished tree with a newcomer in it, for a learner who has made no split."""
    shown = settings.changed(finished=True, **_next_newcomer(settings))
    stage, journey = _newcomer(shown)
    own = button("Grow your own", lambda _now: BY_HAND, "primary")
    controls = [own, button("Send a newcomer", _next_newcomer)]
    return Scene(stage, join(_standing(shown), " ", journey), controls=controls)


def grow(settings: Settings) -> Scene:
    if settings.example and not settings.splits:
        return _example(settings)
    tree, draft = settings.tree, draft_of(settings)
    controls = _split_and_undo(tree, placing=bool(draft))
    finish = partial(state.change, finished=True, draft=())
    controls.append(action("Finish it for me", finish) if draft else _new_tree())
    controls.append(button("Send a newcomer", _next_newcomer))
    if settings.newcomer:
        if draft:
            controls[0] = button("Go on splitting", lambda _now: {"newcomer": 0}, "primary")
        return Scene(*_newcomer(settings), controls=controls)
    if not draft:
        return Scene(_still(settings), _standing(settings), controls=controls)
    sentence = join(_standing(settings), " ", tree_editor.draft_sentence(tree, draft))
    return Scene(tree_editor.editor(tree, draft, COLUMNS), sentence, controls=controls)


def _newcomer(settings: Settings) -> tuple[Markup, Markup]:
    tree, x = settings.tree, settings.test.X[settings.newcomer - 1]
    path = tree.path(x)
    *asked, leaf = map(tree.node, path)
    facts = listed(f"{FEATURES[each].short} {FEATURES[each].show(x[each])}" for each in COLUMNS)
    replies = (f"{asks(node)} {'Yes' if node.left in path else 'No'}. " for node in asked)
    way = "".join(reply[0].upper() + reply[1:] for reply in replies)
    told = f"The newcomer {hand_tree.NEWCOMER} has {facts}. {way}The leaf predicts "
    star = hand_tree.plot_of(COLUMNS).mark("newcomer", x[0], x[1], hand_tree.NEWCOMER)
    return _still(settings, star, path=path), join(told, h.b(OUTCOMES[leaf.label]), ".")
