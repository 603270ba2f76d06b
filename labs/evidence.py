"""Published experiments, run again over many seeds on our forest or on scikit-learn's."""

import math
import time
import tomllib
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score
from sklearn.tree import DecisionTreeClassifier

from . import datasets, populations
from .chance import beyond_chance
from .datasets import Dataset
from .forest import ForestClassifier
from .populations import Floats
from .reporting import Report, unreported

Figures = dict[str, float]
Rows = tuple[Floats, NDArray[np.int64]]
Problem = Callable[[int, Generator], Rows]
ROUNDING = 0.05  # a published figure has one decimal
ROWS_BETWEEN_PAUSES = 20_000  # trees times training rows: about 50 ms of scikit-learn's work


class Published(NamedTuple):
    source: str
    figures: dict[str, float]  # in per cent, to one decimal
    seed: int | None = None  # of the one run that gave them; None where they are means of many
    runs: int = 1  # that each figure is the mean of
    unlike: Collection[str] = ()  # those that may not measure what ours do


_FILE = tomllib.loads((Path(__file__).parents[1] / "data/published.toml").read_text("utf-8"))
PUBLISHED = {
    name: Published(**entry | {"source": _FILE["sources"][entry["source"]]})
    for name, entry in _FILE["experiments"].items()
}


# Both libraries behind one face, so that an experiment is written once


class Ours(NamedTuple):
    pause: Callable[[float], None]  # takes the share of a forest grown, and may stop the work

    def tree(self, data: Dataset, **options: Any) -> Any:
        plain_tree = ForestClassifier(1, bootstrap=False, max_features=None, **options)
        return plain_tree.fit(data.X_train, data.y_train)

    def forest(self, data: Dataset, trees: int, **options: Any) -> Any:
        return ForestClassifier(trees, **options).fit(
            data.X_train, data.y_train, progress=lambda grown, total: self.pause(grown / total)
        )


class ScikitLearn(NamedTuple):
    pause: Callable[[float], None]

    def tree(self, data: Dataset, **options: Any) -> Any:
        return DecisionTreeClassifier(**options).fit(data.X_train, data.y_train)

    def forest(self, data: Dataset, trees: int, oob_score: bool = False, **options: Any) -> Any:
        """Grow it a few trees at a time. A warm start gives the very trees that one fit would."""
        forest = RandomForestClassifier(warm_start=True, **options)
        batch = max(1, ROWS_BETWEEN_PAUSES // len(data.y_train))
        for grown in (*range(batch, trees, batch), trees):
            forest.set_params(n_estimators=grown, oob_score=oob_score and grown == trees)
            forest.fit(data.X_train, data.y_train)
            self.pause(grown / trees)
        return forest


Library = Ours | ScikitLearn


# The three simulated problems of Breiman's table


def twonorm(rows: int, random: Generator) -> Rows:
    sample = populations.twonorm(rows, random)
    return sample.X, sample.y


def threenorm(rows: int, random: Generator) -> Rows:
    """Class 0 is an even mix of two opposite clouds, and class 1 is a third cloud between them."""
    y = random.integers(2, size=rows)
    either_end = random.choice([-1, 1], size=(rows, 1))
    signs = np.where(y[:, None] == 0, either_end, np.tile([1, -1], 10))
    return signs * 2 / math.sqrt(20) + random.standard_normal((rows, 20)), y


def waveform(rows: int, random: Generator) -> Rows:
    """Each of three classes blends two of three triangular waves, read with noise at 21 points."""
    y = random.integers(3, size=rows)
    peaks = np.array([(7, 15), (7, 11), (15, 11)])[y]
    first, second = np.maximum(6 - abs(np.arange(1, 22) - peaks.T[..., None]), 0)
    blend = random.random((rows, 1))
    return blend * first + (1 - blend) * second + random.standard_normal((rows, 21)), y


# The experiments


def _accuracy(model: Any, data: Dataset) -> float:
    return float(np.mean(model.predict(data.X_test) == data.y_test))


def breiman_row(problem: Problem, library: Library, seed: int) -> Figures:
    """Test errors on fresh rows: with m = 1, with the m that OOB error picks, and of its trees."""
    random = np.random.default_rng(seed)
    (X_train, y_train), (X_test, y_test) = problem(300, random), problem(3000, random)
    data = Dataset((), X_train, X_test, y_train, y_test)
    forests = [
        library.forest(data, 100, max_features=m, oob_score=True, random_state=seed)
        for m in (1, int(math.log2(X_train.shape[1]) + 1))
    ]
    chosen = max(forests, key=lambda forest: forest.oob_score_)
    return {
        "one_feature": 1 - _accuracy(forests[0], data),
        "chosen": 1 - _accuracy(chosen, data),
        "own_tree": 1 - float(np.mean([_accuracy(tree, data) for tree in chosen.estimators_])),
    }


def _scores(forest: Any, data: Dataset) -> Figures:
    chances = forest.predict_proba(data.X_test)
    return {
        "test": float(np.mean(chances.argmax(axis=1) == data.y_test)),
        "auc": roc_auc_score(data.y_test, chances[:, 1]),
        "oob": forest.oob_score_,
    }


def synthetic(library: Library, seed: int) -> Figures:
    data = datasets.noisy_synthetic()
    tree = library.tree(data, random_state=seed)
    forest = library.forest(data, 500, oob_score=True, random_state=seed)
    return {"tree": _accuracy(tree, data)} | _scores(forest, data)


def cancer(library: Library, seed: int) -> Figures:
    data = datasets.breast_cancer()
    forest = library.forest(data, 200, oob_score=True, random_state=seed)
    return _scores(forest, data) | {"train": forest.score(data.X_train, data.y_train)}


def exam(library: Library, seed: int) -> Figures:
    data = datasets.exam()
    found = {"tree": _accuracy(library.tree(data, max_depth=8, random_state=seed), data)}
    for trees in (10, 50, 100):
        forest = library.forest(data, trees, random_state=seed)
        found[f"trees_{trees}"] = _accuracy(forest, data)
    return found | dict(zip(data.feature_names, forest.feature_importances_, strict=True))


class Experiment(NamedTuple):
    run: Callable[[Library, int], Figures]
    repeats: dict[type[Library], int]  # as many as fit into some seconds


EXPERIMENTS = {
    "twonorm": Experiment(partial(breiman_row, twonorm), {Ours: 50, ScikitLearn: 15}),
    "threenorm": Experiment(partial(breiman_row, threenorm), {Ours: 50, ScikitLearn: 15}),
    "waveform": Experiment(partial(breiman_row, waveform), {Ours: 50, ScikitLearn: 15}),
    "synthetic": Experiment(synthetic, {Ours: 6, ScikitLearn: 1}),
    "cancer": Experiment(cancer, {Ours: 50, ScikitLearn: 15}),
    "exam": Experiment(exam, {Ours: 50, ScikitLearn: 25}),
}


@dataclass(frozen=True)
class Runs:
    """One experiment's runs on one library. The first has the published seed, if there is one."""

    figures: dict[str, Floats]  # in per cent, one value a run
    seconds: tuple[float, ...]  # of processor time

    def __len__(self) -> int:
        return len(self.seconds)

    @property
    def usual_seconds(self) -> float:
        return float(np.median(self.seconds))

    def mean(self, figure: str) -> float:
        return float(self.figures[figure].mean())

    def spread(self, figure: str) -> float:
        """The standard deviation from run to run; 0 until there are two."""
        return float(self.figures[figure].std(ddof=1)) if len(self) > 1 else 0.0

    def standard_error(self, figure: str, published: Published) -> float:
        """Of the gap between two means. The published runs are taken to spread as ours do."""
        return self.spread(figure) * math.sqrt(1 / len(self) + 1 / published.runs)

    def reproduces(self, figure: str, published: Published) -> bool:
        """Whether luck can explain the gap between our mean and the published figure."""
        gap = max(abs(self.mean(figure) - published.figures[figure]) - ROUNDING, 0)
        return not beyond_chance(gap, self.standard_error(figure, published), len(self))

    def repeats(self, figure: str, published: float) -> bool:
        """Whether the first run rounds to the published figure."""
        return bool(abs(self.figures[figure][0] - published) <= ROUNDING)


def rerun(name: str, library: type[Library], seed: int, report: Report = unreported) -> Runs:
    experiment, published_seed = EXPERIMENTS[name], PUBLISHED[name].seed
    seeds = np.random.default_rng(seed).integers(2**31, size=experiment.repeats[library]).tolist()
    if published_seed is not None:
        seeds[0] = published_seed
    found: list[Figures] = []
    seconds: list[float] = []
    done = waited = 0.0

    def pause(grown: float) -> None:
        nonlocal done, waited
        done = max(done, (len(found) + grown) / len(seeds))  # a run may grow several forests
        paused = time.perf_counter()
        report(done)
        waited += time.perf_counter() - paused  # for this job's next turn

    for each in seeds:
        started, waited = time.perf_counter(), 0.0
        found.append(experiment.run(library(pause), each))
        seconds.append(time.perf_counter() - started - waited)
        figures = {figure: 100 * np.array([run[figure] for run in found]) for figure in found[0]}
        runs = Runs(figures, tuple(seconds))
        report(len(found) / len(seeds), runs)
    return runs
