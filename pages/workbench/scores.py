"""The Scores step: a baseline, one tree and the forest on the test rows."""

from collections.abc import Iterator

import numpy as np

from labs import charts
from labs.workbench import scoring
from labs.workbench.assessment import SecondScores
from labs.workbench.problem import Holdout, Kind, columns_for
from labs.workbench.scoring import Fit
from labs.workbench.suspects import likely_column
from pages.parts.draw.markup import Markup, h, join
from pages.parts.draw.table import cell, row, scrolling, table
from pages.parts.draw.words import count, figure
from pages.parts.lesson.controls import control
from pages.workbench import data, doubts, pieces, scatter
from pages.workbench.choices import Choices
from pages.workbench.desk import Desk
from pages.workbench.pieces import bar, bench, note, pick, rows_tested, say, score, score_name, text

FEW_TEST_ROWS = 20
HOLDOUTS: dict[Kind, str] = {
    "random": "Random rows",
    "groups": "Whole groups",
    "time": "The latest rows",
}
MODELS = {
    "baseline": "Baseline",
    "tree": "One tree",
    "forest": "Forest",
    "oob": "Forest, out-of-bag",
}
OOB = "Out-of-bag scores each training row with only the trees that never saw it."
UNCHECKED = "The check for repeated subjects and for time order has not finished."
CLASS_TERMS = note(
    "The baseline always says the commonest class. The ROC curve flags a class at ever lower "
    "chances. AUC is the area under it, averaged over the classes: 1 is perfect and 0.5 is "
    f"a coin toss. {OOB}"
)
NUMBER_TERMS = note(
    "The baseline always says the mean. R² is the share of the target’s variance that a model "
    f"explains: 1 is perfect, and below 0 is worse than the test rows’ own mean. {OOB}"
)


def show(desk: Desk, fit: Fit) -> Markup:
    choices, check = desk.forest.choices, doubts.second(fit)
    second, classes = check.value or {}, fit.problem.classify
    sentence = doubts.describe(fit, second) if second else compare(fit)
    if fit.problem.holdout.kind != "random":
        sentence += " Out-of-bag still picks its rows at random, so it can be too high."
    elif check.refusal or not check.finished:
        sentence = f"{sentence} {UNCHECKED} {check.refusal}".rstrip()
    shown = bench(
        (holdout_controls(choices, fit, second), forest_controls(fit)),
        score_table(choices, fit, second),
        say(sentence),
        doubts.questions(choices, fit),
        h.div["columns"](confusion(fit), roc_curves(desk, fit)) if classes else scatter.misses(fit),
    )
    terms = CLASS_TERMS if classes else NUMBER_TERMS
    return join(shown, terms, h.h2("What was read"), data.report(desk.forest))


def holdout_controls(choices: Choices, fit: Fit, second: SecondScores) -> Iterator[Markup]:
    def hold(kind: Kind) -> None:
        found = [holdout for holdout in second if holdout.kind == kind]
        choices.ask(holdout=found[0] if found else Holdout(kind, likely_column(dataset, kind)))

    kind, column, dataset = choices.holdout.kind, choices.holdout.column, fit.problem.dataset
    yield pick("Test on", HOLDOUTS, kind, hold)
    if kind != "random":
        names = {name: name or "The order of the file" for name in columns_for(dataset, kind)}
        label = "Latest by" if kind == "time" else "Grouped by"
        yield pick(label, names, column, lambda name: choices.ask(holdout=Holdout(kind, name)))


def forest_controls(fit: Fit) -> Iterator[Markup]:
    features, columns = len(fit.problem.encoding.features), len(fit.impurity)
    yield control("trees")
    yield h.div["pair"](control("features", menu=True), control("depth", menu=True))
    yield control("leaf")
    yield control("split")
    yield h.p["note"](
        f"Each split chooses among {fit.forest.max_features_} of p = {count(features, 'feature')}, "
        f"made from {count(columns, 'column')}."
    )


def score_table(choices: Choices, fit: Fit, second: SecondScores) -> Markup:
    classify, rows = fit.problem.classify, []

    def scored(value: float, model: str) -> Markup:
        return bar(value, 0, 1, score(value, classify), f"of-{model}")

    for model, marks in fit.marks.items():
        auc = "none" if marks.second is None else f"{marks.second:.3f}"
        other = auc if classify else figure(marks.second or 0)
        which = f"{len(marks.truth):,} {'training' if model == 'oob' else 'test'}"
        rows.append(row(MODELS[model], scored(marks.score, model), other, which))
    for holdout, value in second.items():
        way = join("new ", text(holdout.column, 24)) if holdout.kind == "groups" else "latest rows"
        follow = cell(doubts.test_on(choices, holdout), colspan=2)
        rows.append(row(("Forest, ", way), scored(value, "forest"), follow))
    head = ["Model", score_name(classify).capitalize(), "AUC" if classify else "Mean miss", "Rows"]
    return scrolling("Scores", table(head, rows, "data scores"))


def compare(fit: Fit) -> str:
    classify, rows = fit.problem.classify, len(fit.problem.test)
    baseline, tree, forest = (fit.marks[model] for model in ("baseline", "tree", "forest"))
    unseen = " that it never saw" * (fit.problem.holdout.kind == "random")
    sentence = (
        f"On {rows:,} {rows_tested(fit.problem.holdout)}{unseen}, the forest "
        f"{pieces.achieves(forest.score, classify)}, against {score(tree.score, classify)} for "
        f"one tree and {score(baseline.score, classify)} for the baseline."
    )
    if rows < FEW_TEST_ROWS:
        return f"{sentence} So few rows make any score mostly luck: try another seed."
    blocks = fit.problem.blocks()
    if forest.score <= baseline.score or not scoring.clearly_differ(forest, baseline, blocks):
        return f"{sentence} By this score it is not clearly better than the baseline."
    if not scoring.clearly_differ(forest, tree, blocks):
        return f"{sentence} The forest and one tree do about the same, allowing for luck."
    winner = "The forest beats one tree" if forest.score > tree.score else "Here one tree wins"
    return f"{sentence} {winner} by more than luck."


def confusion(fit: Fit) -> Markup:
    """Each cell is shaded by its share of its row: green on the diagonal, grey off it."""
    counts = scoring.confusion(fit.marks["forest"])
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)

    def shaded(true: int, said: int) -> Markup:
        style = f"--share:{shares[true, said]:.0%}"
        return h.span["agreed" * (true == said)](f"{counts[true, said]:,}", style=style)

    names = [text(name, 24) for name in fit.problem.dataset.classes]
    places = range(len(names))
    rows = (row(names[true], *(shaded(true, said) for said in places)) for true in places)
    matrix = table([h.span["note"]("True ↓ Predicted →"), *names], rows, "data confusion")
    caption = h.p["caption"]("What the forest said about the test rows")
    return h.div(caption, scrolling("Confusion matrix", matrix, kind="tall"))


def roc_curves(desk: Desk, fit: Fit) -> Markup:
    classes, forest = fit.problem.dataset.classes, fit.marks["forest"]
    present = np.unique(forest.truth).tolist()
    if len(present) < 2:
        return note("The test rows hold one class only, so there is no ROC curve.")
    options = {label: classes[label] for label in present}
    usual = present[-1 if len(classes) == 2 else 0]
    label, menu = pieces.view_pick(desk.view, "roc_class", "ROC curve for", options, usual)
    alt = (
        f"ROC curves for “{classes[label]}”. Over all classes the forest’s AUC is "
        f"{forest.second:.3f} and one tree’s is {fit.marks['tree'].second:.3f}."
    )
    return h.div["roc"](menu, pieces.chart(charts.roc(fit, label), "roc", alt))
