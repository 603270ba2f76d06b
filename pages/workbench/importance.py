"""The Importance step: what each column's splits tidied, and what shuffling it costs."""

from collections.abc import Sequence
from functools import partial

from labs import charts
from labs.tables.phrases import quoted
from labs.workbench.importance import REPEATS, Shuffled, shuffle_columns
from labs.workbench.plan import WORKING_BYTES
from labs.workbench.scoring import Fit
from pages.parts.draw.markup import Markup, h
from pages.parts.draw.table import row, scrolling, table
from pages.parts.draw.words import figure, points, spelled
from pages.workbench import pieces
from pages.workbench.desk import Desk
from pages.workbench.pieces import bench, chart, note, say, score, score_name, text
from pages.workbench.tasks import Cost, attempt

ORDERS = {"shuffle": "Shuffling", "impurity": "Impurity"}
IMPURITY = note(
    "**Impurity** is how much a column’s splits tidied the training rows. It flatters columns "
    "with many values."
)
SHUFFLING = note(
    "**Shuffling** a column breaks its link to the target. The thin line is the spread over "
    f"{REPEATS} shuffles. Columns that repeat each other cover for each other."
)
BRIER = note(
    "One class is rare, so accuracy would hardly move. The **Brier score** judges the forest’s "
    "chances instead: it is their mean squared error, and lower is better."
)


def show(desk: Desk, fit: Fit) -> Markup:
    work = partial(shuffle_columns, fit)
    run = attempt("Shuffling each column", fit, (), work, Cost(WORKING_BYTES))
    shuffled, names = run.value, list(fit.impurity)
    order, sorter = pieces.view_pick(desk.view, "order", "Sort by", ORDERS, "shuffle")
    if order == "shuffle" and shuffled:
        names.sort(key=shuffled.falls.__getitem__, reverse=True)
    names, switch = pieces.first_columns(desk.view, names)
    return bench(
        (sorter, switch, IMPURITY, SHUFFLING, BRIER if shuffled and shuffled.by_chances else None),
        importances(fit, shuffled, names),
        say(run.refusal or describe_importance(fit, shuffled)),
    )


def importances(fit: Fit, shuffled: Shuffled | None, names: Sequence[str]) -> Markup:
    """A chart for each measure, and the same as a table."""
    shares = {name: fit.impurity[name] for name in names}
    words = {"Share of impurity removed": {name: f"{shares[name]:.1%}" for name in names}}
    short = pieces.told_apart(names, pieces.MENU_LETTERS)
    drawn = [chart(charts.importance(shares, names=short), "impurity", *words)]
    if shuffled:
        classify, falls = fit.problem.classify, {name: shuffled.falls[name] for name in names}
        measure = f"Fall in test {score_name(classify)} when shuffled"
        said = {name: score(fall, classify).replace("%", " pts") for name, fall in falls.items()}
        if shuffled.by_chances:
            measure = "Rise in test Brier score when shuffled"
            said = {name: spelled(fall, "z.4f") for name, fall in falls.items()}
        words[measure] = said
        bars = charts.importance(falls, measure, shuffled.spreads, said, short)
        drawn.append(chart(bars, "shuffling", measure))
    rows = (row(text(name), *(each[name] for each in words.values())) for name in names)
    numbers = scrolling("Importances", table(["Column", *words], rows, "data importances"))
    return h.div["columns"](drawn) + h.details(h.summary("The same as a table"), numbers)


def describe_importance(fit: Fit, shuffled: Shuffled | None) -> str:
    used, share = next(iter(fit.impurity.items()))
    if not share:
        return "No split removed any impurity, so no column mattered."
    sentence = f"The splits on {quoted(used)} removed the most impurity, {share:.0%} of it."
    if not shuffled:
        return sentence
    needed = max(shuffled.falls, key=shuffled.falls.__getitem__)
    fall, classify = shuffled.falls[needed], fit.problem.classify
    rows = f"{shuffled.rows:,} {pieces.rows_tested(fit.problem.holdout)}"
    if shuffled.by_chances:
        measure, cost, unseen = "Brier score of the forest’s chances", figure(fall), 1e-6
    else:
        measure, cost, unseen = score_name(classify), (points if classify else figure)(fall), 5e-4
    if fall < unseen:
        return f"{sentence} Shuffling any one column does not worsen the {measure} on {rows}."
    return (
        f"{sentence} Shuffling {'it also' if needed == used else quoted(needed)} costs the most: "
        f"it worsens the {measure} by {cost}, on {rows}. Neither shows a cause."
    )
