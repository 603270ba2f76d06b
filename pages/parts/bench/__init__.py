"""What the ordinary Streamlit scripts in pages/table/ share: the table, a seed, and a chart to save."""

from .kit import chart, keep, lines, outcome, refuse, rows, seed, table

__all__ = ["chart", "keep", "lines", "outcome", "refuse", "rows", "seed", "table"]
