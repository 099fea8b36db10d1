"""Tables in CSV files: one reader for files as spreadsheets save them, and one writer."""

from mazega.tables.cells import fold
from mazega.tables.reading import read_table
from mazega.tables.table import Table
from mazega.tables.writing import write_table

__all__ = ["Table", "fold", "read_table", "write_table"]
