"""The Tune step: try a grid of settings on the training rows, and take one."""

from collections.abc import Sequence
from dataclasses import astuple
from functools import partial
from typing import Any

from labs.tables.phrases import quoted
from labs.workbench import tuning
from labs.workbench.plan import Plan
from labs.workbench.problem import FOLDS, Problem
from labs.workbench.scoring import Fit
from labs.workbench.tuning import Method, Trial
from pages.parts.draw.markup import Child, Markup, h
from pages.parts.draw.table import row, scrolling, table
from pages.parts.draw.words import count
from pages.parts.host import state
from pages.parts.lesson.controls import action
from pages.parts.lesson.settings import Choice
from pages.workbench.choices import Search, look
from pages.workbench.desk import Desk
from pages.workbench.pieces import bar, bench, note, say, score, score_name, view_pick
from pages.workbench.settings import Settings
from pages.workbench.tasks import Attempt, Cost, attempt, shelf

FOLDS_ALONE: dict[Method, str] = {"folds": "Cross-validation"}
METHODS: dict[Method, str] = {**FOLDS_ALONE, "oob": "Out-of-bag"}
OPENING_GRID: dict[str, list[Any]] = {
    "features": ["sqrt", "third", "all"],
    "depth": [0, 5],
    "split": [2],
    "leaf": [1, 5],
}
TERMS = note(
    "Cross-validation holds out each part of the training rows in turn; the thin line is the "
    "spread over those parts. Out-of-bag needs only one forest a setting. The best of many "
    "scores is a little lucky, so judge your choice once, under Scores."
)


def follow(desk: Desk, fit: Fit) -> Attempt[list[Trial]]:
    if not (search := desk.view.search):
        return Attempt()
    problem, known = fit.problem, shelf().scores.setdefault(fit.problem, {})
    work = partial(tuning.search, problem, search.plans, search.method, known=known)
    return attempt("Trying settings", problem, search, work, Cost.of_forest(problem, *search.plans))


def show(desk: Desk, fit: Fit) -> Markup:
    problem, features = fit.problem, len(fit.problem.encoding.features)
    grid, search, run = OPENING_GRID | desk.view.grid, desk.view.search, follow(desk, fit)
    plans = tuning.candidates(fit.plan, {name: on for name, on in grid.items() if on}, features)
    trials = run.value or []
    tried = {trial.plan for trial in trials}
    waiting = [plan for plan in (search.plans if search else plans) if plan not in tried]

    # Out-of-bag rows are always random ones.
    methods = METHODS if problem.holdout.kind == "random" else FOLDS_ALONE
    method, judge = view_pick(desk.view, "method", "Judge by", methods, "folds")
    fresh = Search(plans, method, search.press + 1 if search else 0)
    label = f"Try {count(len(plans), 'setting')}"
    start = action(label, partial(look, search=fresh), "search", "primary")
    if search and trials:
        sentence = describe(search, trials, problem.classify) + describe_folds(problem)
    else:
        sentence = run.refusal or describe_plan(fresh, problem)
    beside = [grid_row(name, grid) for name in grid]
    results = trial_table(trials, waiting, fit)
    return bench(beside, h.div["row-of"](judge, start), results, say(sentence)) + TERMS


def grid_row(name: str, grid: dict[str, list[Any]]) -> Markup:
    """A button for each value of a setting."""
    rule = Settings.rules()[name]

    def pill(value: Any) -> Markup:
        words, on = rule.options[value] if isinstance(rule, Choice) else value, value in grid[name]
        after = [each for each in rule.values() if (each in grid[name]) != (each == value)]
        toggle = partial(look, grid=grid | {name: after})
        return action(words, toggle, f"{name} {value} {on:d}", aria_pressed=on)

    pills = h.div["pills"](pill(value) for value in rule.values() if value != "usual")
    return h.fieldset["choices"](h.legend(rule.label), pills)


def trial_table(found: Sequence[Trial], waiting: Sequence[Plan], fit: Fit) -> Markup:
    """The plans that were tried, best first, and then those still to come."""
    classify, features = fit.problem.classify, len(fit.problem.encoding.features)
    low = min((trial.score - (trial.spread or 0) for trial in found), default=0)
    high = max((trial.score + (trial.spread or 0) for trial in found), default=1)

    def use(plan: Plan) -> None:
        """Only what the row shows: not the number of trees, nor another name for the same m."""
        same = plan.offered(features) == fit.plan.offered(features)
        m = {} if same else {"features": plan.features}
        state.change(**m, depth=plan.depth, split=plan.split, leaf=plan.leaf)

    def line(plan: Plan, result: Markup, offer: Child = None) -> Markup:
        m = f"{plan.offered(features)} of {features}"
        choice = h.b("in use") if plan.effect(features) == fit.plan.effect(features) else offer
        return row(m, plan.depth or "any", plan.split, plan.leaf, result, choice)

    rows = []
    for place, trial in enumerate(found, 1):
        words, name = score(trial.score, classify), f"use {astuple(trial.plan)}"
        result = bar(trial.score, low, high, words, "of-forest dot", trial.spread or 0)
        offer = action("Use", partial(use, trial.plan), name, aria_label=f"Use number {place}")
        rows.append(line(trial.plan, result, offer))
    rows += [line(plan, h.span["note"]("not tried yet")) for plan in waiting]
    head = ["Features per split", "Depth", "Rows to split", "Rows per leaf"]
    head += [f"Validation {score_name(classify)}", h.span["spoken"]("Choice")]
    return scrolling("Settings tried", table(head, rows, "data trials"), kind="tall")


def describe_plan(search: Search, problem: Problem) -> str:
    each = f"up to {FOLDS} forests" if search.method == "folds" else "one forest"
    return (
        f"This search tries {count(len(search.plans), 'setting')} on the {len(problem.train):,} "
        f"training rows, with {each} of {search.plans[0].trees} trees for each. The test rows "
        f"play no part in it.{describe_folds(problem)}"
    )


def describe_folds(problem: Problem) -> str:
    return {
        "random": "",
        "groups": f" Rows with the same {quoted(problem.holdout.column)} stay in one fold.",
        "time": " Each fold is predicted from earlier rows only.",
    }[problem.holdout.kind]


def describe(search: Search, trials: list[Trial], classify: bool) -> str:
    best = trials[0]
    start = next(trial for trial in trials if trial.plan == search.plans[0])
    total = count(len(search.plans), "setting")
    among = total if len(trials) == len(search.plans) else f"the first {len(trials)} of {total}"
    how = "cross-validated" if search.method == "folds" else "out-of-bag"
    measure = f"{how} {score_name(classify)}"
    sentence = f"Among {among}, the best {measure} is {score(best.score, classify)}"
    if best is start:
        sentence += ", and it belongs to the setting that you began with."
    else:
        sentence += f", against {score(start.score, classify)} for the setting that you began with."
        if best.spread and best.score - start.score < best.spread:
            sentence += " That gain is smaller than the spread between folds."
    return f"{sentence} The test rows played no part."
