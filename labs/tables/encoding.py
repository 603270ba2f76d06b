"""Learn from the training rows which features stand for each column, and put them into words."""

import calendar
import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .dataset import Dataset
from .groups import between
from .matrix import Feature, Means, as_labels, averaged, date_part, learn_means, make_x
from .phrases import listed, quoted

MOST_LABELS = 16  # that get a yes or no each
# Labels get fewer features of their own where X would otherwise outgrow this many cells.
ROOMY_CELLS = 25_000_000
DATE_PARTS = ("date", "month", "weekday", "hour")
# The search for labels that respond in their own ways. Its many tests call for a strict level.
LINK_ROWS, LINK_FEATURES, MOST_LINKS, LINK_LUCK, LEAST_LINK = 10_000, 32, 8, 1e-5, 0.02


@dataclass(frozen=True, eq=False, repr=False)
class Encoding:
    """Turns rows into X. Feature i is column i of X."""

    features: tuple[Feature, ...]
    dtypes: dict[str, Any]
    train_rows: np.ndarray
    means: dict[int, Means]  # by feature

    def transform(self, frame: pd.DataFrame) -> np.ndarray:
        return make_x(frame, self.features, self.means)

    def transform_row(self, values: Mapping[str, Any]) -> np.ndarray:
        """X of shape (1, features) for one what-if row. An absent name or None is missing."""
        row = {
            name: pd.Series([values.get(name)], [-1], dtype=object).astype(dtype)
            for name, dtype in self.dtypes.items()
        }
        return self.transform(pd.DataFrame(row))

    @property
    def groups(self) -> dict[str, list[int]]:
        """The columns of X that each original column became."""
        groups: dict[str, list[int]] = {}
        for index, feature in enumerate(self.features):
            groups.setdefault(feature["column"], []).append(index)
        return groups

    @property
    def names(self) -> list[str]:
        return [_name(feature) for feature in self.features]

    def question(self, index: int, threshold: float) -> str:
        """The statement that is true of the rows that go left: X[:, index] <= threshold."""
        feature = self.features[index]
        # Trees separate the gaps from every value by a threshold that no value exceeds.
        if threshold >= (1 if feature["as"] == "is" else math.inf):
            return f"{feature['column']} is known"
        name = _name(feature)
        match feature["as"]:
            case "is" if "otherwise" in feature:
                return f"{feature['column']} is {feature['otherwise']}"
            case "is":
                return f"{feature['column']} is not {feature['label']}"
            case "mean":
                means = self.means[index].by_label
                labels = means[means <= threshold].sort_values().index.dropna().tolist()
                share = "class" in feature and "by" not in feature
                limit = f"{100 * threshold:.3g}%" if share else _rounded(threshold, 3)
                return f"{name} ≤ {limit}" + f", as for {listed(labels[-2:])}" * bool(labels)
            case "date":
                moment = np.datetime64(math.floor(threshold * 86_400), "s")
                return f"{name} ≤ {str(moment)[: 19 if feature['timed'] else 10].replace('T', ' ')}"
            case "month" | "weekday" as part:
                names = calendar.month_name if part == "month" else calendar.day_name
                return f"{name} ≤ {names[math.floor(threshold)]}"
            case "hour":
                moment = np.datetime64(math.floor(threshold * 3_600), "s")
                return f"{name} ≤ {str(moment)[11:].removesuffix(':00')}"
        return f"{name} ≤ {_rounded(threshold, 6)}"


def _rounded(number: float, digits: int) -> str:
    """Never in powers of ten where the whole part can be written out."""
    return f"{number:.{min(max(digits, len(f'{abs(number):.0f}') + 1), 16)}g}"


def _name(feature: Feature) -> str:
    column = feature["column"]
    if feature["as"] == "is":
        return f"{column} is {feature['label']}"
    if "by" in feature:
        other = ("extreme " if feature["bend"] else "") + _name(feature["by"])
        return f"link of {quoted(other)} to the {feature['measure']} in this {column}"
    if feature["as"] == "mean":
        return f"{feature['measure']} in this {column}"
    parts = {"month": "month", "weekday": "weekday", "hour": "time of day"}
    return f"{column} ({parts[feature['as']]})" if feature["as"] in parts else column


def learn_encoding(
    dataset: Dataset, train_rows: ArrayLike | None = None, without: Collection[str | None] = ()
) -> Encoding:
    """Learn from the rows at these positions of `dataset.inputs`, or from all of them."""
    rows = np.arange(len(dataset.y))[slice(None) if train_rows is None else np.asarray(train_rows)]
    train, y = dataset.inputs.iloc[rows], dataset.y[rows]
    most = min(MOST_LABELS, max(2, ROOMY_CELLS // dataset.inputs.size))
    features: list[Feature] = []
    dtypes = {}
    for name in [name for name in train.columns if name not in without]:
        column, kind = train[name], dataset.roles[name].kind
        if kind == "category":
            many = not 0 < column.nunique() <= most
            found = _mean_features(dataset, y, most) if many else _label_features(column, most)
        else:
            found = _date_features(column) if kind == "date" else [{"as": "number"}]
        features += [{"column": name, **feature} for feature in found]
        dtypes[name] = "float64" if pd.api.types.is_numeric_dtype(column) else column.dtype
    plain = [feature for feature in features if feature["as"] != "mean"]
    for name in dtypes:
        means = [each for each in features if (each["column"], each["as"]) == (name, "mean")]
        if links := means and _links(train[:LINK_ROWS], y[:LINK_ROWS], means, plain)[:most]:
            features += links
            for feature in (*means, *links):
                feature["together"] = True
            # These also widen each split's choice, which a small table needs to find such a link.
            features += [{"column": name, **each} for each in _label_features(train[name], most)]
    return Encoding(tuple(features), dtypes, rows, learn_means(train, y, features))


def _links(
    train: pd.DataFrame, y: np.ndarray, means: list[Feature], others: list[Feature]
) -> list[Feature]:
    """A mean cannot tell a shop that is busy at weekends from one that is quiet. These can."""
    codes = as_labels(train[str(means[0]["column"])]).factorize(use_na_sentinel=False)[0]
    ways = [
        mean | {"by": other, "bend": bend}
        for other in others[:LINK_FEATURES]
        for bend in ([False] if other["as"] == "is" else [False, True])
        for mean in means[:3]
    ]
    shares = np.array([between(averaged(train, y, way, codes), codes, LINK_LUCK) for way in ways])
    return [ways[at] for at in np.argsort(-shares)[:MOST_LINKS] if shares[at] > LEAST_LINK]


def _label_features(column: pd.Series, most: int) -> list[Feature]:
    """A yes or no for each of the commonest labels."""
    counts = as_labels(column).value_counts().sort_index()
    labels = counts.sort_values(ascending=False, kind="stable").index.tolist()
    if len(labels) == 2:
        first, second = sorted(labels)
        return [{"as": "is", "label": second, "otherwise": first}]
    return [{"as": "is", "label": label} for label in labels[:most]]


def _mean_features(dataset: Dataset, y: np.ndarray, most: int) -> list[Feature]:
    """The target's mean among the rows of the same label, or the common classes' shares."""
    if not dataset.classes:
        return [{"as": "mean", "measure": f"mean {dataset.target}"}]
    common = np.argsort(-np.bincount(y), kind="stable")[:most].tolist()
    return [
        {"as": "mean", "class": label, "measure": f"share of {dataset.classes[label]}"}
        for label in ([1] if len(dataset.classes) == 2 else common)
    ]


def _date_features(column: pd.Series) -> list[Feature]:
    """The date itself for trends, and each cycle that varies: month, weekday and time of day."""
    days = column.dt.normalize()
    parts = {part: date_part(column if part == "hour" else days, part) for part in DATE_PARTS}
    varying = [part for part, values in parts.items() if values.nunique() > 1]
    return [{"as": part, "timed": "hour" in varying} for part in varying or ["date"]]
