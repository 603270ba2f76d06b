"""What a draft is tried on: every tiny input, then larger and irregular ones."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from .running import Code, Names

Rows = tuple[np.ndarray, np.ndarray]
# Kinds of column: few values, many values, tiny gaps, and numbers too long for a float32.
COLUMNS = np.r_[-4:5] / 4, np.r_[-9000:9000] / 1000, np.r_[:30] / 1e7, np.r_[:30] + 1.7e9


def table(*rows: Any) -> np.ndarray:
    return np.array(rows, float).reshape(len(rows), -1)


def groups() -> list[list[int]]:
    """Every group of up to four labels from three classes, and larger ones with more classes."""
    rng = np.random.default_rng(0)
    small = (itertools.product(range(3), repeat=size) for size in range(1, 5))
    sizes = itertools.product((5, 6, 9, 14, 25, 60, 150, 700), (2, 2, 3, 5, 12, 70))
    large = (rng.integers(classes, size=size).tolist() for size, classes in sizes)
    return [*map(list, itertools.chain(*small)), *large]


def tables(tiny_rows: int, sizes: Sequence[int]) -> Iterator[Rows]:
    """One feature with every way to give its rows two classes, and then random tables."""
    columns: list[Sequence[int]] = [(1, 2), (1, 1), (1, 2, 3), (1, 1, 2), (1, 1, 1), (1, 1, 2, 2)]
    for column in [*columns, *(range(1, rows + 1) for rows in range(4, tiny_rows + 1))]:
        for labels in itertools.product(range(2), repeat=len(column)):
            yield table(*column), np.array(labels)
    rng = np.random.default_rng(1)
    for place, rows in enumerate(sizes):
        kinds = (COLUMNS[kind] for kind in rng.integers(4, size=1 + place % 5))
        pools = (values[: rng.choice((1, 2, 9999, 9999, 9999))] for values in kinds)
        X = np.column_stack([rng.choice(pool, rows) for pool in pools])
        yield X, rng.choice(((0, 1), (0, 1, 2), (1, 4, 5, 11))[place % 3], rows)


def extremes() -> Iterator[Rows]:
    """Tables that are wide, long and noisy, all but pure, or end in large mixed leaves."""
    rng = np.random.default_rng(7)
    wide = np.column_stack([rng.integers(2, size=(12, 60)), np.arange(12.0)])
    yield wide, np.arange(12) // 6
    yield rng.normal(size=(130, 2)).round(3), rng.integers(2, size=130)
    for odd in (0, 250, 499):
        yield table(*np.arange(500) == odd), (np.arange(500) == odd).astype(int)
    yield table(*np.arange(400) % 2), np.repeat((0, 2, 1), (120, 160, 120))
    long = rng.permutation(300)
    yield from ((table(*long**2), (long >= cut).astype(int)) for cut in (130, 173))


def needles() -> Iterator[Rows]:
    """One cell differs from the rest of its column, and its row has a class of its own."""
    shapes = (3, 2), (3, 4), (60, 55)
    for (rows, columns), row, column in itertools.product(shapes, (0, 1, -1), (0, -1)):
        X, y = np.tile(np.arange(columns) + 5.0, (rows, 1)), np.zeros(rows, int)
        X[row, column], y[row] = X[row, column] + (1, -0.25, 1e-7)[row], 1
        yield X, y


def random_tree(code: Code, X: np.ndarray, depth: int, rng: np.random.Generator) -> Any:
    """Its thresholds are values of X, so some rows lie exactly on them."""
    if depth <= 0:
        return code.ours["Leaf"]((0, 1, 1, 0, 2, 11)[rng.integers(6)])
    feature = int(rng.integers(X.shape[1]))
    sides = (random_tree(code, X, depth - int(rng.integers(1, 3)), rng) for _ in range(2))
    return code.ours["Split"](feature, float(X[rng.integers(len(X)), feature]), *sides)


def fewer(count: int) -> Iterator[np.ndarray]:
    """The places that stay when a half is left out, then a quarter, and at last each single one."""
    size = count
    while size := size // 2:
        for start in range(0, count, size):
            yield np.delete(np.arange(count), slice(start, start + size))


def simpler(case: Names) -> Iterator[Names]:
    """Changes that each make these arguments easier to read."""
    for kept in fewer(len(case.get("trees", ()))):
        yield {key: [case[key][at] for at in kept] for key in case.keys() & {"trees", "bags"}}
    for kept in fewer(len(case["y"] if "y" in case else case.get("labels", ()))):
        change = {key: np.asarray(case[key])[kept] for key in case.keys() & {"X", "y", "labels"}}
        if "bags" in case:
            bags = (np.searchsorted(kept, bag[np.isin(bag, kept)]) for bag in case["bags"])
            change["bags"] = [np.resize(bag, len(kept)) for bag in bags]
        yield {"labels": change["labels"].tolist()} if type(case.get("labels")) is list else change
    for kept in fewer(case["X"].shape[1] if case.keys() & {"features", "m"} else 0):
        features = np.flatnonzero(np.isin(kept, case.get("features", ())))
        yield {"X": case["X"][:, kept], "features": features, "m": min(case.get("m", 1), len(kept))}
    if hasattr(case.get("tree"), "threshold"):
        yield from ({"tree": case["tree"].left}, {"tree": case["tree"].right})
    if case.keys() & {"features", "m"}:
        ranks = [np.unique(column, return_inverse=True)[1] + 1.0 for column in case["X"].T]
        if not np.array_equal(ranks, case["X"].T):
            yield {"X": np.column_stack(ranks)}
