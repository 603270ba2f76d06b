"""A forest on any table: split, grow, score, explain, tune and export. See docs/workbench.md."""

from .assessment import Assessment, assess

__all__ = ["Assessment", "assess"]
