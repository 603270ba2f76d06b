"""Why the forest answers as it does: the steps Trees and What if."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from labs.forest import Node
from labs.tables.phrases import quoted
from labs.workbench.scoring import Fit
from labs.workbench.what_if import Account, Field, account, form
from pages.parts.draw.fields import slider
from pages.parts.draw.markup import Child, Markup, h, join, picture
from pages.parts.draw.table import row, scrolling, table
from pages.parts.draw.trees import diagram
from pages.parts.draw.words import count, figure, signed
from pages.parts.host import state
from pages.parts.lesson.controls import action
from pages.workbench import pieces
from pages.workbench.choices import View, look
from pages.workbench.desk import Desk
from pages.workbench.pieces import bar, bench, note, say, text
from pages.workbench.tasks import attempt

DEEPEST = 8
CLASS_COLOURS = 6  # later classes are all grey
DRAWS = note(
    "A draw is one row of the tree’s bag, and a row can be drawn more than once. Each box says "
    "what the tree would answer if it stopped there. Dots mean that the tree goes on."
)
MOVES = note(
    "Each question on a tree’s path moves its answer. A bar adds up the moves that one column "
    "made, averaged over the trees. It describes the forest, not cause and effect."
)


def show_trees(desk: Desk, fit: Fit) -> Markup:
    depth, several = desk.view.levels, bool(desk.view.five_trees)
    to = pieces.keeps_number("levels", 1, DEEPEST)
    levels = slider("Levels shown", "levels", depth, range(1, DEEPEST + 1), "{}".format, **to)
    switch = pieces.view_flag(desk.view, "five_trees", "The first five")
    number, box = pieces.view_number(desk.view, "tree", "Tree", fit.plan.trees, disabled=several)
    numbers = range(1, 6) if several else [number]
    sentence = describe_trees(fit, numbers[0])
    drawn = picture(trees(fit, numbers, depth), alt=sentence, script=True)
    return join(h.div["row-of which-trees"](levels, box, switch), drawn, say(sentence), DRAWS)


def trees(fit: Fit, numbers: Sequence[int], depth: int) -> Markup:
    problem = fit.problem

    def label(node: Node) -> Child:
        says: Child
        if classes := problem.dataset.classes:
            name = int(fit.forest.classes_[node.value.argmax()])
            mark = h.i[f"mark class-{min(name, CLASS_COLOURS)}"]()
            says = mark, text(classes[name], 30), f" {node.value.max():.0%}"
        else:
            says = f"mean {figure(node.value)}"
        draws: list[Child] = [count(node.draws, "draw")]
        if node.is_leaf:
            return h.b(says), h.span["note"](draws)
        if problem.has_gaps[node.feature]:
            draws += h.br(), f"if missing: {'yes' if node.missing_left else 'no'}"
        asks = problem.encoding.question(node.feature, node.threshold)
        return h.b(asks, "?"), h.span(says), h.span["note"](draws)

    def drawn(number: int) -> Markup:
        tree = fit.forest.estimators_[number - 1]
        leaves = count(tree.node_count // 2 + 1, "leaf", "leaves")
        size = h.span["note"](f"{count(tree.depth, 'level')} deep, {leaves}")
        title = h.p(h.b(f"Tree {number}"), " ", size)
        return h.section(title, diagram(tree, label, depth=depth - 1))

    return h.div["trees"](map(drawn, numbers))


def describe_trees(fit: Fit, number: int) -> str:
    root, encoding = fit.forest.estimators_[number - 1].root, fit.problem.encoding
    if root.is_leaf:
        return f"Tree {number} asks nothing: its bag cannot be split within these limits."
    column = encoding.features[root.feature]["column"]
    alike = np.isin(fit.forest.root_features_, encoding.groups[column]).sum()
    return (
        f"Tree {number} first asks whether {encoding.question(root.feature, root.threshold)}. "
        f"{quoted(column)} opens {alike:,} of the {count(fit.plan.trees, 'tree')}."
    )


def show_what_if(desk: Desk, fit: Fit) -> Markup:
    problem, classes, view = fit.problem, fit.problem.dataset.classes, desk.view
    number, chooser = pieces.view_number(view, "test_row", "Start from test row", len(problem.test))
    start, label = number - 1, 0
    if classes:
        said = int(fit.marks["forest"].predicted[start])
        options = dict(enumerate(classes))
        label, labels = pieces.view_pick(view, "explained", "Explain the chance of", options, said)
        chooser += labels
    names, switch = pieces.first_columns(view, list(fit.impurity))
    undo = action("Undo my changes", partial(look, typed=View.typed))
    beside = chooser, switch, undo, MOVES
    run = attempt("Finding the row", problem, start, lambda report: form(problem, start))
    if not (fields := run.value):
        return bench(beside, say(run.refusal))
    typed = view.typed[1] if view.typed[0] == start else {}
    values = {
        name: field.parse(typed[str(place)]) if str(place) in typed else field.start
        for place, (name, field) in enumerate(fields.items())
    }
    found = account(fit, values, label)
    changed = any(values[name] != field.start for name, field in fields.items())
    about = f"what if {state.fingerprint(*fields, problem.test[start])}"
    to = state.on(about, lambda sent: look(typed=(start, {**typed, **sent})))
    return bench(
        beside,
        h.div(what_if_table(fit, fields, values, found, names), **to),
        say(describe_what_if(fit, start, label, found, changed)),
    )


def amount(value: float, classify: bool) -> str:
    return f"{value:z.1%}" if classify else figure(value)


def _input(place: int, name: str, field: Field, value: Any) -> Markup:
    if field.kind == "category":
        options = {str(at): label for at, label in enumerate(field.options)}
        return pieces.menu(place, name, options | {"": "(missing)"}, field.spell(value))
    kind = "number" if field.kind == "number" else "time" if field.time_alone else "datetime-local"
    hints = {"aria_label": name, "placeholder": "missing"}
    return h.input(name=place, type=kind, step="any", value=field.spell(value), **hints)


def what_if_table(
    fit: Fit, fields: dict[str, Field], values: dict[str, Any], found: Account, names: list[str]
) -> Markup:
    """A form with a bar beside each value. Columns beyond `names` share one last bar."""
    classify, places = fit.problem.classify, {name: place for place, name in enumerate(fields)}
    rest = [size for name, size in found.pushes.items() if name not in names]
    reach = max(abs(sum(rest)), *(abs(found.pushes[name]) for name in names)) or 1

    def push(size: float) -> Markup:
        words = f"{signed(100 * size, 1, plus=True)} pts" if classify else figure(size, "+")
        return bar(size, -reach, reach, words, "of-forest")

    def total(name: str, value: float) -> Markup:
        return row(h.b(name), "", h.b["total"](amount(value, classify)))

    rows = [total("Before any question", found.start)]
    for name in names:
        changed = (" ", h.span["note"]("changed")) if values[name] != fields[name].start else None
        entry = _input(places[name], name, fields[name], values[name])
        rows.append(row((text(name), changed), entry, push(found.pushes[name])))
    if rest:
        rows.append(row(count(len(rest), "other column"), "", push(sum(rest))))
    rows.append(total("The forest’s answer", found.answer))
    head = ["Column", "Value", "What it adds"]
    return scrolling("What-if row", table(head, rows, "data what-if"))


def describe_what_if(fit: Fit, row: int, label: int, found: Account, changed: bool) -> str:
    problem, dataset = fit.problem, fit.problem.dataset
    spell = partial(amount, classify=problem.classify)
    if classes := dataset.classes:
        whose = "it" if label == found.winner else quoted(classes[label])
        winner = quoted(classes[found.winner])
        says = f"{winner}, and gives {whose} a chance of {spell(found.answer)}"
        truth = quoted(classes[problem.y_test[row]])
    else:
        says, truth = spell(found.answer), figure(problem.y_test[row])
    (place,) = dataset.file_rows(problem.test[[row]])
    if changed:
        before = spell(fit.marks["forest"].answers[row, label])
        sentence = f"With your changes the forest says {says}. Before them it was {before}."
    else:
        sentence = f"For row {place:,} of the file the forest says {says}. The truth is {truth}."
    name, size = max(found.pushes.items(), key=lambda item: abs(item[1]))
    if not size:
        return sentence
    return f"{sentence} {quoted(name)} moves the answer most, {'up' if size > 0 else 'down'}wards."
