"""Two columns of numbers from a table that somebody saved. See docs/own-data.md."""

from golem_mod.tables.columns import Columns, WhichColumns, read_columns
from golem_mod.tables.sheet import MAX_BYTES, MAX_ROWS

__all__ = ["MAX_BYTES", "MAX_ROWS", "Columns", "WhichColumns", "read_columns"]
