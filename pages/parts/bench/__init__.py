"""What the ordinary Streamlit scripts in pages/table/ share: the table, a seed, and a chart to save."""

from .kit import chart, keep, outcome, refuse, seed, table

__all__ = ["chart", "keep", "outcome", "refuse", "seed", "table"]
