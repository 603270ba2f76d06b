"""Settle the target, the task and each column's role, and check that they can be learned."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from .cautions import find_cautions
from .columns import Type
from .limits import TableError
from .matrix import make_y
from .phrases import counted, listed, numbered, quoted
from .reading import Table, retype
from .roles import Kind, Role, Task, guess_roles, guess_task, natural_kind
from .target import check_target, guess_target, mend_of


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

    def file_rows(self, rows: np.ndarray) -> list[int]:
        """The numbers that these positions of `inputs` have in the file."""
        return self.table.file_rows[self.inputs.index[rows]].tolist()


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
    task = task or guess_task(table.frame[target])
    worded = task == "regression" and natural_kind(table.frame[target]) == "category"
    table, notes = _convert(table, {**kinds, target: "number"} if worded else kinds)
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
    classes = check_target(frame[target], task)
    inputs = frame[[name for name, role in roles.items() if role.kind != "ignored"]]
    if inputs.empty:
        raise TableError(f"No column is left to predict {quoted(target)} from.")

    if len(aside := table.file_rows[~known]):
        rows, where = counted(len(aside), "row"), numbered("row", aside)
        notes.append(f"Set aside {rows} without {quoted(target)}: {where}.")
    y = make_y(frame[target], classes)
    warnings = tuple(find_cautions(inputs, y, classes))
    if mend := mend_of(frame[target]) if classes else {}:
        pairs = [f"{quoted(old)} and {quoted(new)}" for old, new in mend.items()]
        warnings += (f"These are different classes, but may mean the same: {'; '.join(pairs)}.",)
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


def _left_out(roles: Mapping[str, Role]) -> Iterator[str]:
    for reason in dict.fromkeys(role.reason for role in roles.values() if role.kind == "ignored"):
        names = [name for name, role in roles.items() if role == Role("ignored", reason)]
        because = reason if len(names) == 1 else reason.replace("it ", "each ", 1)
        yield f"Left out {listed(names)}, because {because}."
