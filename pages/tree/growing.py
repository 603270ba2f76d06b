"""The two steps in which the learner makes splits."""

from labs.applicants import FEATURES
from labs.hand_tree import HandTree, Split
from labs.overfitting import COLUMNS, TEST_ROWS
from pages.parts.draw import hand_tree, tree_editor
from pages.parts.draw.chips import OUTCOMES
from pages.parts.draw.markup import Markup, h, join, prose
from pages.parts.draw.picture import picture
from pages.parts.draw.trees import question
from pages.parts.draw.words import count, listed
from pages.parts.host import state
from pages.parts.lesson.controls import action, button
from pages.parts.lesson.steps import Scene
from pages.tree.settings import Settings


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


def _undone(settings: Settings) -> dict[str, object]:
    by_hand: dict[str, object] = {"finished": False, "example": False, "newcomer": 0}
    if settings.tree.splits != settings.own.splits:
        return by_hand
    made = settings.own.splits
    return {**by_hand, "splits": made[:-1], "draft": made[-1:]}


def _split_and_undo(tree: HandTree, placing: bool) -> list[Markup]:
    name = f"split {len(tree.splits)}"  # so that one draft is never made twice
    more = {"aria_disabled": not placing, **tree_editor.MAKES_SPLIT}
    return [
        action("Split here", _make_split, name, "primary", **more),
        action(
            "Undo",
            lambda: state.change(**_undone(state.current())),
            aria_disabled=not tree.splits,
        ),
    ]


def _still(tree: HandTree, *over: Markup, path: list[int] | None = None, number: int = 0) -> Markup:
    points = hand_tree.points(tree, COLUMNS, tree.wrong)
    return picture(
        hand_tree.map_and_diagram(
            hand_tree.tree_map(tree, COLUMNS, points, over),
            hand_tree.tree_diagram(tree, path=path or (), newcomer=number),
        ),
        alt=f"A map and a diagram of your tree, with {count(len(tree.splits), 'split')}",
        script=True,
    )


def _standing(tree: HandTree) -> Markup:
    size = f"{count(len(tree.leaves), 'leaf', 'leaves')} and depth {tree.depth}"
    if not tree.wrong:
        return prose(
            f"**Every leaf is pure.** With {size}, the tree predicts all {len(tree.y)} correctly."
        )
    return prose(f"With {size}, the tree gets **{len(tree.wrong)} of {len(tree.y)}** wrong.")


def cut(settings: Settings) -> Scene:
    tree = settings.tree
    if not tree.splits and (draft := draft_of(settings)):
        stage = tree_editor.editor(tree, draft, COLUMNS)
        sentence = tree_editor.draft_sentence(tree, draft)
        return Scene(stage, sentence, controls=_split_and_undo(tree, placing=True))
    sentence = prose(
        f"Your tree has {count(len(tree.splits), 'split')} and "
        f"{count(len(tree.leaves), 'leaf', 'leaves')}. It gets **{len(tree.wrong)} of "
        f"{len(tree.y)}** wrong. Press Next to go on, or Undo to try another split."
    )
    return Scene(_still(tree), sentence, controls=_split_and_undo(tree, placing=False))


def _next_newcomer(now: Settings) -> dict[str, int]:
    return {"newcomer": now.newcomer % TEST_ROWS + 1}


def _example(settings: Settings) -> Scene:
    """A finished tree with a newcomer in it, for a learner who has made no split."""
    shown = settings.changed(finished=True, **_next_newcomer(settings))
    stage, journey = _newcomer(shown)
    own = {"example": False, "finished": False, "newcomer": 0}
    controls = [
        button("Grow your own", lambda _now: own, "primary"),
        button("Send a newcomer", _next_newcomer),
    ]
    return Scene(stage, join(_standing(shown.tree), " ", journey), controls=controls)


def grow(settings: Settings) -> Scene:
    if settings.example and not settings.splits:
        return _example(settings)
    tree, draft = settings.tree, draft_of(settings)
    controls = [
        *_split_and_undo(tree, placing=bool(draft)),
        action(
            "Finish it for me",
            lambda: state.change(finished=True, draft=()),
            aria_disabled=not draft,
        ),
        button("Send a newcomer", _next_newcomer),
    ]
    if settings.newcomer:
        if draft:
            controls[0] = button("Go on splitting", lambda _now: {"newcomer": 0}, "primary")
        return Scene(*_newcomer(settings), controls=controls)
    if not draft:
        return Scene(_still(tree), _standing(tree), controls=controls)
    sentence = join(_standing(tree), " ", tree_editor.draft_sentence(tree, draft))
    return Scene(tree_editor.editor(tree, draft, COLUMNS), sentence, controls=controls)


def _newcomer(settings: Settings) -> tuple[Markup, Markup]:
    tree, x = settings.tree, settings.test.X[settings.newcomer - 1]
    path = tree.path(x)
    *asked, leaf = map(tree.node, path)
    facts = listed(f"{FEATURES[each].short} {FEATURES[each].show(x[each])}" for each in COLUMNS)
    replies = (
        f"{question(node.feature, node.threshold)}? {'Yes' if node.left in path else 'No'}. "
        for node in asked
    )
    sentence = join(
        f"The newcomer {hand_tree.NEWCOMER} has {facts}. ",
        (reply[0].upper() + reply[1:] for reply in replies),
        "The leaf predicts ",
        h.b(OUTCOMES[leaf.label]),
        ".",
    )
    star = hand_tree.plot_of(COLUMNS).mark("newcomer", x[0], x[1], hand_tree.NEWCOMER)
    return _still(tree, star, path=path, number=settings.newcomer), sentence
