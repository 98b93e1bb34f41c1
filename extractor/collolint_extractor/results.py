"""What the results of the Python API share."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import polars as pl


class Result(ABC):
    """Converts to a data frame, and shows as a table in Jupyter."""

    @abstractmethod
    def to_polars(self) -> "pl.DataFrame": ...

    def to_pandas(self) -> Any:
        import pandas as pd

        # Polars's own conversion would need PyArrow as well.
        return pd.DataFrame({column.name: column.to_numpy() for column in self.to_polars()})

    def _repr_html_(self) -> str:
        import polars as pl

        with pl.Config(
            float_precision=2, fmt_str_lengths=80, tbl_rows=40, tbl_hide_column_data_types=True
        ):
            return self.to_polars()._repr_html_()
