"""Find the columns that tie rows to each other: a subject that comes again, or a time.

This is a quick look at the training rows. What the data cannot settle is left as a question.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..tables import Dataset
from ..tables.groups import between, group_numbers
from ..tables.roles import natural_kind, words_of
from .problem import Holdout, Kind
from .scoring import Fit

Share = Callable[[np.ndarray, np.ndarray], float]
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
NOT_TIMES = {"birth", "born", "dob", "birthday", "birthdate"}
NOT_TIMES |= {"built", "founded", "renovated", "per"}

YEARS = (1900, 2040)  # whole numbers within these are years, if they repeat
SECONDS_SINCE_1970 = 1e8  # and more
FEWEST_ROWS = 24
FEWEST_NAMED, FEWEST_GROUPS, MANY_GROUPS = 4, 8, 17  # fewer are kinds, as the sexes or months are
NEIGHBOURS = 4  # values of a measurement, between which the target hardly changes
TRAITS = 16  # the features that are looked at, the most used first
TIED, ALIKE = 0.05, 0.7  # shares of a variance that lie between groups
FOLLOWS = 0.5  # the correlation between one row's target and the next row's


@dataclass(frozen=True, repr=False)
class Suspects:
    sure: tuple[Holdout, ...] = ()  # each counts once a second forest has confirmed it
    unsure: tuple[Holdout, ...] = ()  # only the learner knows
    labels: tuple[str, ...] = ()  # columns used as numbers, which behave like names


def names_a_subject(name: str) -> bool:
    words = [word for word in words_of(name) if word not in NUMBERINGS] or [""]
    stem = words[-1].removesuffix("id")
    return stem in SUBJECTS or words[-1] in ("id", "uuid", "pid", "uid") or words[0] == "id"


def likely_column(dataset: Dataset, kind: Kind) -> str | None:
    """A first offer, by name and type alone, for a learner who chooses the test rows."""
    frame = dataset.table.frame

    def groups_well(name: str) -> tuple[bool, ...]:
        repeats = FEWEST_NAMED < frame[name].nunique() <= len(frame) / 2
        return repeats, names_a_subject(name), natural_kind(frame[name]) == "category"

    if kind == "groups":
        return max(dataset.roles, key=groups_well)
    times = [name for name in dataset.roles if kind == "time" and _is_time(name, frame[name])]
    dates = [name for name in times if natural_kind(frame[name]) == "date"]
    return next(iter(dates + times), None)


def find_suspects(fit: Fit) -> Suspects:
    if len(fit.problem.train) < FEWEST_ROWS:
        return Suspects()
    rows = _Rows(fit)
    subjects = sorted(rows.subjects(), reverse=True)
    groups = [(sure, Holdout("groups", name)) for sure, _, name, _ in subjects]
    # Subjects that stand in blocks would explain an order that is in doubt.
    times = [(sure, Holdout("time", name)) for sure, name in rows.time() if sure or not groups]
    roles = fit.problem.dataset.roles
    return Suspects(
        tuple(holdout for sure, holdout in groups[:2] + times if sure),
        tuple(holdout for sure, holdout in groups + times if not sure),
        tuple(name for *_, name, label in subjects if label and roles[name].kind == "number"),
    )


class _Rows:
    """The training rows in the order of the file. Numbers are ranks, so that no outlier leads."""

    def __init__(self, fit: Fit) -> None:
        problem, dataset, encoding = fit.problem, fit.problem.dataset, fit.problem.encoding
        order, groups = np.argsort(problem.train), encoding.groups
        rows = dataset.inputs.index[problem.train[order]]
        frame = dataset.table.frame.loc[rows]
        self.columns = {name: frame[name] for name in dataset.roles}
        self.y = y = problem.y_train[order]
        # The number, or each of the commonest classes.
        common = np.argsort(-np.bincount(y))[:4] if problem.classify else ()
        self.targets = [_ranks(y == label) for label in common] or [_ranks(y)]
        used = [name for name in fit.impurity if groups[name][0] not in encoding.means][:TRAITS]
        self.traits = {name: _ranks(problem.X_train[order, groups[name][0]]) for name in used}

    def tie(self, groups: np.ndarray, share: Share = between) -> float:
        """The target may differ by group or time, and so may its slope on the main features."""
        slopes = [self.targets[0] * trait for trait in list(self.traits.values())[:3]]
        return max(share(line, groups) for line in (*self.targets, *slopes))

    def subjects(self) -> Iterator[tuple[bool, float, str, bool]]:
        """Groups with a target of their own: whether they are surely subjects, and may predict."""
        for name, column in self.columns.items():
            named, text = names_a_subject(name), natural_kind(column) == "category"
            is_id = "id" in words_of(name)
            if not (text or _whole(column)) or (_names_a_time(name) and not is_id):
                continue
            sizes = np.bincount(groups := group_numbers(column))
            if len(sizes) < (FEWEST_NAMED if named else FEWEST_GROUPS if text else MANY_GROUPS):
                continue
            if 2 * sizes.max() > len(groups) or 3 * sizes[sizes > 1].sum() < len(groups):
                continue
            share = between if text or named else _jumps
            if (tie := self.tie(groups, share)) >= TIED:
                others = [line for of, line in self.traits.items() if of != name]
                sizing = (abs(np.mean(line * _ranks(groups))) >= ALIKE for line in others)
                if not (text or is_id) and any(sizing):  # as horsepower goes with weight
                    continue
                alike = [share(line, groups) for line in others]
                many = len(sizes) >= MANY_GROUPS
                copies = len(alike) > 1 and bool(np.median(alike) >= ALIKE)
                yield named or (many and copies), tie, name, many and not copies

    def time(self) -> Iterator[tuple[bool, str | None]]:
        """The time along which the target changes most, or else an order that may be one."""
        times, orders = {}, dict[str | None, np.ndarray]({None: np.arange(len(self.y))})
        for name, column in self.columns.items():
            if _is_time(name, column):
                ranks = column.rank(method="min", na_option="top").to_numpy()
                stretches = np.unique(ranks * len(ranks) ** -0.5 // 1, return_inverse=True)[1]
                # Perhaps one series stands after another.
                along = np.argsort(ranks) if column.is_unique else orders[None]
                follows = (column.is_unique or _runs_in_order(column)) * self.follows(along)
                if (tie := max(self.tie(stretches), follows)) >= TIED:
                    times[name] = natural_kind(column) == "date", tie
            elif _whole(column) and column.is_unique and np.ptp(column) < 2 * len(column):
                orders = {name: np.argsort(column.to_numpy())} | orders
        if times:
            yield True, max(times, key=times.__getitem__)
        elif found := [name for name, order in orders.items() if self.follows(order)]:
            # Any other column may be what the rows are sorted or grouped by.
            rest = (column for name, column in self.columns.items() if name not in orders)
            yield all(_wanders(column.iloc[orders[found[0]]]) for column in rest), found[0]

    def follows(self, order: np.ndarray) -> float:
        """How closely each target follows the one before it; 0 if not clearly, or by sorting."""
        closest = max(np.mean(line[order[1:]] * line[order[:-1]]) for line in self.targets)
        y = pd.Series(self.y[order])
        by_target = _monotonic(y) or y.ne(y.shift()).sum() == y.nunique() <= len(y) / 2
        return float(closest) if closest >= FOLLOWS and not by_target else 0.0


def _ranks(line: np.ndarray) -> np.ndarray:
    ranks = pd.Series(line).rank(na_option="top").to_numpy()
    return (ranks - ranks.mean()) / max(ranks.std(), 1e-9)


def _jumps(line: np.ndarray, groups: np.ndarray) -> float:
    """`between`, but 0 for a measurement: ages 41 and 42 are alike, and shops 41 and 42 are not."""
    share, near = between(line, groups), groups // NEIGHBOURS
    rest = line - (np.bincount(near, line) / np.bincount(near))[near]
    jumps = share and between(rest, groups, luck=1e-6) * rest.var() >= share * line.var() / 2
    return share if jumps else 0.0


def _is_time(name: str, column: pd.Series) -> bool:
    """Whether it tells when each row was recorded."""
    kind, words, values = natural_kind(column), words_of(name), column.dropna()
    if kind == "category" or not NOT_TIMES.isdisjoint(words) or 2 * len(values) < len(column):
        return False
    if kind == "date":
        time_of_day = values.max() < pd.Timestamp("1900-01-02") and values.min().year == 1900
        return not time_of_day or _monotonic(values)
    if not _names_a_time(name):
        return bool(values.between(*YEARS).all() and _whole(values) and not column.is_unique)
    comes_round = any(values.max() <= CYCLES.get(word, -np.inf) for word in words)
    # A "delivery time" is a quantity: it is neither the file's order nor a count of steps.
    counts = _whole(values) and (values.is_unique or not CLOCKS.isdisjoint(words))
    steps = counts or _runs_in_order(values) or values.min() > SECONDS_SINCE_1970
    return bool(_monotonic(values) or (steps and not comes_round))


def _names_a_time(name: str) -> bool:
    return any(word in TIMES or word in CYCLES for word in words_of(name))


def _whole(column: pd.Series) -> bool:
    return natural_kind(column) == "number" and not (column.to_numpy(float) % 1 > 0).any()


def _monotonic(values: pd.Series) -> bool:
    return values.is_monotonic_increasing or values.is_monotonic_decreasing


def _wanders(column: pd.Series) -> bool:
    """Whether it holds numbers that go up and down, and that stand in no blocks."""
    changes = natural_kind(column) == "number" and column.diff().ne(0).mean() > 0.5
    return changes and not _monotonic(column.dropna())


def _runs_in_order(values: pd.Series) -> bool:
    """Whether the file mostly goes one way along these values, as it does within each series."""
    steps = np.sign(np.diff(values.rank().dropna()))
    return bool(abs(steps.sum()) >= 0.6 * np.abs(steps).sum() > 0)
