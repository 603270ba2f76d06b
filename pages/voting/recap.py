"""The whole method on the small forest, one stage at a time."""

from labs import oob
from labs.applicants import FEATURES, ROWS
from labs.method import Member
from labs.oob import Verdict, Walkthrough
from labs.voting import Combined
from pages.parts.draw import out_of_bag
from pages.parts.draw.chips import KEY, TABLE, answer, bag_rows, chip, chips, mark
from pages.parts.draw.markup import EMPTY, Child, Markup, h, join
from pages.parts.draw.picture import picture
from pages.parts.draw.trees import question
from pages.parts.draw.words import count, listed
from pages.parts.lesson.controls import control
from pages.parts.lesson.steps import Scene
from pages.voting import ask
from pages.voting.ask import TREES
from pages.voting.rules import vote_share
from pages.voting.settings import STAGES, Settings

ORDER = list(STAGES)


def scene(settings: Settings) -> Scene:
    members, vote = ask.run(settings)
    tested, stage = oob.walk_through(TREES, settings.seed), settings.stage
    sentence = join(_describe(settings, members, vote, tested))
    drawn = _draw(stage, members, vote, tested) if stage != "rows" else join(TABLE, h.p(KEY))
    formulas = {"combine": vote_share(vote), "oob": out_of_bag.formula(tested)}
    return Scene(
        picture(h.div["recap"](drawn), alt=sentence.striptags()),
        sentence,
        formulas.get(stage, EMPTY),
        [control("stage")],
    )


def _describe(
    settings: Settings, members: list[Member], vote: Combined, tested: Walkthrough
) -> Child:
    match settings.stage:
        case "rows":
            return (
                f"The method starts from one table: {len(ROWS)} applicants, {len(FEATURES)} "
                "features each, and whether they repaid. Every bag is drawn from these rows."
            )
        case "bags":
            return (
                f"Each of {TREES} bags takes {len(ROWS)} draws, and a drawn row can come again. "
                f"These bags leave out {(tested.bags == 0).sum() / TREES:.1f} applicants on average."
            )
        case "trees":
            first = {member.tree.root.feature for member in members if member.tree.node_count > 1}
            return (
                f"Each tree grows on its own bag until its leaves are pure, and each split is "
                f"offered {oob.M} of the {len(FEATURES)} features. Their first questions use "
                f"{count(len(first), 'feature')}."
            )
        case "combine":
            values = listed(
                f"{feature.short} {value:g}"
                for feature, value in zip(FEATURES, settings.newcomer, strict=True)
            )
            return f"A newcomer with {values} goes down every tree. ", ask.describe(members, vote)
    return (
        "Last, each applicant is judged only by the trees whose bags left them out: they are "
        "“out-of-bag” (OOB). ",
        out_of_bag.describe_all(tested),
    )


def _grown(member: Member, lit: bool) -> Markup:
    root = member.tree.root
    asks = "no split" if root.is_leaf else f"{question(root.feature, root.threshold)}?"
    return h.span["grown"](ask.shape(member, lit), h.span["note"](asks))


def _unseen(bag: list[int], votes: list[int]) -> Markup:
    return h.span["eight"](
        h.span() if bag[row] else h.span["out"](mark(votes[row])) for row in ROWS
    )


def _judged(verdict: Verdict) -> Markup:
    if not verdict.scored:
        return h.span("–", title="not judged")
    if verdict.tied:
        return h.i("tie")
    return h.b("✗", title="wrong") if verdict.wrong else h.span("✓", title="right")


def _line(stage: str, *cells: Child, kind: str = "") -> Markup:
    """One cell a stage, from the bags on. Those not reached keep their room."""
    reached = ORDER.index(stage)
    return h.div["line", kind](
        h.div["now" * (place == reached)](place <= reached and cell)
        for place, cell in enumerate(cells, 1)
    )


def _draw(stage: str, members: list[Member], vote: Combined, tested: Walkthrough) -> Markup:
    lines = (
        _line(
            stage,
            h.span["bag"](chips(bag_rows(bag))),
            _grown(member, lit=stage == "combine"),
            answer(member.says_repaid),
            _unseen(bag, votes),
        )
        for member, bag, votes in zip(
            members, tested.bags.tolist(), tested.votes.tolist(), strict=True
        )
    )
    return join(
        _line(stage, "Bag", "Tree", "Vote", h.span["eight"](map(chip, ROWS)), kind="caption"),
        lines,
        h.div["line foot"](
            stage in ("combine", "oob") and h.p["result"]("For the newcomer: ", ask.result(vote)),
            stage == "oob" and h.p["eight"](map(_judged, tested.verdicts)),
        ),
        stage == "oob" and h.p["never"]("dashed: an out-of-bag vote. ", out_of_bag.TIE_RULE),
    )
