"""Turn a clean table into X and y, by features that were chosen beforehand.

Exported scripts carry this module's source, so it imports nothing of Forest Lab and learns nothing.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

Feature = dict[str, Any]

LARGEST = float(np.finfo(np.float32).max)  # scikit-learn's trees refuse anything larger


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
        return dates.dt.hour + dates.dt.minute / 60
    return dates.dt.month if part == "month" else dates.dt.day_of_week


def make_x(frame: pd.DataFrame, features: Sequence[Feature]) -> np.ndarray:
    """One float column for each feature, with NaN where the table has a gap."""
    categories = {feature["column"] for feature in features if feature["as"] in ("is", "share")}
    labels = {name: as_labels(frame[name]) for name in categories}
    X = np.empty((len(frame), len(features)))
    for index, feature in enumerate(features):
        name: str = feature["column"]
        if feature["as"] == "number":
            values = frame[name].clip(-LARGEST, LARGEST)
        elif feature["as"] == "is":
            values = labels[name] == feature["label"]
        elif feature["as"] == "share":
            values = labels[name].map(feature["shares"]).fillna(0)
        else:
            values = date_part(frame[name], feature["as"])
        X[:, index] = np.where(frame[name].isna(), np.nan, values)
    return X


def make_y(target: pd.Series, classes: Sequence[str]) -> np.ndarray:
    """Each row's place in `classes`, or its number if there are no classes."""
    if classes:
        return pd.Index(classes).get_indexer(pd.Index(as_labels(target))).astype("int64")
    return target.to_numpy(dtype="float64")
