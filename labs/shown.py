"""A result that is a table, on a page and in a notebook."""

from abc import ABC, abstractmethod

import pandas as pd


class Tabular(ABC):
    @abstractmethod
    def frame(self) -> pd.DataFrame:
        """Its index names the rows."""

    def _repr_html_(self) -> str:
        """Jupyter looks for this name."""
        return self.frame().to_html(float_format="{:.4g}".format, na_rep="")
