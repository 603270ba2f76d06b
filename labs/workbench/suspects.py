"""Find the columns that tie rows to each other: a subject that comes again, or a time.

This is a quick look at the training rows. A suspect counts only once a second forest confirms it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import fdtrc
from scipy.stats import rankdata

from ..tables import Dataset
from ..tables.roles import natural_kind, words_of
from .holdout import Holdout, Kind, group_numbers
from .scoring import Fit

SUBJECTS = {
    *("patient", "subject", "subj", "participant", "person", "respondent", "individual", "name"),
    *("user", "customer", "client", "student", "pupil", "employee", "player", "athlete", "child"),
    *("speaker", "author", "household", "family", "donor", "animal", "mouse", "rat", "cow"),
    *("device", "machine", "engine", "sensor", "specimen", "batch", "session", "account"),
}
NUMBERINGS = {"no", "nr", "num", "number", "code", "key", "ref"}
CLOCKS = {"t", "timestamp", "date", "year", "yr", "week", "period", "step", "wave"}
TIMES = CLOCKS | {"time", "second", "minute", "quarter", "tick", "epoch", "cycle", "round"}
CYCLES = {"hour": 24, "day": 31, "month": 12}  # up to these they come round again
# These say when a thing began, or how often it happens, and not when its row was recorded.
NOT_TIMES = {
    "birth",
    "born",
    "dob",
    "birthday",
    "birthdate",
    "built",
    "founded",
    "renovated",
    "per",
}

YEARS = (1900, 2040)  # whole numbers within these are years, whatever their name
SECONDS_SINCE_1970 = 1e8  # and more
FEWEST_ROWS = 24
FEWEST_NAMED_GROUPS, FEWEST_GROUPS = 4, 8  # fewer are kinds, as the sexes or three islands are
TRAITS = 16  # the features that are looked at, the most used first
CHANCE = 1e-3  # at most, that a tie so close is luck
TIED, ALIKE, SAME = 0.05, 0.3, 0.99  # shares of a variance that lie between groups
FOLLOWS = 0.5  # the correlation between one row's target and the next row's


def names_a_subject(name: str) -> bool:
    words = [word for word in words_of(name) if word not in NUMBERINGS] or [""]
    stem = words[-1].removesuffix("id")
    return stem in SUBJECTS or words[-1] in ("id", "uuid", "pid", "uid") or words[0] == "id"


def likely_column(dataset: Dataset, kind: Kind) -> str | None:
    """A first offer, by name and type alone, for a learner who chooses the test rows."""
    frame = dataset.table.frame
    if kind == "groups":
        sizes = {name: frame[name].nunique() for name in dataset.roles}
        repeats = {
            name: FEWEST_NAMED_GROUPS < size <= len(frame) / 2 for name, size in sizes.items()
        }
        labels = {name: natural_kind(frame[name]) == "category" for name in sizes}
        return max(sizes, key=lambda name: (repeats[name], names_a_subject(name), labels[name]))
    times = {name: _sureness(name, frame[name]) for name in dataset.roles if kind == "time"}
    return max(times, key=times.__getitem__) if any(times.values()) else None


def find_suspects(fit: Fit) -> list[Holdout]:
    """The likeliest two subjects, and the likeliest time."""
    if len(fit.problem.train) < FEWEST_ROWS:
        return []
    rows = _Rows(fit)
    subjects = sorted(_subjects(rows), reverse=True)
    names = [name for *_, name in subjects]
    times = sorted(_times(rows, names), key=lambda each: each[:-1], reverse=True)
    return [
        *(Holdout("groups", name) for name in names[:2]),
        *(Holdout("time", name) for *_, name in times[:1]),
    ]


@dataclass(frozen=True, repr=False)
class _Rows:
    """The training rows in the order of the file. Numbers are ranks, so that no outlier leads."""

    fit: Fit

    @cached_property
    def order(self) -> np.ndarray:
        return np.argsort(self.fit.problem.train)

    @cached_property
    def columns(self) -> dict[str, pd.Series]:
        """All but the target, also those that the forest does not use."""
        problem, dataset = self.fit.problem, self.fit.problem.dataset
        frame = dataset.table.frame.loc[dataset.inputs.index[problem.train[self.order]]]
        return {name: frame[name] for name in dataset.roles}

    @cached_property
    def y(self) -> np.ndarray:
        return self.fit.problem.y_train[self.order]

    @cached_property
    def targets(self) -> np.ndarray:
        """A line for the number, or one for each of the commonest classes."""
        if not self.fit.problem.classify:
            return _standard(self.y[None])
        return _standard(self.y == np.argsort(-np.bincount(self.y))[:4, None])

    @cached_property
    def traits(self) -> tuple[np.ndarray, np.ndarray]:
        """A line for each much used feature that owes nothing to the target, and its column."""
        encoding = self.fit.problem.encoding
        groups = encoding.groups
        used = [groups[name][0] for name in self.fit.impurity]
        used = [index for index in used if index not in encoding.means][:TRAITS]
        names = np.array([encoding.features[index]["column"] for index in used], object)
        return _standard(self.fit.problem.X_train[:, used][self.order].T), names

    @cached_property
    def signals(self) -> np.ndarray:
        """The target, and its slope on the main features: either may differ by group or time."""
        return np.vstack([self.targets, self.targets[0] * self.traits[0][:3]])

    def tie(self, groups: np.ndarray, ordered: bool = False) -> float:
        return float(_between(self.signals, groups, ordered).max())


def _standard(lines: np.ndarray) -> np.ndarray:
    ranks = rankdata(np.nan_to_num(lines, nan=-np.inf), axis=1)
    ranks -= ranks.mean(axis=1, keepdims=True)
    return ranks / np.maximum(ranks.std(axis=1, keepdims=True), 1e-9)


def _between(lines: np.ndarray, groups: np.ndarray, ordered: bool = False) -> np.ndarray:
    """The share of each line's variance that lies between groups, or 0 where it could be luck.

    If the groups are `ordered`, only the jumps from one to the next count. So a quantity such as
    age, whose neighbouring values are alike, is told from a number that is only a name.
    """
    sizes, rows = np.bincount(groups), len(groups)
    count, shares = len(sizes), np.zeros(len(lines))
    for place, line in enumerate(lines if 1 < count < rows else ()):
        means = np.bincount(groups, line) / sizes
        within = np.sum((line - means[groups]) ** 2) / (rows - count) + 1e-12
        if ordered:
            weights = 1 / (1 / sizes[1:] + 1 / sizes[:-1])
            among, size = np.mean(weights * np.diff(means) ** 2), 2 * weights.mean()
        else:
            among = sizes @ (means - line.mean()) ** 2 / (count - 1)
            size = (rows - sizes @ sizes / rows) / (count - 1)
        if fdtrc(count - 1, rows - count, among / within) < CHANCE:
            between = (among - within) / size
            shares[place] = between / (line.var() if ordered else between + within)
    return shares


def _subjects(rows: _Rows) -> Iterator[tuple[bool, float, str]]:
    """Groups with a target of their own, that are named like subjects or can be recognised.

    A category that only predicts, as a shop does its sales, is an input like any other.
    """
    for name, column in rows.columns.items():
        kind, named = natural_kind(column), names_a_subject(name)
        if kind == "date" or (kind == "number" and not _whole(column)):
            continue
        if _names_a_time(name) and not named:
            continue
        groups = group_numbers(column)
        sizes = np.bincount(groups)
        if len(sizes) < (FEWEST_NAMED_GROUPS if named else FEWEST_GROUPS):
            continue
        if 2 * sizes.max() > len(groups) or 3 * sizes[sizes > 1].sum() < len(groups):
            continue
        if (tie := rows.tie(groups)) < TIED:
            continue
        ordered, (traits, names) = kind == "number" and not named, rows.traits
        alike = np.sort(_between(traits[names != name], groups, ordered))[-2:]
        recognised = float(alike.mean()) if len(alike) else 0.0
        one_answer = tie >= SAME and rows.tie(groups, ordered) >= ALIKE
        if named or recognised >= ALIKE or one_answer:
            yield named, tie + recognised, name


def _times(rows: _Rows, subjects: list[str]) -> Iterator[tuple[int, float, str | None]]:
    """Orders along which the target changes, each with how surely it is a time."""
    for name, column in rows.columns.items():
        if name in subjects or not (sureness := _sureness(name, column)):
            continue
        ranks = column.rank(method="min", na_option="top").to_numpy()
        order = np.argsort(ranks, kind="stable")
        if sureness == 1 and _is_sorted(rows, order):
            continue
        stretches = np.unique(ranks * len(ranks) ** -0.5 // 1, return_inverse=True)[1]
        tie = rows.tie(stretches)
        if column.is_unique or _runs_in_order(column):  # perhaps one series after another
            along = order if column.is_unique else np.arange(len(order))
            tie = max(tie, _follows(rows, along) if column.nunique() > FEWEST_GROUPS else 0)
        if tie >= TIED:
            yield sureness, tie, name
    in_file = np.arange(len(rows.y))
    if (follows := _follows(rows, in_file)) and not _is_sorted(rows, in_file):
        yield 0, follows, None


def _sureness(name: str, column: pd.Series) -> int:
    """3 for a date, 2 for a number that tells the time, 1 for a counter, else 0."""
    kind, words, values = natural_kind(column), words_of(name), column.dropna()
    if kind == "category" or not NOT_TIMES.isdisjoint(words) or 2 * len(values) < len(column):
        return 0
    if kind == "date":
        time_of_day = values.max() < pd.Timestamp("1900-01-02") and values.min().year == 1900
        return 0 if time_of_day and not _monotonic(values) else 3
    if values.between(*YEARS).all() and _whole(values) and not column.is_unique:
        return 2
    if _names_a_time(name):
        comes_round = any(values.max() <= CYCLES.get(word, -np.inf) for word in words)
        # A "delivery time" is a quantity: it is neither the file's order nor a count of steps.
        counts = _counts(values) and (values.is_unique or not CLOCKS.isdisjoint(words))
        steps = counts or _runs_in_order(values) or values.min() > SECONDS_SINCE_1970
        if _monotonic(values) or (steps and not comes_round):
            return 2
    return int(_whole(values) and column.is_unique and (_counts(values) or _monotonic(values)))


def _names_a_time(name: str) -> bool:
    return any(word in TIMES or word in CYCLES for word in words_of(name))


def _whole(numbers: pd.Series) -> bool:
    return not (numbers.to_numpy(float) % 1 > 0).any()


def _monotonic(values: pd.Series) -> bool:
    return values.is_monotonic_increasing or values.is_monotonic_decreasing


def _runs_in_order(values: pd.Series) -> bool:
    """Whether the file mostly goes one way along these values, as it does within each series."""
    steps = np.sign(np.diff(values.rank().dropna()))
    return bool(abs(steps.sum()) >= 0.6 * np.abs(steps).sum() > 0)


def _counts(values: pd.Series) -> bool:
    """Whether the values mostly go up in even steps. Those of the test rows leave gaps."""
    steps = np.diff(np.unique(values))
    return bool(len(steps) and np.isclose(steps, steps.min()).mean() > 0.5)


def _follows(rows: _Rows, order: np.ndarray) -> float:
    """How closely each target follows the one before it, or 0 if it does not clearly."""
    lines = rows.targets[:, order]
    closest = float((lines[:, 1:] * lines[:, :-1]).mean(axis=1).max())
    return closest if closest >= FOLLOWS else 0.0


def _is_sorted(rows: _Rows, order: np.ndarray) -> bool:
    """Whether this order comes from sorting by the target or an input, and so tells no time."""
    counters = {name for name, column in rows.columns.items() if _sureness(name, column)}
    others = [column for name, column in rows.columns.items() if name not in counters]
    for column in (pd.Series(rows.y), *others):
        values = column.iloc[order].dropna()
        codes, distinct = values.factorize()
        in_blocks = len(distinct) <= len(values) / 2 and (np.diff(codes) >= 0).all()
        by_size = natural_kind(values) != "category" and _monotonic(values)
        if len(distinct) > 1 and (in_blocks or by_size):
            return True
    return False
