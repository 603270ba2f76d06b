"""What would make a score look better, or mean less, than it seems."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from .matrix import LARGEST, date_part
from .phrases import counted, listed, quoted
from .roles import natural_kind

SAMPLE_ROWS = 2_000
FEWEST_ROWS = 30  # with fewer, some column fits by chance
FEWEST_ERRORS = 5  # likewise for the rows that the commonest class gets wrong
GIVEAWAY = 0.9  # the share of the baseline's error that one column removes
RARE_ROWS = 10
RARE_SHARE = 0.02


def find_cautions(inputs: pd.DataFrame, y: np.ndarray, classes: tuple[str, ...]) -> Iterator[str]:
    sample = np.random.default_rng(0).permutation(len(y))[:SAMPLE_ROWS]
    if names := [
        name
        for name, few in inputs.iloc[sample].items()
        if (_is_copy(few, y[sample]) and _is_copy(inputs[name], y))
        or (len(y) >= FEWEST_ROWS and _skill(few, y[sample], bool(classes)) >= GIVEAWAY)
    ]:
        yield (
            f"{listed(names)} {'alone all but gives' if len(names) == 1 else 'each all but give'} "
            "the target away; leave out any column that is only known once the answer is."
        )
    if not classes and len(parts := _summands(inputs.iloc[sample], y[sample])) > 1:
        yield f"A weighted sum of {listed(parts)} all but gives the target away."
    rows = pd.DataFrame({"inputs": pd.util.hash_pandas_object(inputs, index=False), "y": y})
    if copies := int(rows.duplicated().sum()):
        yield (
            f"{counted(copies, 'row')} of {len(y):,} {'repeats' if copies == 1 else 'repeat'} an "
            "earlier row in every column used; if they are copies of one record, they flatter the "
            "test and out-of-bag scores."
        )
    sizes = dict(zip(classes, np.bincount(y), strict=True)) if classes else {}
    fewest = max(RARE_ROWS, RARE_SHARE * max(sizes.values(), default=0))
    if rare := [f"{quoted(name)} ({counted(n, 'row')})" for name, n in sizes.items() if n < fewest]:
        yield f"Scores say little about rare classes: {listed(rare, quote=False)}."


def _is_copy(column: pd.Series, y: np.ndarray) -> bool:
    """Whether each value stands for one value of the target, and the other way round."""
    codes, values = column.factorize(sort=True)
    known = codes >= 0
    answers, places = np.unique(y[known], return_inverse=True)
    if 2 * known.sum() < len(y) or len(values) != len(answers) or len(answers) == 1 < len(set(y)):
        return False
    if 2 * len(values) > known.sum():  # values that seldom repeat would pair up by chance
        return len(set(codes[known] - places)) == 1 or len(set(codes[known] + places)) == 1
    return len(np.unique(codes[known] * len(values) + places)) == len(values)


def _skill(column: pd.Series, y: np.ndarray, classify: bool) -> float:
    """The share of the baseline's error that a tree on this column removes, on unseen rows."""
    # Here, so that a process that only reads a table does not spend a second on the import.
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    kind = natural_kind(column)
    if kind == "date":
        column = date_part(column, "date")
    places = column.factorize()[0] if kind == "category" else column.rank().fillna(0)
    x, half = np.asarray(places, dtype=float).reshape(-1, 1), len(y) // 2
    if classify:
        tree = DecisionTreeClassifier(max_leaf_nodes=2 * (y.max() + 1), random_state=0)
        error = np.mean(tree.fit(x[:half], y[:half]).predict(x[half:]) != y[half:])
        missed = len(y[half:]) - np.bincount(y[half:]).max()
        baseline = missed / len(y[half:]) if missed >= FEWEST_ERRORS else 0
    else:
        tree = DecisionTreeRegressor(min_samples_leaf=2, max_leaf_nodes=64, random_state=0)
        error = np.mean((tree.fit(x[:half], y[:half]).predict(x[half:]) - y[half:]) ** 2)
        baseline = y[half:].var()
    return float(1 - error / baseline) if baseline else 0.0


def _summands(inputs: pd.DataFrame, y: np.ndarray) -> list[str]:
    """The columns that add up to the target, as sales less costs do to profit."""
    numbers = inputs.select_dtypes("number").dropna(axis=1).astype(float).clip(-LARGEST, LARGEST)
    numbers = numbers.loc[:, numbers.std() > 0]
    if numbers.shape[1] < 2 or len(y) < numbers.shape[1] + FEWEST_ROWS or not y.std():
        return []
    x = ((numbers - numbers.mean()) / numbers.std()).to_numpy()
    scaled = (y - y.mean()) / y.std()
    weights = np.linalg.lstsq(x, scaled, rcond=1e-6)[0]
    fits = np.mean((x @ weights - scaled) ** 2) <= 1e-6
    return numbers.columns[fits & (np.abs(weights) > 0.01)].tolist()
