"""Reading a CSV file."""

from collections.abc import Sequence
from pathlib import Path

from mazega import files
from mazega.errors import InputError
from mazega.tables.cells import tidy
from mazega.tables.layout import find_end, find_top
from mazega.tables.splitting import split_rows
from mazega.tables.table import JOINT, Table

MAX_BYTES = 2 * 10**9
MAX_ROWS = 5_000_000
MAX_COLUMNS = 200_000
MAX_CELLS = 250_000_000

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


def read_table(path: str | Path, names: Sequence[str] = ()) -> Table:
    """Read a file as a spreadsheet saves it. Any of `names` marks a row as the header."""
    path = Path(path)
    rows, lines = split_rows(_read_lines(path), path)
    if not rows:
        raise InputError(f"{path} is empty. It needs a row of column names, and rows of data.")
    top, start = find_top(rows, names)
    heading = "" if top is None else rows[top]
    kept = [k for k in range(start, find_end(rows, start)) if rows[k] != heading]
    if not kept:
        raise InputError(f"{path} has no rows of data under its column names. Add some.")
    lines, rows = [lines[k] for k in kept], [rows[k] for k in kept]

    width = (heading or rows[0]).count(JOINT) + 1
    _check_size(path, len(rows), width)
    header = [tidy(cell) for cell in heading.split(JOINT)]
    header += [""] * (width - len(header))
    _square(path, rows, lines, width)
    _trim_margins(header, rows)
    if len(header) < 2:
        raise InputError(f"{path} has one column. Separate columns by commas, semicolons or tabs.")
    unnamed = frozenset(column for column, name in enumerate(header) if not name)
    named = tuple(name or f"column {column}" for column, name in enumerate(header, 1))
    return Table(path, named, unnamed, rows, lines)


def _read_lines(path: Path) -> list[str]:
    if path.suffix.lower() in _WORKBOOKS:
        raise InputError(f"{path} is a workbook. Save the sheet as CSV (UTF-8).")
    text = files.decode_text(files.read_bytes(path, MAX_BYTES), path)
    if "\0" in text or JOINT in text:
        raise InputError(f"{path} is not UTF-8 text. Save it as CSV (UTF-8).")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = text.split("\n", MAX_ROWS + 1)
    _check_size(path, len(lines) - 1, 1)
    return lines


def _check_size(path: Path, rows: int, columns: int) -> None:
    for count, limit, things in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(f"{path} has more than the limit of {limit:,} {things}. Cut it down.")


def _square(path: Path, rows: list[str], lines: list[int], width: int) -> None:
    """Give every row `width` cells, by adding or dropping blank ones at its end."""
    for index, row in enumerate(rows):
        count = row.count(JOINT) + 1
        if count < width:
            rows[index] = row + JOINT * (width - count)
        elif count > width:
            *cells, rest = row.split(JOINT, width)
            if rest.strip(f"{JOINT} \t"):
                raise InputError(
                    f"{path}, row {lines[index]}: it has {count} cells, but the table has {width} "
                    "columns. Name every column, and put quotation marks around a value that "
                    "holds the separator."
                )
            rows[index] = JOINT.join(cells)


def _trim_margins(header: list[str], rows: list[str]) -> None:
    """Drop the columns at either side that have neither a name nor a value."""
    if header[0] and header[-1]:
        return
    blank = f"{JOINT} \t"

    def margins(row: str) -> tuple[int, int]:
        before, after = len(row) - len(row.lstrip(blank)), len(row.rstrip(blank))
        return row.count(JOINT, 0, before), row.count(JOINT, after)

    left, right = map(min, zip(*map(margins, [JOINT.join(header), *rows]), strict=True))
    header[:] = header[left : len(header) - right]
    if left or right:
        for index, row in enumerate(rows):
            rows[index] = row.split(JOINT, left)[-1].rsplit(JOINT, right)[0]
