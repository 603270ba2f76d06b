"""One row that the learner can edit, and what each of its columns does to the forest's answer."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

import numpy as np
import pandas as pd

from ..forest import explain
from ..tables import Kind
from ..tables.matrix import as_labels
from .problem import Problem
from .scoring import Fit

MOST_OPTIONS = 100
TIME_ALONE = date(1900, 1, 1)  # the day on which the reader puts a time without a date


@dataclass(frozen=True, repr=False)
class Field:
    """One column of a form, whose values travel as text. Empty text is a missing value."""

    kind: Kind
    start: Any
    options: dict[str, Any]  # a category's values, by label

    @property
    def time_alone(self) -> bool:
        return self.kind == "date" and self.start is not None and self.start.date() == TIME_ALONE

    def spell(self, value: Any) -> str:
        if value is None:
            return ""
        if self.kind == "category":
            return str(list(self.options.values()).index(value))
        if self.kind == "date":
            return (value.time() if self.time_alone else value).isoformat(timespec="seconds")
        return repr(float(value)).removesuffix(".0")

    def parse(self, text: str) -> Any:
        """Anything unreadable is missing."""
        if text == self.spell(self.start):
            return self.start
        with suppress(ValueError, IndexError):
            if self.kind == "category":
                return list(self.options.values())[int(text)]
            if self.kind == "date":
                whole = f"{TIME_ALONE}T{text}" if self.time_alone else text
                return pd.Timestamp(datetime.fromisoformat(whole).replace(tzinfo=None))
            return float(text) if math.isfinite(float(text)) else None
        return None


def form(problem: Problem, test_row: int) -> dict[str, Field]:
    """A field for each column in use, starting from this test row."""
    fields = {}
    for name in problem.encoding.groups:
        column, kind = problem.dataset.inputs[name], problem.dataset.roles[name].kind
        value = column.iloc[problem.test[test_row]]
        start, options = None if pd.isna(value) else value, {}
        if kind == "category":
            common = column.value_counts().index[:MOST_OPTIONS].tolist()
            values = pd.Series([*common, start], dtype=column.dtype).dropna().sort_values()
            options = dict(zip(as_labels(values), values, strict=True))
        fields[name] = Field(kind, start, options)
    return fields


@dataclass(frozen=True, repr=False)
class Account:
    """start + the sum of the pushes = answer."""

    start: float
    pushes: dict[str, float]
    answer: float
    winner: int  # the class that the forest chooses; 0 in regression


def account(fit: Fit, values: Mapping[str, Any], label: int = 0) -> Account:
    """Explain the predicted number or, with classes, the chance of class `label`."""
    x = fit.problem.encoding.transform_row(values)[0]
    found = explain(fit.forest, x)
    start, answers = np.atleast_1d(found.baseline, found.prediction)
    winner = int(fit.forest.predict([x])[0]) if fit.problem.classify else 0
    # All zero for a class that no training row has.
    chosen = fit.forest.classes_ == label if fit.problem.classify else np.ones(1)
    pushes = fit.problem.by_column(found.contributions.reshape(len(x), -1) @ chosen)
    return Account(float(start @ chosen), pushes, float(answers @ chosen), winner)
