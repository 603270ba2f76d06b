"""The grid of applicants by trees: how often each was drawn, and the votes where they were not."""

from collections.abc import Iterable

from labs.applicants import ROWS
from labs.oob import Verdict, Walkthrough
from pages.parts.draw.chips import OUTCOMES, chip, mark
from pages.parts.draw.markup import Child, Markup, h, join, sets, variables
from pages.parts.draw.table import spoken_table
from pages.parts.draw.words import count

MOST_COLUMNS = 20  # more would be too narrow to read
_DRAWN = [h.i[f"drawn-{min(times, 3)}"](times) for times in range(len(ROWS) + 1)]
_UNSEEN = h.i["out"](0)
_VOTES = [h.i["out"](mark(vote)) for vote in (0, 1)]
_VOTES_KEY = join(mark(1), "votes “repaid” \N{EM SPACE}", mark(0), "votes “not repaid”")


def _result(verdict: Verdict, judging: bool) -> Markup:
    if not verdict.scored:
        return h.span["note"]("in every bag: not judged")
    tally = join(
        h.span(mark(label), f"{verdict.counts[label]:,}", h.span["spoken"](f" {OUTCOMES[label]},"))
        for label in (1, 0)
    )
    if not judging:
        return tally + h.span["never"](f"from {count(verdict.judges, 'tree')}")
    if verdict.tied:
        return tally + h.b["tie"](f"tie: {'wrong' if verdict.wrong else 'right'}")
    return tally + (h.b["wrong"]("✗ wrong") if verdict.wrong else h.span("✓ right"))


def _columns(found: Walkthrough, row: int) -> Iterable[tuple[int, int]]:
    """For each tree in sight: how often it drew this row, and its vote."""
    bags, votes = found.bags[:MOST_COLUMNS, row], found.votes[:MOST_COLUMNS, row]
    return zip(bags.tolist(), votes.tolist(), strict=True)


def _row(found: Walkthrough, row: int, judging: bool, chosen: bool) -> Markup:
    active = chosen or judging
    cells = (
        _DRAWN[times] if times else _VOTES[vote] if active else _UNSEEN
        for times, vote in _columns(found, row)
    )
    return h.button["row", active and "active"](
        chip(row),
        h.span["cells"](cells, aria_hidden=True),
        h.span["result"](active and _result(found.verdicts[row], judging)),
        aria_pressed=chosen,
        **sets(applicant=row + 1, step="verdict" if judging else "unseen"),
    )


def _told(found: Walkthrough, row: int) -> list[Child]:
    cells = (times or f"out, votes {OUTCOMES[vote]}" for times, vote in _columns(found, row))
    return [chip(row), *cells]


def _total(found: Walkthrough) -> str:
    if found.error is None:
        return "No applicant can be judged"
    return f"OOB error: {len(found.wrong)} of {len(found.scored)} = {found.error:.1%}"


def grid(found: Walkthrough, judging: bool, chosen: int | None) -> Markup:
    """While `judging`, every row has its votes and its verdict. Before, the chosen one has its votes."""
    trees = len(found.bags)
    shown = min(trees, MOST_COLUMNS)
    columns = f"first {shown} of {trees:,} trees" if shown < trees else "one column for each tree"
    head = ["Applicant", *(f"Tree {tree + 1}" for tree in range(shown))]
    caption = h.span["caption"](f"Copies in the bag: {columns}")
    return h.div["oob", judging and "all"](
        h.p["spread"](caption, h.span["never"]("dashed: out-of-bag")),
        spoken_table("Copies in each bag", head, (_told(found, row) for row in ROWS)),
        (_row(found, row, judging, row == chosen) for row in ROWS),
        h.p["spread"](h.span["note"](_VOTES_KEY), judging and h.b["total"](_total(found))),
        style=variables(trees=max(shown, 12)),
    )
