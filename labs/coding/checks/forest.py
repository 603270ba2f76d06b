"""The ending: a whole forest is grown, checked once more, mapped and scored."""

import numpy as np

from .judging import close
from .randomness import forest_fault
from .running import Code, Names, whole_numbers
from .trees import walk
from .votes import majority, oob_errors

ROWS, TEST_ROWS, TREES, MAP_CELLS = 120, 500, 25, 40
FOREST_SECONDS = 40


def sample(seed: int, rows: int = ROWS, stream: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Points in the unit square. Class 1 lies above a wave, which noise blurs."""
    rng = np.random.default_rng([seed, stream])
    X = rng.random((rows, 2))
    wave = 0.5 + 0.25 * np.sin(9 * X[:, 0])
    return X, (X[:, 1] + rng.normal(0, 0.1, rows) > wave).astype(int)


def measured(code: Code, m: int, seed: int) -> Names:
    """`map` runs from the top left. It is the winner's share of votes, negative for class 0."""
    # A few rows come first, on which a fault shows sooner and is easier to read.
    for rows, seconds in ((8, code.seconds), (ROWS, FOREST_SECONDS)):
        X, y = (part[:rows] for part in sample(seed))
        case, code.seconds = (X, y, TREES, m, np.random.default_rng([seed, 1])), seconds
        grown = code.call("grow_forest", *case)
        code.require(not (fault := forest_fault(grown, *case)), fault)
        trees, bags = list(grown[0]), list(map(whole_numbers, grown[1]))
        oob = code.call("oob_error", trees, bags, X, y)
        right = any(close(oob, each) for each in oob_errors(trees, bags, X, y))
        code.require(right, "This is not the forest’s out-of-bag error.")

    def answer(x: np.ndarray) -> int:
        winner = code.call("predict_forest", trees, x)
        code.require(winner in majority(trees, x), "This is not the trees’ most common answer.")
        return int(winner)

    def lean(x: np.ndarray) -> float:
        winner = answer(x)
        share = sum(int(walk(tree, x)[0]) == winner for tree in trees) / TREES
        return share if winner else -share

    middles = (np.arange(MAP_CELLS) + 0.5) / MAP_CELLS
    tests = zip(*sample(seed, TEST_ROWS, stream=2), strict=True)
    return {
        "map": [[lean(np.array([across, up])) for across in middles] for up in middles[::-1]],
        "wrong": [int(answer(x) != label) for x, label in tests],
        "oob": float(oob),
    }
