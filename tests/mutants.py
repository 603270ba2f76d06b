"""Tests the coding checks: drafts that differ from a right one in one small way.

`python -m tests.mutants [ours|lists|arrays]` tries them all, which takes some minutes.
"""

import ast
import sys
import warnings
from collections import Counter
from copy import deepcopy
from unittest.mock import patch

import numpy as np

from labs import plain_forest
from labs.coding import checks
from labs.coding.checks import judging, randomness, running, splits, trees, votes
from labs.coding.stages import SOLUTION
from tests.solutions import RIGHT

SWAPS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.Eq: [ast.NotEq, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Gt],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
TWINS = [
    ("left", "right"),
    ("below", "above"),
    ("all", "any"),
    ("min", "max"),
    ("argmax", "argmin"),
]
TWINS += [("mean", "sum"), ("offered", "shuffled"), ("judges", "trees"), ("m", "n_trees")]
OTHER = dict(TWINS) | {second: first for first, second in TWINS}
# What a hurried learner does to a value: cuts it short, rounds it, or drops its repeats.
SLOPPY = ["{}[:-1]", "{}[1:]", "{}[:8]", "{}[:50]", "np.unique({})", "np.round({}, 2)", "({} + 1)"]


def variants(node, sloppy):
    """Each is an expression or an operator that could stand in its place."""
    yield from (kind() for kind in SWAPS.get(type(node), ()))
    match node:
        case ast.Constant(bool(truth)):
            yield ast.Constant(not truth)
        case ast.Constant(int(number)):
            yield from (ast.Constant(number + step) for step in (-1, 1))
        case ast.UnaryOp(operand=inner):
            yield inner
        case ast.Compare() | ast.BoolOp():
            yield from map(ast.Constant, (True, False))
        case ast.Attribute(value, name, ast.Load()) if name in OTHER:
            yield ast.Attribute(value, OTHER[name], ast.Load())
        case ast.Name(name, ast.Load()) if name in OTHER:
            yield ast.Name(OTHER[name], ast.Load())
    if isinstance(node, ast.Name | ast.Call | ast.Subscript) and not hasattr(node, "spared"):
        yield from (ast.parse(way.format(ast.unparse(node))).body[0].value for way in sloppy)


def mutants(draft, sloppy):
    """By the line that has changed."""
    module = ast.parse(draft)
    for node in ast.walk(module):
        if isinstance(node, ast.FunctionDef):
            node.returns, node.body = None, node.body[bool(ast.get_docstring(node)) :]
        elif isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.Call | ast.Attribute):
            (node.func if isinstance(node, ast.Call) else node.value).spared = True
        if isinstance(getattr(node, "ctx", None), ast.Store):
            node.spared = True
    lines, found = ast.unparse(module).splitlines(), {}

    def note():
        text = ast.unparse(module)
        for before, after in zip(lines, text.splitlines(), strict=False):
            if before != after:
                found.setdefault(after.strip(), text)

    for parent in list(ast.walk(module)):
        for field, held in list(ast.iter_fields(parent)):
            children = held if isinstance(held, list) else [held]
            for place, child in enumerate(children):
                for variant in variants(deepcopy(child), sloppy):
                    changed = [*children[:place], variant, *children[place + 1 :]]
                    setattr(parent, field, changed if isinstance(held, list) else variant)
                    note()
            setattr(parent, field, held)
    return found


def fresh_calls(stage):
    """Inputs that the checks do not use, each with a test of whether an answer to it is right."""
    rng = np.random.default_rng(99)
    for rows, columns in [*[(5, 2), (9, 3), (16, 4)] * 8, (90, 2), (10, 70)]:
        X = rng.choice(rng.normal(size=rng.choice((2, 4, 500))), (rows, columns))
        y, m = (
            np.r_[0, 1, rng.integers(rng.choice((2, 4)), size=rows - 2)],
            rng.integers(columns) + 1,
        )
        forest, bags = plain_forest.grow_forest(X, y, 3, 1, rng)
        yield {
            "gini": ("gini", [y], lambda got, y: abs(got - plain_forest.gini(y)) < 1e-9),
            "best-split": ("best_split", [X, y, rng.permutation(columns)[:m]], is_best),
            "tree": ("grow_tree", [X, y, columns, "rng"], lambda *case: not trees.tree_fault(*case)),
            "predict": ("predict_tree", [forest[0], X[0]], lambda got, *case: [got] == trees.walk(*case)),
            "bootstrap": ("grow_forest", [X, y, 3, m, "rng"], is_forest),
            "features": ("grow_tree", [X, y, m, "rng"], lambda *case: not trees.tree_fault(*case)),
            "vote": ("predict_forest", [forest, X[0]], lambda got, *case: got in votes.majority(*case)),
            "oob": ("oob_error", [forest, bags, X, y], is_error),
        }[stage]  # fmt: skip


def is_best(got, *case):
    return any(splits.same_split(got, each, *case) for each in splits.best_splits(*case))


def is_forest(*case):
    return not randomness.forest_fault(*case)


def is_error(got, *case):
    return any(judging.close(got, each) for each in votes.oob_errors(*case))


def answers(stage, draft, calls):
    code = running.Code(SOLUTION)
    code.ours |= {"Leaf": plain_forest.Leaf, "Split": plain_forest.Split}
    code.load(stage, draft, checks.STAGES[stage][0])
    for name, case, _ in calls:
        yield code.call(name, *(code.rng if isinstance(each, str) else each for each in case))


def fates(stage, draft, sloppy=()):
    """By its changed line, what became of each mutant. "WRONG" is one that should not have passed."""
    calls = list(fresh_calls(stage))
    usual = [running.shown(each, 99) for each in answers(stage, draft, calls)]

    def fate(mutant):
        if not checks.run(SOLUTION, {stage: mutant}, stage)["passed"]:
            return "fails"
        try:
            got = list(answers(stage, mutant, calls))
        except running.Failure:
            return "WRONG"
        if [running.shown(each, 99) for each in got] == usual:
            return "gives the same answers"
        right = all(
            is_right(each, *case) for each, (_, case, is_right) in zip(got, calls, strict=True)
        )
        return "gives other right answers" if right else "WRONG"

    with (
        patch.object(judging, "SHRINK_SECONDS", 0),
        patch.object(running, "CALL_SECONDS", 2),
        warnings.catch_warnings(action="ignore"),
    ):
        return {line: fate(mutant) for line, mutant in mutants(draft, sloppy).items()}


if __name__ == "__main__":
    for style in sys.argv[1:] or RIGHT:
        for stage, draft in RIGHT[style].items():
            found = fates(stage, draft, SLOPPY if style == "ours" else ())
            print(style, stage, dict(Counter(found.values())), flush=True)
            for line, fate in found.items():
                if fate in ("WRONG", "gives other right answers"):
                    print(f"    {fate}: {line}")
