"""The stages "bootstrap" and "features". What is random is judged over many draws."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np

from .inputs import extremes, needles, table, tables
from .judging import judge
from .running import Code, shown
from .trees import better_features, check_tree, nodes, tree_fault

REPEATS = 200  # a chance of 1 in 6 is missed this often in a row once in 10**15 runs
LUCK = 7  # standard deviations
NO_SEED = "Draw from rng, and set no seed of your own."
PLACES = {"": "The root", "L": "The left child", "R": "The right child", 2: "A lower split"}
PLACES |= {4: "A deep split"}  # by the way to a split, or by its least depth


def are_below(limit: int, numbers: Any) -> bool:
    whole = isinstance(numbers, Collection) and getattr(numbers, "ndim", 1) == 1
    return whole and all(isinstance(at, int | np.integer) and 0 <= at < limit for at in numbers)


def numbers_below(code: Code, answer: Any, limit: int, what: str) -> list[int]:
    wanted = f"Give a list or an array of {what} numbers, each an int from 0 to {limit - 1}."
    code.require(are_below(limit, answer), wanted)
    return list(map(int, answer))


def check_bags(code: Code, answers: Iterable[Any], rows: int) -> None:
    bags = []
    for answer in answers:
        bags.append(numbers_below(code, answer, rows, "row"))
        code.require(len(bags[-1]) == rows, "A bag has as many draws as there are rows.")
    seen = np.mean([len(set(bag)) for bag in bags]) / rows
    code.require(
        seen < 1,
        f"Drawing without replacement: no row came twice in {len(bags)} bags, so every tree "
        "would see the same rows. Put each row back after it is drawn.",
    )
    counts = np.bincount(np.concatenate(bags), minlength=rows)
    varied = len(set(map(tuple, bags))) > 1
    code.require(varied or (rows == 2 and not counts[-1]), f"Every bag is the same. {NO_SEED}")
    odd = np.abs(counts - len(bags)).argmax()
    code.require(
        abs(counts[odd] - len(bags)) < LUCK * len(bags) ** 0.5,
        f"Every row must have the same chance. In {len(bags)} bags, row {odd} came {counts[odd]} times.",
    )
    usual = 1 - (1 - 1 / rows) ** rows
    code.require(
        abs(seen - usual) < LUCK * (0.13 / rows / len(bags)) ** 0.5,
        f"These bags hold {seen:.1%} of the rows on average. Independent draws give {usual:.1%}.",
    )


def forest_fault(
    forest: Any, X: np.ndarray, y: np.ndarray, n_trees: int, m: int, *_: Any, rows: Any = np.array
) -> str:
    """`rows` makes of a bag the rows that its tree should have grown on."""
    match forest:
        case [Collection() as trees, Collection() as bags] if len(trees) == len(bags) == n_trees:
            pairs = zip(trees, bags, strict=True)
        case _:
            return "Return two lists, the trees and their bags, with n_trees items in each."
    for tree, bag in pairs:
        if not are_below(len(y), bag) or len(bag) != len(y):
            return "Each bag must hold as many row numbers as there are rows."
        own = rows(list(bag))
        if fault := tree_fault(tree, X[own], y[own], m):
            return f"A tree is not one that grow_tree gives for its bag and m. {fault}"
    return ""


def check_hiding(
    code: Code, grow: Callable[..., Any], places: Collection[Any], advice: str
) -> None:
    """What a tree must sometimes do, if each of its splits is offered m fresh features of 3."""
    rng = np.random.default_rng(4)
    for m, rank in ((1, "worst"), (2, "second best")):
        unseen = {
            place: f"With m = {m}, a split must sometimes take the {rank} of 3 features. "
            f"{PLACES[place]} never did, so too little is hidden from it. {advice}"
            for place in places
        }
        if m == 1:
            unseen["tree"] = "Features drawn once a tree: draw fresh ones at every split."
            unseen["pair"] = "The two sides of a split share one draw. Each needs fresh features."
        for _ in range(REPEATS):
            X = np.column_stack([rng.permutation(20) + 1.0 for _ in range(3)])
            grown = nodes(*grow(X, rng.integers(3, size=len(X)), m))
            asked = {way: (at.feature, *rows) for way, at, *rows in grown if hasattr(at, "feature")}
            for way, (feature, *rows) in asked.items():
                place = way if way in PLACES else min(4, len(way) // 2 * 2)
                if place in unseen and better_features(feature, *rows) == 3 - m:
                    del unseen[place]
                if feature != asked[""][0]:
                    unseen.pop("tree", "")
                if feature != asked.get(f"{way[:-1]}R", [feature])[0] and way:
                    unseen.pop("pair", "")
            if not unseen:
                break
        for message in unseen.values():
            raise code.failure(message, call=f"{REPEATS} random tables, a tree on each", got="")


def check_bootstrap(code: Code) -> None:
    def forest(X: np.ndarray, y: np.ndarray, n_trees: int, m: int) -> Any:
        grown = code.call("grow_forest", X, y, n_trees, m, code.rng)
        code.require(not (fault := forest_fault(grown, X, y, n_trees, m)), fault)
        return grown

    def one_tree(X: np.ndarray, y: np.ndarray, m: int) -> Any:
        (tree,), (bag,) = forest(X, y, 1, m)
        return tree, X[list(bag)], y[list(bag)]

    for rows in (2, 3, 10, 600):
        check_bags(code, (code.call("draw_bag", rows, code.rng) for _ in range(REPEATS)), rows)
    cases = [
        (X, y, 2 + len(y) % 3, m, code.rng)
        for X, y in tables(0, [*range(4, 18), 30])
        for m in {X.shape[1], (X.shape[1] + 1) // 2}
    ]
    cases += [(X, y, 1, X.shape[1], code.rng) for X, y in extremes()]
    mistakes = {
        "The trees grow on all the rows. Give each its own bag: X[bag] and y[bag].": (
            partial(forest_fault, rows=lambda bag: np.arange(len(bag)))
        ),
        "The trees see each row of a bag only once. Keep the repeats: X[bag] and y[bag].": (
            partial(forest_fault, rows=np.unique)
        ),
    }
    judge(code, "grow_forest", cases, forest_fault, mistakes)
    twins = table((1, 1), (2, 2), (3, 3)), np.array([0, 1, 0])
    earlier, bags = (forest(*twins, REPEATS, 1)[1] for _ in range(2))
    code.require(len(set(map(shown, bags))) > 1, "All the trees share one bag. Draw one for each.")
    code.require(shown(bags) != shown(earlier), f"Two forests got the same bags. {NO_SEED}")
    check_bags(code, bags, 3)
    check_hiding(code, one_tree, [""], "Pass m and rng on to grow_tree.")
    first = {getattr(tree, "feature", None) for tree in forest(*twins, REPEATS, 1)[0]}
    code.require(first >= {0, 1}, f"All the trees draw the same features. {NO_SEED}")


def check_offers(code: Code) -> None:
    def offers(X: np.ndarray, m: int, repeats: int) -> Iterator[list[int]]:
        for _ in range(repeats):
            answer = code.call("offer_features", X, m, code.rng)
            yield numbers_below(code, answer, X.shape[1], "column")

    for columns, m in ((2, 1), (2, 2), (4, 1), (4, 2), (5, 4), (14, 13)):
        counts, even = Counter[frozenset[int]](), 4 * REPEATS / math.comb(columns, m)
        for offer in offers(table([1] * columns, [2] * columns), m, 4 * REPEATS):
            code.require(len(offer) == m, "Offer m features when every feature can split the rows.")
            code.require(len(set(offer)) == m, "A feature is offered twice. They must all differ.")
            counts[frozenset(offer)] += 1
        for some in map(frozenset, itertools.combinations(range(columns), m)):
            code.require(
                abs(counts[some] - even) < LUCK * even**0.5,
                f"Each choice of features must have the same chance. In {4 * REPEATS} calls, "
                f"{sorted(some)} came {counts[some]} times.",
            )
    for offer in offers(table((1, 5, 1, 1), (2, 5, 2, 2)), 2, 60):
        code.require(len(offer) == 2, "Offer only m features if one of them can split the rows.")
    for (X, _), m in itertools.product(needles(), (1, 2)):
        useful = np.ptp(X, axis=0).argmax()
        why = f"Only feature {useful} can split these rows. Offer it, or the tree stops too early."
        for offer in offers(X, m, 8):
            code.require(useful in offer, why)


def check_features(code: Code) -> None:
    def one_tree(X: np.ndarray, y: np.ndarray, m: int) -> Any:
        tree = code.call("grow_tree", X, y, m, code.rng)
        code.require(not (fault := tree_fault(tree, X, y, m)), fault)
        return tree, X, y

    check_offers(code)
    check_tree(code)
    check_hiding(code, one_tree, PLACES, "Give best_split only what offer_features offers.")
    rows = tables(0, [*range(3, 18)] * 3)
    cases = [(X, y, m, code.rng) for X, y in rows for m in range(1, X.shape[1])]
    cases += [(X, y, 1, code.rng) for X, y in needles()] * 3
    judge(code, "grow_tree", cases, tree_fault)
