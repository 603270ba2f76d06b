"""A forest on any table: split, grow, score, explain, tune and export. See docs/workbench.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .assessment import Assessment, assess

__all__ = ["Assessment", "assess"]


def __getattr__(name: str) -> Any:
    """On first use, so that a process that only reads a table does not load the forest."""
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module(".assessment", __name__), name)
