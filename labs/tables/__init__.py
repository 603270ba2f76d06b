"""A user's file -> a clean table -> X and y. docs/tables.md is the reference."""

from .cells import ENCODINGS, SEPARATORS
from .dataset import Dataset, prepare
from .encoding import Encoding, learn_encoding
from .export import loading_code
from .limits import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_SHEET_CELLS,
    MAX_UNPACKED_BYTES,
    MIN_ROWS,
    TableError,
)
from .phrases import Repair
from .reading import Table, read_table
from .roles import MAX_CLASSES, Kind, Role, Task, guess_roles, guess_target, guess_task

__all__ = [
    "ENCODINGS",
    "MAX_BYTES",
    "MAX_CLASSES",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "MAX_SHEET_CELLS",
    "MAX_UNPACKED_BYTES",
    "MIN_ROWS",
    "SEPARATORS",
    "Dataset",
    "Encoding",
    "Kind",
    "Repair",
    "Role",
    "Table",
    "TableError",
    "Task",
    "guess_roles",
    "guess_target",
    "guess_task",
    "learn_encoding",
    "loading_code",
    "prepare",
    "read_table",
]
