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
from .roles import Kind, Role, Task, guess_roles, guess_task
from .target import MAX_CLASSES, guess_target

__all__ = ["ENCODINGS", "SEPARATORS", "Repair", "Table", "TableError", "read_table"]
__all__ += ["Dataset", "Kind", "Role", "Task", "guess_roles", "guess_target", "guess_task"]
__all__ += ["Encoding", "learn_encoding", "loading_code", "prepare"]
__all__ += ["MAX_BYTES", "MAX_CLASSES", "MAX_COLUMNS", "MAX_ROWS", "MIN_ROWS"]
__all__ += ["MAX_SHEET_CELLS", "MAX_UNPACKED_BYTES"]
