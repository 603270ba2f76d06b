"""Turn a clean table into X and y, by features that were chosen beforehand.

Exported scripts carry this module's source, so it imports nothing of Forest Lab.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

Feature = dict[str, Any]

LARGEST = float(np.finfo(np.float32).max)  # scikit-learn's trees refuse anything larger
MANY_ROWS = 16  # of one label, among which a row's own target hardly counts


def as_labels(column: pd.Series) -> pd.Series:
    """A column as text, with 3 and 3.0 both written "3"."""
    if pd.api.types.is_numeric_dtype(column):
        labels = {value: str(value).removesuffix(".0") for value in column.dropna().unique()}
        return column.map(labels).astype(str)
    if pd.api.types.is_datetime64_any_dtype(column):
        return column.dt.strftime("%Y-%m-%d %H:%M:%S").str.removesuffix(" 00:00:00")
    return column.astype(str)


def date_part(dates: pd.Series, part: str) -> pd.Series:
    if part == "date":
        return (dates - pd.Timestamp("1970-01-01").as_unit("us")) / np.timedelta64(1, "D")
    if part == "hour":
        return (dates - dates.dt.normalize()) / np.timedelta64(1, "h")
    return dates.dt.month if part == "month" else dates.dt.day_of_week


class Means(NamedTuple):
    """The target's mean for each label of one column, learned from the training rows."""

    by_label: pd.Series
    overall: float
    training: pd.DataFrame  # each training row's label, and its mean among the other folds

    def of(self, labels: pd.Series) -> pd.Series:
        """A training row gets the mean that was learned for it."""
        own = self.training.reindex(labels.index)
        means = labels.map(self.by_label).fillna(self.overall)
        return means.mask(own["label"] == labels, own["mean"])


def averaged(train: pd.DataFrame, y: np.ndarray, feature: Feature, codes: np.ndarray) -> np.ndarray:
    """What a mean is taken of: the target, or how it moves with the feature `by` within a label."""
    target = 1.0 * (y == feature["class"]) if "class" in feature else y
    if "by" not in feature:
        return target
    other = pd.Series(make_x(train, [feature["by"]], {})[:, 0]).rank(pct=True)
    other = (other - 0.5).abs() if feature["bend"] else other
    apart = (other - other.groupby(codes).transform("mean")).fillna(0).to_numpy()
    return (target - target.mean()) / (target.std() or 1) * apart


def learn_means(
    train: pd.DataFrame, y: np.ndarray, features: Sequence[Feature]
) -> dict[int, Means]:
    """Cross-fitted target encoding, for the features that ask for it."""
    found = {}
    for index, feature in enumerate(features):
        if feature["as"] == "mean":
            from sklearn.model_selection import KFold  # only such features need it installed
            from sklearn.preprocessing import TargetEncoder

            labels = as_labels(train[str(feature["column"])])
            codes, names = labels.factorize(use_na_sentinel=False)
            folds = KFold(min(10, len(y)), shuffle=True, random_state=0)
            encoder = TargetEncoder(target_type="continuous", cv=folds)
            target = averaged(train, y, feature, codes)
            crossed = encoder.fit_transform(codes[:, None], target)[:, 0]
            if feature.get("together"):  # ten means a label would part its rows at random
                whole = encoder.encodings_[0][codes]
                crossed = np.where(np.bincount(codes)[codes] < MANY_ROWS, crossed, whole)
            training = pd.DataFrame({"label": labels, "mean": crossed})
            found[index] = Means(pd.Series(encoder.encodings_[0], names), target.mean(), training)
    return found


def make_x(
    frame: pd.DataFrame, features: Sequence[Feature], means: Mapping[int, Means]
) -> np.ndarray:
    """One float column for each feature, with NaN where the table has a gap."""
    categories = {feature["column"] for feature in features if feature["as"] in ("is", "mean")}
    labels = {name: as_labels(frame[name]) for name in categories}
    gaps = {name: frame[name].isna().to_numpy() for name in {each["column"] for each in features}}
    X = np.empty((len(frame), len(features)))
    for index, feature in enumerate(features):
        name: str = feature["column"]
        if feature["as"] == "number":
            values: Any = frame[name].to_numpy(float).clip(-LARGEST, LARGEST)
        elif feature["as"] == "is":
            values = labels[name].array == feature["label"]
        elif feature["as"] == "mean":
            values = means[index].of(labels[name])
        else:
            values = date_part(frame[name], feature["as"])
        X[:, index] = np.where(gaps[name], np.nan, values)
    return X


def make_y(target: pd.Series, classes: Sequence[str]) -> np.ndarray:
    """Each row's place in `classes`, or its number if there are no classes."""
    if classes:
        return pd.Index(classes).get_indexer(pd.Index(as_labels(target))).astype("int64")
    return target.to_numpy(dtype="float64")
