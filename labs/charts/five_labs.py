"""The charts of the five labs."""

from functools import cache
from typing import Any

import altair as alt

from ..bootstrap import Bag, ManyBags, exact_share_seen
from ..features import Census
from ..gini import Search, Tree
from ..oob import Walkthrough
from ..variance import TREE_COUNTS, Curve
from ..working import NAMES, figure
from . import look
from .look import FOREST, INK, MUTED, OOB, PAPER, TIP, TREE, by_class, filled, layered, marks, word

LINE_PIXELS, LEVEL_PIXELS, LETTER_PIXELS = 44, 78, 7
MOST_TREES_DRAWN = 20
DASHED = [5, 4]


def _named() -> alt.Y:
    """A line for each name, in the order of the word `names`."""
    y = alt.Y("name:N", title=None).scale(domain=word("names"))
    return y.axis(ticks=False, domain=False, labelLimit=130, labelPadding=10)


@cache
def _split_scores() -> alt.LayerChart:
    x = alt.X("score:Q").axis(tickCount=5)
    splits = marks("datum.name").encode(x, _named(), tooltip=TIP)
    before = marks("!datum.name").encode(x, tooltip=TIP)
    best = splits.transform_filter("datum.best")
    first = best.transform_filter("datum.first")
    inward = word("datum.score < 0.3 * domain('x')[1] ? 'left' : 'right'")
    return layered(
        before.mark_rule(color=MUTED, strokeDash=DASHED),
        before.mark_text(text="before the split", color=MUTED, align="right", y=-8),
        splits.mark_circle(color=TREE, size=80, opacity=0.7),
        best.mark_point(color=FOREST, shape="diamond", size=220, filled=True, opacity=1),
        first.mark_text(align=inward, dy=-16, color=FOREST).encode(text="question:N"),
    )


def split_scores(found: Search) -> alt.LayerChart:
    """A dot for each split, on a line for each feature."""
    best, features = found.best, found.table.features
    rows: list[dict[str, Any]] = []
    for split in found.splits:
        tip = f"{split.question} Score {figure(split.score)}, gain {figure(split.gain)}"
        dot = {"name": features[split.column], "score": split.score, "question": split.question}
        rank = {"best": any(split is each for each in best), "first": split is best[0]}
        rows.append({**dot, **rank, "tip": tip})
    before = found.before.impurity
    blank = {"name": "", "question": "", "best": False, "first": False}
    rows.append(blank | {"score": before, "tip": f"Before the split: {figure(before)}"})
    height = LINE_PIXELS * (len(features) + 2)
    title = f"Score by {NAMES[found.criterion]}: lower is better"
    return filled(_split_scores(), rows, height, names=features, x_title=title)


@cache
def _tree() -> alt.LayerChart:
    x = alt.X("x:Q", axis=None).scale(domain=[0, 1])
    y = alt.Y("y:Q", axis=None).scale(domain=[0, 1], reverse=True)
    nodes, below = marks().encode(x, y, tooltip=TIP), marks("datum.branch")
    halfway = below.transform_calculate(
        x="(2 * datum.x + datum.from_x) / 3", y="(datum.top + datum.from_y) / 2"
    ).encode(x, y, text="branch:N")
    classes = {name: each.legend(None) for name, each in by_class().items()}
    top, leaves = alt.Y("top:Q", axis=None), nodes.transform_filter("datum.group")
    return layered(
        below.mark_rule(color=MUTED).encode(x, top, x2="from_x:Q", y2="from_y:Q"),
        halfway.mark_text(color=PAPER, stroke=PAPER, strokeWidth=6, aria=False),
        halfway.mark_text(color=MUTED),
        nodes.mark_text(fontWeight=600, fontSize=14).encode(text="words:N"),
        nodes.mark_text(color=MUTED, dy=16, fontSize=12).encode(text="holds:N"),
        leaves.mark_point(filled=True, size=90, opacity=1, yOffset=32).encode(**classes),
    )


def tree(grown: Tree) -> alt.LayerChart:
    """From the root down. It is as wide as its leaves need."""
    table, rows, ends = grown.table, list[dict[str, Any]](), iter(range(grown.leaves))

    def place(node: Tree, level: int, branch: str) -> dict[str, Any]:
        names = node.split.branches if node.split else ()
        below = zip(node.branches, names, strict=True)
        children = [place(each, level + 1, name) for each, name in below]
        under = [child["x"] for child in children] or [(next(ends) + 0.5) / grown.leaves]
        x = (under[0] + under[-1]) / 2
        for child in children:
            child["from_x"] = x
        size = len(node.group.rows)
        numbers = ", ".join(str(row + 1) for row in sorted(node.group.rows))
        row = {"x": x, "from_x": x, "level": level, "branch": branch, "words": node.words}
        row["holds"] = f"{size} row{'s' if size > 1 else ''}"
        row["group"] = node.words if table.classify and not children else ""
        row["tip"] = f"Rows {numbers}. Impurity {figure(node.group.impurity)}"
        rows.append(row)
        return row

    place(grown, 0, "")
    height = LEVEL_PIXELS * max(row["level"] for row in rows) + 56
    for row in rows:  # a link runs from under one node's words to over the next one's
        down = LEVEL_PIXELS * row["level"] + 12
        row["y"], row["top"] = down / height, (down - 11) / height
        row["from_y"] = (down - LEVEL_PIXELS + 26) / height
    # Two questions on one level are at least two leaves apart.
    letters = max(
        max(len(row["words"]) / (2 if row["words"].endswith("?") else 1), len(row["branch"]) + 3, 9)
        for row in rows
    )
    width = round(grown.leaves * (LETTER_PIXELS * letters + 12))
    return filled(_tree(), rows, height, max(width, 300), groups=table.classes)


@cache
def _bag() -> alt.LayerChart:
    x = alt.X("row:O", title="Row of the table").axis(labelAngle=0, labelOverlap=True)
    y = alt.Y("times:Q", title="Times drawn").axis(tickMinStep=1, format="d")
    rows = marks().encode(x, y, tooltip=TIP)
    left_out = rows.transform_filter("datum.times == 0")
    return layered(
        rows.mark_bar(color=TREE),
        left_out.mark_point(color=OOB, size=70, yOffset=-9, strokeDash=[3, 2]),
    )


def bag(drawn: Bag) -> alt.LayerChart:
    """How often each row was drawn. A ring marks one that was left out."""
    rows = []
    for row, times in enumerate(map(drawn.draws.count, range(drawn.size)), 1):
        fate = f"drawn {times}×" if times else "left out"
        rows.append({"row": row, "times": times, "tip": f"Row {row}: {fate}"})
    return filled(_bag(), rows, 220)


@cache
def _many_bags() -> alt.LayerChart:
    x = alt.X("seen:Q", title="Share of the rows that a bag saw").scale(domain=[0, 1])
    x = x.axis(format="%", tickCount=5)
    y = alt.Y("bags:Q", title="Share of the bags").axis(format="%", tickCount=4)
    bars = marks("!datum.exact").encode(x, y, tooltip=TIP)
    exact = marks("datum.exact").encode(x, tooltip=TIP)
    return layered(
        bars.mark_bar(color=TREE, width=word("min(18, max(3, 0.7 * width / table_rows))")),
        exact.mark_rule(color=INK, strokeDash=DASHED),
        exact.mark_text(y=-8).encode(text="tip:N"),
    )


def many_bags(found: ManyBags) -> alt.LayerChart:
    exact, rows = float(exact_share_seen(found.rows)), []
    for percent, share in found.histogram.items():
        tip = f"{share:.1%} of the bags saw {percent}%"
        rows.append({"seen": percent / 100, "bags": share, "exact": False, "tip": tip})
    rows.append({"seen": exact, "bags": 0.0, "exact": True, "tip": f"exact mean {exact:.1%}"})
    return filled(_many_bags(), rows, 220, table_rows=found.rows)


@cache
def _variance() -> alt.LayerChart:
    x = alt.X("trees:Q", title="Trees, B").scale(type="log", domain=[1, TREE_COUNTS[-1]])
    y = alt.Y("exact:Q", title="Share of one tree’s variance").scale(domain=[0, 1.2])
    x, y = x.axis(values=[1, 10, 100, 1000]), y.axis(format="%", values=[0, 0.5, 1])
    sizes, chosen = marks().encode(x, y, tooltip=TIP), marks("datum.chosen")
    floor = chosen.encode(y="floor:Q")
    return layered(
        sizes.mark_line(color=INK),
        floor.mark_rule(color=MUTED, strokeDash=DASHED),
        floor.mark_text(color=MUTED, x=6, dy=10, align="left", text="the floor, ρ"),
        sizes.mark_circle(color=FOREST, size=50, clip=True).encode(y="simulated:Q"),
        chosen.mark_point(color=INK, size=260).encode(x, y, tooltip=TIP),
    )


def variance(curve: Curve, trees: int = TREE_COUNTS[-1]) -> alt.LayerChart:
    """The formula as a line, simulated forests as dots, and a ring at `trees`."""
    rows = []
    for size, exact in curve.exact.items():
        simulated = curve.simulated[size]
        tip = f"B = {size:,}: formula {exact:.4f}, simulated {simulated:.3f}"
        point = {"trees": size, "exact": exact, "simulated": simulated}
        rows.append(point | {"floor": curve.rho, "chosen": size == trees, "tip": tip})
    return filled(_variance(), rows, 300)


@cache
def _first_splits() -> alt.LayerChart:
    x = alt.X("trees:Q", title="Trees that ask about it first").scale(domain=word("[0, all_trees]"))
    bars = marks().encode(x.axis(tickMinStep=1, tickCount=5), _named(), tooltip=TIP)
    counts = bars.mark_text(align="left", dx=5).encode(text="trees:Q")
    return layered(bars.mark_bar(color=FOREST), counts)


def first_splits(census: Census) -> alt.LayerChart:
    counts, total, rows = census.frame()["trees"], len(census.first), []
    for name, trees in counts.items():
        tip = f"{name}: {trees:,} of {total:,} trees, {trees / total:.1%}"
        rows.append({"name": name, "trees": trees, "tip": tip})
    height = LINE_PIXELS * (len(rows) + 1)
    return filled(_first_splits(), rows, height, names=list(counts.index), all_trees=total)


@cache
def _out_of_bag(classify: bool) -> alt.LayerChart:
    bare: dict[str, Any] = {"ticks": False, "domain": False}
    x = alt.X("tree:O", title="Tree").axis(labelAngle=0, labelOverlap=True, orient="top", **bare)
    cells = marks().encode(x, alt.Y("row:O", title="Row").axis(**bare), tooltip=TIP)
    answers = cells.transform_filter("datum.group").mark_point(filled=True, size=120, opacity=1)
    return layered(
        cells.transform_filter("datum.chosen").mark_rect(color=look.LINE, opacity=0.6, aria=False),
        cells.transform_filter("!datum.group").mark_circle(color=MUTED, size=8, aria=False),
        answers.encode(**by_class(look.CLASSES if classify else [OOB])),
    )


def out_of_bag(found: Walkthrough, row: int | None = None) -> alt.LayerChart:
    """The first trees. A large mark is a tree's answer about a row that its bag left out."""
    table, rows = found.table, []
    bags, votes = found.bags[:MOST_TREES_DRAWN].tolist(), found.votes[:MOST_TREES_DRAWN].tolist()
    for number, (times, answers) in enumerate(zip(bags, votes, strict=True), 1):
        for at in table.rows:
            said = "" if times[at] else table.says(answers[at])
            tip = f"Tree {number} {'never saw' if said else 'learned from'} row {at + 1}"
            group = said if table.classify else said and "a number"
            cell = {"tree": number, "row": at + 1, "group": group, "chosen": at == row}
            rows.append(cell | {"tip": f"{tip}, and says {said}" if said else tip})
    groups, title = table.classes or ["a number"], "A tree that never saw the row says"
    height = 24 * len(table.rows) + 90
    return filled(_out_of_bag(table.classify), rows, height, groups=groups, groups_title=title)
