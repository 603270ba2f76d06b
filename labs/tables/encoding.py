"""Learn from the training rows which features stand for each column, and put them into words."""

import calendar
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from labs.tables.dataset import Dataset
from labs.tables.matrix import Feature, as_labels, date_part, make_x

MOST_LABELS = 16
# Labels get fewer features of their own where X would otherwise outgrow this many cells.
ROOMY_CELLS = 25_000_000
DATE_PARTS = ("date", "month", "weekday", "hour")


@dataclass(frozen=True, eq=False, repr=False)
class Encoding:
    """Turns rows into X. Feature i is column i of X."""

    features: tuple[Feature, ...]
    dtypes: dict[str, Any]

    def transform(self, frame: pd.DataFrame) -> np.ndarray:
        return make_x(frame, self.features)

    def transform_row(self, values: Mapping[str, Any]) -> np.ndarray:
        """X of shape (1, features) for one what-if row. An absent name or None is missing."""
        row = {
            name: pd.Series([values.get(name)], dtype=object).astype(dtype)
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
            case "share":
                return f"{feature['column']} is a value seen in ≤ {100 * threshold:.3g}% of rows"
            case "date":
                return f"{name} ≤ {np.datetime64(math.floor(threshold), 'D')}"
            case "month":
                return f"{name} ≤ {calendar.month_name[math.floor(threshold)]}"
            case "weekday":
                return f"{name} ≤ {calendar.day_name[math.floor(threshold)]}"
            case "hour":
                hours, minutes = divmod(math.floor(threshold * 60 + 0.01), 60)
                return f"{name} ≤ {hours:02}:{minutes:02}"
        digits = max(6, len(f"{abs(threshold):.0f}") + 1)
        return f"{name} ≤ {threshold:.{min(digits, 16)}g}"


def _name(feature: Feature) -> str:
    column = feature["column"]
    if feature["as"] == "is":
        return f"{column} is {feature['label']}"
    parts = {"share": "how common", "month": "month", "weekday": "weekday", "hour": "time of day"}
    return f"{column} ({parts[feature['as']]})" if feature["as"] in parts else column


def learn_encoding(dataset: Dataset, train_rows: ArrayLike | None = None) -> Encoding:
    """Learn from the rows at these positions of `dataset.inputs`, or from all of them."""
    train = dataset.inputs if train_rows is None else dataset.inputs.iloc[np.asarray(train_rows)]
    most_labels = min(MOST_LABELS, max(1, ROOMY_CELLS // dataset.inputs.size))
    features: list[Feature] = []
    dtypes = {}
    for name in train.columns:
        column, kind = train[name], dataset.roles[name].kind
        if kind == "category":
            found = _category_features(column, most_labels)
        else:
            found = _date_features(column) if kind == "date" else [{"as": "number"}]
        features += [{"column": name, **feature} for feature in found]
        dtypes[name] = "float64" if pd.api.types.is_numeric_dtype(column) else column.dtype
    return Encoding(tuple(features), dtypes)


def _category_features(column: pd.Series, most_labels: int) -> list[Feature]:
    """A yes or no for each common label. Rarer ones are told apart by how common they are.

    Ordering labels by their target would leak each row's answer into its out-of-bag score.
    """
    counts = (
        as_labels(column).value_counts().sort_index().sort_values(ascending=False, kind="stable")
    )
    labels = counts.index.tolist()
    if len(labels) == 2:
        first, second = sorted(labels)
        return [{"as": "is", "label": second, "otherwise": first}]
    features: list[Feature] = [{"as": "is", "label": label} for label in labels[:most_labels]]
    if len(labels) > most_labels or not labels:
        # A label seen once counts as unseen, as it would be if its row were in the test set.
        shares = (counts[counts > 1] / len(column)).round(8)
        features.append({"as": "share", "shares": shares.to_dict()})
    return features


def _date_features(column: pd.Series) -> list[Feature]:
    """The date itself for trends, and each cycle that varies: month, weekday and time of day."""
    days = column.dt.normalize()
    varying = [
        part
        for part in DATE_PARTS
        if date_part(column if part == "hour" else days, part).nunique() > 1
    ]
    return [{"as": part} for part in varying or ["date"]]
