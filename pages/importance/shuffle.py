"""Shuffle one column of the eight applicants, once and then many times."""

import numpy as np

from labs.applicants import COLUMN, FEATURES, REPAID, ROWS, X
from labs.importance import TREES, Shuffled, shuffle
from pages.importance.bars import hundredths
from pages.importance.settings import MOST_SHUFFLES, Settings
from pages.parts.draw.chips import ANSWERS, answer, chip, numbered
from pages.parts.draw.formula import equation, symbol
from pages.parts.draw.markup import Markup, h, picture, prose, sets, variables
from pages.parts.draw.table import cell, row, table
from pages.parts.draw.words import count, points
from pages.parts.lesson.controls import button, control
from pages.parts.lesson.steps import Scene

CAVEAT = h.p["note"](
    f"This forest of {TREES} trees is tested on its own training rows, because these eight are all "
    "we have. The next step uses test rows."
)


def run(settings: Settings) -> Shuffled:
    return shuffle(COLUMN[settings.column], settings.shuffles, settings.seed)


def scene(settings: Settings) -> Scene:
    found = run(settings)
    sentence = _describe(found)
    again = "Start over" if settings.shuffles == MOST_SHUFFLES else "Shuffle again"
    controls = [
        button(again, lambda now: {"shuffles": now.shuffles % MOST_SHUFFLES + 1}),
        h.button(f"Shuffle {MOST_SHUFFLES} times", **sets(shuffles=MOST_SHUFFLES)),
        control("column"),
    ]
    stage = picture(h.div["shuffled"](_table(found), _scores(found)), alt=sentence.striptags())
    accuracy, fall = found.right_before / len(ROWS), found.importances[found.column]
    worked = formula(FEATURES[found.column].short, accuracy, fall)
    return Scene(stage, sentence, worked, controls, CAVEAT)


def _describe(found: Shuffled) -> Markup:
    name, fall = FEATURES[found.column].short, found.importances[found.column]
    usual = f"Unshuffled, the forest gets {found.right_before} of {len(ROWS)} right."
    if len(found.right) == 1:
        wrong = [each for each in ROWS if found.after[each] != REPAID[each]]
        return prose(
            f"{usual} With {name} shuffled it gets {found.right[0]}, and is wrong about "
            f"{numbered(wrong) if wrong else 'nobody'}. Accuracy falls by {points(fall)}. One "
            "shuffle is partly luck, so shuffle again."
        )
    if (found.right == found.right_before).all():
        return prose(
            f"{usual} Not one of {len(found.right)} shuffles of {name} changed that. This forest does "
            "not rely on the column here, which does not make the column useless."
        )
    return prose(
        f"{usual} Over {len(found.right)} shuffles of {name} it gets {found.right.mean():.2f} on "
        f"average. That fall, **{points(fall)}** of accuracy, is the column’s permutation importance."
    )


def formula(name: str, accuracy: float, fall: float) -> Markup:
    before = symbol("accuracy", "The share of right answers with the table as it is.")
    averaged = "The same, averaged over shuffles of this column. The forest is not grown again."
    after = symbol("shuffled accuracy", averaged)
    worth = symbol(f"importance({name})", "How much this forest’s accuracy depends on the column.")
    in_numbers = f"{accuracy:.1%} − {accuracy - fall:.1%}"
    return equation(worth, (before, " − ", after), in_numbers, h.b(points(fall)))


def _moved(found: Shuffled, applicant: int) -> Markup:
    """The old value, a wire from the donor's row, and the value that came along it."""
    feature, donor = FEATURES[found.column], found.donors[applicant]
    start = donor - applicant + 0.5
    wire = h.path(d=f"M0 {start}C.5 {start} .5 .5 1 .5")
    travels = f"value-{found.column}-{len(found.right)}-{donor}"
    moved = h.span["moved", ANSWERS[REPAID[donor]]](
        h.span["old"](feature.show(X[applicant, found.column]), data_spot=f"old-{applicant}"),
        h.span["spoken"](" becomes "),
        h.svg(wire, viewBox="0 0 1 1", preserveAspectRatio="none", aria_hidden=True),
        h.b(feature.show(X[donor, found.column]), data_moves=travels, data_from=f"old-{donor}"),
    )
    return cell(moved, kind="chosen")


def _applicant(found: Shuffled, applicant: int) -> Markup:
    values = [feature.show(value) for feature, value in zip(FEATURES, X[applicant], strict=True)]
    values[found.column] = _moved(found, applicant)
    said = found.after[applicant]
    judged = h.span("✓") if said == REPAID[applicant] else h.b["wrong"]("✗")
    return row(chip(applicant), *values, h.span["said"](answer(said), judged))


def _table(found: Shuffled) -> Markup:
    names = [feature.key for feature in FEATURES]
    names[found.column] = cell(f"{names[found.column]} shuffled", kind="chosen", heads="col")
    # One shuffle is too few to compare columns by, and would answer the opening guess.
    falls = [hundredths(fall) if len(found.right) > 1 else "?" for fall in found.importances]
    falls[found.column] = cell(hundredths(found.importances[found.column]), kind="chosen")
    last = row("fall", *falls, cell("points", kind="unit"), kind="falls")
    return table(["", *names, "forest"], [*(_applicant(found, each) for each in ROWS), last])


def _scores(found: Shuffled) -> Markup:
    tally = np.bincount(found.right, minlength=len(ROWS) + 1).tolist()
    full, latest = max(len(found.right), 8), int(found.right[-1])
    bars = []
    for right, times in reversed(list(enumerate(tally))):
        bar, often = h.i(style=variables(share=times / full)), h.span(times > 0 and f"{times}×")
        bars.append(h.li[right == latest and "latest"](h.span(f"{right} right"), bar, often))
    caption = h.p["caption"](f"Results of {count(len(found.right), 'shuffle')}")
    average = h.p("Average ", h.b(f"{found.right.mean():.2f}"), f", was {found.right_before}")
    return h.section(caption, h.ol(bars), average)
