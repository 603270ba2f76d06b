"""A student's tree in the room's forest: growing it, its vote, and its error."""

from functools import partial
from typing import Any

from labs import hand_tree
from labs.applicants import FEATURES
from labs.classes import forest
from labs.classes.forest import DEPTH, TRAINING_ROWS, Member
from labs.classes.room import Room, Seat
from labs.hand_tree import Split
from pages.parts.classes import classroom
from pages.parts.draw import room_forest, tree_editor
from pages.parts.draw.chips import OUTCOMES
from pages.parts.draw.hand_tree import tree_diagram
from pages.parts.draw.markup import Markup, h, join, picture, prose
from pages.parts.draw.words import count, listed
from pages.parts.host import state
from pages.parts.lesson.controls import action
from pages.parts.lesson.course import Place

NO_TREE = h.p["note"]("You have no tree in this forest. Here is what the room’s trees say.")


def _draft_of(member: Member) -> Split | None:
    """The student's, or one in the leaf with the most wrong predictions."""
    placed = state.current().draft
    if placed and (allowed := member.allowed(placed[0])):
        return allowed
    leaves = map(member.tree.node, member.offers)
    worst = max(leaves, key=lambda leaf: len(leaf.wrong), default=None)
    if not worst:
        return None
    return tree_editor.first_draft(member.tree, worst, member.offers[worst.index])


def _diagram(member: Member, row: int | None = None) -> Markup:
    path = () if row is None else member.tree.path(forest.draw_rows(member.seed)[1].X[row])
    drawn = tree_diagram(member.tree, path=path, newcomer=row or 0)
    return picture(h.div["own-tree"](drawn), alt="Your tree", script=True)


def growing(room: Room, seat: Seat) -> Markup:
    member = forest.member_of(room, seat)
    tree, draft = member.tree, _draft_of(member)

    def keep(splits: tuple[Split, ...], next_draft: tuple[Split, ...]) -> None:
        if classroom.change(room, forest.keep_tree, splits) is not room:  # or it was refused
            state.change(draft=next_draft)

    made = f"{room.code} {hand_tree.spell(tree.splits)}"
    split = partial(keep, (*tree.splits, draft) if draft else tree.splits, ())
    undo = partial(keep, tree.splits[:-1], tree.splits[-1:])
    splitting: dict[str, Any] = {"aria_disabled": not draft, **tree_editor.MAKES_SPLIT}
    buttons = h.p["buttons"](
        action("Split here", split, f"split {made}", "primary", **splitting),
        action("Undo", undo, f"undo {made}", aria_disabled=not tree.splits),
    )
    if draft:
        pair = member.offers[draft.node]
        offered = listed(f"**{FEATURES[each].short}**" for each in pair)
        task = f"This leaf may ask about {offered}. Drag ↔ or ↕ until few rings are left."
        editor = tree_editor.editor(tree, draft, pair, member.offers)
        stage = h.div(editor, h.p(tree_editor.draft_sentence(tree, draft)))
    else:
        task, stage = "**Your tree is finished.** Look for it on the projector.", _diagram(member)
    standing = (
        f"Your bag holds {TRAINING_ROWS} draws, of {len(set(member.bag))} different applicants. With "
        f"{count(len(tree.splits), 'split')}, your tree gets {len(tree.wrong)} of the draws wrong. "
        f"Its depth can be up to {DEPTH}, and you can stop at any time. On the map, ×2 marks two "
        "draws in one place."
    )
    heading = h.h2(f"Grow tree {seat.number}") + h.p["offer"](prose(task))
    return join(heading, buttons, stage, h.p["outcome"](standing, role="status"))


def _in_the_forest(room: Room, seat: Seat) -> tuple[forest.RoomForest, Member | None]:
    member = forest.member_of(room, seat)
    return forest.forest_of(room.seed, forest.planted(room)), member if member.tree.splits else None


def voting(room: Room, seat: Seat) -> Markup:
    grown, own = _in_the_forest(room, seat)
    row = Place.at(room.stage.address).opening().newcomer - 1
    part = NO_TREE
    if own:
        answer = h.b(OUTCOMES[own.answers[row]])
        part = _diagram(own, row) + h.p["own-part"]("Your tree says ", answer, ".")
    newcomer, vote = room_forest.newcomer(room.seed, row), room_forest.vote(grown, row)
    return join(h.h2("A newcomer asks the forest"), newcomer, part, vote)


def judging(room: Room, seat: Seat) -> Markup:
    grown, own = _in_the_forest(room, seat)
    part = NO_TREE
    if own:
        unseen = count(int(abs(own.out_of_bag).sum()), "training row")
        error = f"Your tree’s error is **{own.error:.1%}**."
        votes = f"It also votes out-of-bag, on the {unseen} that your bag left out."
        part = h.p["own-part"](prose(f"{error} {votes}"))
    errors = room_forest.errors(grown, own), room_forest.describe_errors(grown)
    return join(h.h2("Your tree and the forest"), part, errors)
