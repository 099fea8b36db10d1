"""Tables in CSV files: one reader for files as spreadsheets save them, and one writer."""

from mazega.tables.cells import fold, fold_name, is_missing, is_number, listing, quote, to_number
from mazega.tables.reading import read_table
from mazega.tables.table import Categories, Table
from mazega.tables.writing import write_table

__all__ = [
    "Categories",
    "Table",
    "fold",
    "fold_name",
    "is_missing",
    "is_number",
    "listing",
    "quote",
    "read_table",
    "to_number",
    "write_table",
]
