"""The method from top to bottom, a column for each tree. A part not reached yet keeps its room."""

from labs.applicants import FEATURES, ROWS
from labs.method import Member
from labs.oob import Verdict, Walkthrough
from pages.parts.draw.chips import KEY, OUTCOMES, answer, bag_rows, chip, mark, newcomer_chip
from pages.parts.draw.markup import Child, Markup, h, variables
from pages.parts.draw.trees import answer_class, thumbnail

STAGES = {"rows": "Rows", "bags": "Bags", "trees": "Trees", "vote": "Vote", "test": "Test"}
ORDER = list(STAGES)
SECONDS_DOWN_A_TREE = 1.2


def whole_method(stage: str, members: list[Member], tested: Walkthrough) -> Markup:
    reached, trees = ORDER.index(stage), range(len(members))

    def part(name: str, heading: str, cells: Child) -> Markup:
        place = ORDER.index(name)
        return h.div["part", f"of-{name}", place == reached and "now", place > reached and "ahead"](
            h.b["heading"](heading), h.div["cells"](place <= reached and cells)
        )

    table = h.span["chips"](chip(row, data_spot=f"row-{row}") for row in ROWS)
    newcomer = stage == "vote" and h.span["note"](newcomer_chip(data_spot="newcomer"), " newcomer")
    grown = (_grown(each, stage == "vote") for each in members)
    if stage == "test":
        answers = part("test", "Out-of-bag votes", (_unseen(tree, tested) for tree in trees))
        result = part("test", "Right or wrong", h.p["whole"](map(_judged, tested.verdicts)))
    else:
        answers = part("vote", "Each tree answers", map(_said, members))
        result = part("vote", "Majority vote", _majority(members))
    return h.div["method"](
        part("rows", "One table", h.p["whole"](table, newcomer or KEY)),
        part("bags", "A bag for each tree", (_bag(each, stage == "bags") for each in members)),
        part("trees", "Trees, with hidden features", grown),
        answers,
        result,
        style=variables(members=len(members)),
    )


def _bag(member: Member, filling: bool) -> Markup:
    tree = member.tree.index

    def drawn(place: int, row: int) -> Markup:
        if not filling:
            return chip(row)
        way = {"data_moves": f"draw-{tree}-{place}-{row}", "data_from": f"row-{row}"}
        return chip(row, None, "", **way, data_wait=f"{0.3 * tree + 0.04 * place:.2f}")

    rows = enumerate(bag_rows(member.tree.bag.tolist()))
    held = h.span["spoken"](f"Bag {tree + 1}:") + h.span["chips"](drawn(*each) for each in rows)
    return h.span["bag"](held, data_spot=f"bag-{tree}")


def _grown(member: Member, lit: bool) -> Markup:
    """The features of its first split, over its shape."""
    tree, root = member.tree, member.tree.root

    def feature(column: int) -> Markup:
        tag = h.b if column == root.feature else h.span if column in root.offered else h.s
        return tag(FEATURES[column].key, tag is h.s and h.span["spoken"](" hidden"))

    offer = "no split" if root.is_leaf else map(feature, range(len(FEATURES)))
    shape = thumbnail(tree, answer_class, member.path if lit else ())
    return h.div["grown"](
        h.p["offer"](offer),
        h.div(shape, data_moves=f"tree-{tree.index}", data_from=f"bag-{tree.index}"),
    )


def _said(member: Member) -> Markup:
    tree = member.tree.index
    arrived = newcomer_chip(data_moves=f"asked-{tree}", data_from=f"newcomer tree-{tree}")
    ballot = mark(member.says_repaid, data_spot=f"answer-{tree}")
    return h.p["said"](h.span(arrived, " ", ballot), answer(member.says_repaid))


def _majority(members: list[Member]) -> Markup:
    def ballot(member: Member) -> Markup:
        tree = member.tree.index
        way = {"data_moves": f"ballot-{tree}", "data_from": f"answer-{tree}"}
        return mark(member.says_repaid, **way, data_wait=SECONDS_DOWN_A_TREE)

    ballots = map(ballot, sorted(members, key=lambda member: not member.says_repaid))
    repaid = 2 * sum(member.says_repaid for member in members) > len(members)
    return h.p["whole verdict"](h.span(ballots), h.span("The forest says ", answer(repaid)))


def _unseen(tree: int, tested: Walkthrough) -> Markup:
    """The applicants that this tree's bag lacks, each with the tree's answer."""

    def asked(row: int) -> Markup:
        way = {"data_moves": f"unseen-{tree}-{row}", "data_from": f"row-{row} tree-{tree}"}
        vote = tested.votes[tree, row]
        spoken = h.span["spoken"](OUTCOMES[vote])
        return h.span(chip(row, look="unseen", **way), mark(vote), spoken)

    left_out = [row for row in ROWS if not tested.bags[tree, row]]
    return h.p["left-out"](map(asked, left_out) if left_out else "nobody")


def _judged(verdict: Verdict) -> Markup:
    sign, meaning = ("✗", "wrong") if verdict.wrong else ("✓", "right")
    if not verdict.scored:
        sign, meaning = "–", "no vote: in every bag"
    return h.span["judged"](chip(verdict.row), h.b(sign, title=meaning))
