"""Settle the target, the task and each column's role, and check that they can be learned."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from .cautions import find_cautions
from .columns import Type
from .limits import MIN_ROWS, TableError
from .matrix import LARGEST, as_labels, make_y
from .phrases import counted, listed, numbered, quoted
from .reading import Table, retype
from .roles import (
    MAX_CLASSES,
    Kind,
    Role,
    Task,
    guess_roles,
    guess_target,
    guess_task,
    mend_of,
    natural_kind,
)


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """The rows that have a target, ready to be split and encoded."""

    table: Table
    target: str
    task: Task
    roles: dict[str, Role]  # of every column but the target
    inputs: pd.DataFrame  # the columns in use; its index points into table.frame
    y: np.ndarray  # numbers, or places in `classes`
    classes: tuple[str, ...]  # empty for regression
    notes: tuple[str, ...]
    warnings: tuple[str, ...]
    relabel: dict[Any, Any]  # values of the target that were read as others, or as None
    mend: dict[Any, Any]  # more for `relabel`, to join classes that look like one answer


class LoneClass(TableError):
    """A class has one row. As `relabel`, `mend` joins it to a class spelled alike, or drops it."""

    def __init__(self, message: str, mend: dict[Any, Any]) -> None:
        super().__init__(message)
        self.mend = mend


def prepare(
    table: Table,
    target: str | None = None,
    task: Task | None = None,
    kinds: Mapping[str, Kind] | Iterable[tuple[str, Kind]] | None = None,
    relabel: Mapping[Any, Any] | Iterable[tuple[Any, Any]] | None = None,
) -> Dataset:
    """Guess whatever is not given. Raises a TableError if no forest can be grown on the result."""
    roles = guess_roles(table.frame)
    target = guess_target(table.frame, roles) if target is None else target
    kinds = {name: kind for name, kind in dict(kinds or {}).items() if name != target}
    if unknown := [name for name in (target, *kinds) if name not in roles]:
        raise TableError(f"The table has no column {listed(unknown)}.")
    if natural_kind(table.frame[target]) == "date":
        raise TableError(f"{quoted(target)} holds dates; choose numbers or classes as the target.")
    task = task or guess_task(table.frame[target])
    wanted: dict[str, Kind] = kinds | ({target: "number"} if task == "regression" else {})
    table, notes = _convert(table, wanted)
    asked = dict(relabel or {})
    mends = {old: new for old, new in asked.items() if (table.frame[target] == old).any()}
    if mends:
        table = replace(table, frame=table.frame.copy(deep=False))
        table.frame[target] = table.frame[target].replace(mends).infer_objects()
        notes += [
            f"In {quoted(target)}, read {quoted(old)} as {quoted(new) if new else 'missing'}."
            for old, new in mends.items()
        ]

    del roles[target]
    for name, kind in kinds.items():
        if kind != roles[name].kind:
            roles[name] = Role(kind, "it is set not to be used" if kind == "ignored" else "")
    known = table.frame[target].notna()
    frame = table.frame[known]
    sizes = frame[target].value_counts().sort_index()
    classes = _check_target(quoted(target), sizes, task)
    inputs = frame[[name for name, role in roles.items() if role.kind != "ignored"]]
    if inputs.empty:
        raise TableError(f"No column is left to predict {quoted(target)} from.")

    if len(aside := table.file_rows[~known]):
        notes.append(
            f"Set aside {counted(len(aside), 'row')} without {quoted(target)}: "
            f"{numbered('row', aside)}."
        )
    y = make_y(frame[target], classes)
    warnings = find_cautions(inputs, y, classes)
    if mend := mend_of(sizes) if classes else {}:
        pairs = [f"{quoted(old)} and {quoted(new)}" for old, new in mend.items()]
        warnings += (
            f"These count as different classes, but may mean the same: {'; '.join(pairs)}.",
        )
    said = (*notes, *_left_out(roles))
    return Dataset(table, target, task, roles, inputs, y, classes, said, warnings, mends, mend)


def _convert(table: Table, kinds: Mapping[str, Kind]) -> tuple[Table, list[str]]:
    """Any column can be a category, but only text can become numbers or dates."""
    types: dict[str, Type] = {}
    for name, kind in kinds.items():
        present = natural_kind(table.frame[name])
        if (kind == "number" or kind == "date") and kind != present:
            if present != "category":
                raise TableError(f"{quoted(name)} holds {present}s, which cannot become {kind}s.")
            types[name] = kind
    return retype(table, types) if types else (table, [])


def _check_target(name: str, sizes: pd.Series, task: Task) -> tuple[str, ...]:
    """The classes in their natural order, once it is clear that the target can be learned."""
    if sizes.sum() < MIN_ROWS:
        raise TableError(
            f"{name} has a value in only {counted(sizes.sum(), 'row')}; "
            f"a forest and its test need at least {MIN_ROWS}."
        )
    if task == "classification" and len(sizes) > MAX_CLASSES:
        raise TableError(
            f"{name} has {len(sizes):,} different values and at most {MAX_CLASSES} classes can be "
            "learned; choose another target, or regression if these are numbers."
        )
    labels = as_labels(sizes.index[:MAX_CLASSES].to_series())
    if len(sizes) == 1:
        raise TableError(
            f"{name} has only one class or value, {listed(labels.tolist())}, "
            "so there is nothing to predict."
        )
    if task == "regression":
        if np.abs(sizes.index).max() > LARGEST:
            raise TableError(f"{name} has numbers too large to learn; rescale it below 1e38.")
        return ()
    if lone := labels[sizes == 1].tolist():
        mend = {old: new for old, new in mend_of(sizes).items() if sizes[old] == 1}
        raise LoneClass(
            f"In {name}, only one row {'is' if len(lone) == 1 else 'each is'} {listed(lone)}; "
            "a class needs at least two rows, one to learn from and one to test.",
            mend if (sizes > 1).sum() > 1 else {},
        )
    return tuple(labels)


def _left_out(roles: Mapping[str, Role]) -> list[str]:
    names = defaultdict(list)
    for name, role in roles.items():
        if role.kind == "ignored":
            names[role.reason].append(name)
    return [
        f"Left out {listed(group)}, because "
        f"{reason if len(group) == 1 else reason.replace('it ', 'each ', 1)}."
        for reason, group in names.items()
    ]
