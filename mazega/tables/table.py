"""A table that has been read: its columns as numbers, text or categories."""

import math
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mazega.errors import InputError, nearest
from mazega.tables.cells import (
    AmbiguousNumber,
    decimal_marks,
    fold,
    fold_name,
    is_missing,
    listing,
    mostly_numbers,
    outline,
    quote,
    tidy,
    to_number,
)
lazy from mazega.tables.scanning import scan

JOINT = "\x01"
"""Stands between a row's cells. A string a row takes a tenth of the memory of a string a cell."""

_BLOCK = 50_000
"""Cells that are parsed at a time. An unusual cell sends only its own block the slow way."""

_MANY = 3_000_000
"""From this many numbers on, loading a compiled reader pays."""

_HELD = 3_000_000
"""Cells that are held at a time as strings of their own."""

Categories = tuple[list[str], NDArray[np.int64]]
"""A column's different values as first spelled, and each row's index among them."""


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Rows and columns are indexed from 0. Messages number them as a spreadsheet does."""

    path: Path
    header: tuple[str, ...]
    unnamed: frozenset[int]  # columns that the file gave no name
    rows: list[str]  # each has a cell for every column, with JOINT between them
    lines: list[int]  # each row's number in the file, from 1

    def __len__(self) -> int:
        return len(self.rows)

    def error(self, row: int, column: int, message: str) -> InputError:
        """Make the error for one cell."""
        name = column + 1 if column in self.unnamed else quote(self.header[column])
        return InputError(f"{self.path}, row {self.lines[row]}, column {name}: {message}")

    def find(self, *names: str) -> int | None:
        """Return the column that has the first of these names to occur, if any does."""
        for name in names:
            found = self._by_name.get(fold_name(name), [])
            if len(found) > 1:
                found = [column for column in found if self.header[column] == name] or found
            if len(found) > 1:
                raise InputError(
                    f"{self.path}: columns {found[0] + 1} and {found[1] + 1} are both called "
                    f"{quote(name)}. Rename one."
                )
            if found:
                return found[0]
        return None

    def column(self, name: str, asked: str = "") -> int:
        """Return the column with this name, or this number from 1. `asked` says who wants it."""
        if (found := self.find(name)) is not None:
            return found
        if name.isdecimal() and len(name) < 9 and 1 <= int(name) <= len(self.header):
            return int(name) - 1
        hint = f"It has {listing(self.header)}."
        if meant := nearest(fold_name(name), self._by_name):
            hint = f"Did you mean {quote(self.header[self._by_name[meant][0]])}?"
        raise InputError(
            f"{asked}{': ' * bool(asked)}{self.path} has no column {quote(name)}. {hint}"
        )

    def row(self, row: int) -> list[str]:
        return [tidy(cell) for cell in self.rows[row].split(JOINT)]

    def texts(self, column: int) -> list[str]:
        return list(map(tidy, self._cells(column)))

    def identifiers(self, column: int) -> list[str]:
        """Return a column of names, which must all be there and differ."""
        cells = self.texts(column)
        if "" in cells:
            raise self._missing(cells.index(""), column)
        seen: dict[str, int] = {}
        for row, cell in enumerate(cells):
            if (first := seen.setdefault(fold(cell), row)) != row:
                message = f"{quote(cell)} is in row {self.lines[first]} too. Rename or delete one."
                raise self.error(row, column, message)
        return cells

    def categories(self, column: int, missing: str | None = None) -> Categories:
        """Read a column as categories. A blank is called `missing`, or without it is an error."""
        return self._categorise(self._cells(column), column, missing)

    def each_categories(self, columns: Sequence[int], missing: str) -> Iterator[Categories]:
        """Likewise for many columns. Splitting the rows for each would be quadratic in them."""
        step = max(1, _HELD // len(self))
        for first in range(0, len(columns), step):
            some = columns[first : first + step]
            splits = max(some) + 1
            rows = (row.split(JOINT, splits) for row in self.rows)
            cells = [row[column] for row in rows for column in some]
            for place, column in enumerate(some):
                yield self._categorise(cells[place :: len(some)], column, missing)

    def is_numeric(self, column: int) -> bool:
        """Whether most of the column's values are numbers, judged by a sample of rows."""
        cells: Sequence[str] = self._outlines[column]
        if all(map(is_missing, cells)):
            cells = [cell for cell in self.texts(column) if not is_missing(cell)][:100]
        return mostly_numbers(cells)

    def numbers(
        self,
        columns: Iterable[int],
        missing: float | None = None,
        low: float = -math.inf,
        high: float = math.inf,
    ) -> NDArray[np.float64]:
        """Return these columns as finite numbers. Without `missing`, a gap is an error."""
        wanted = [int(column) for column in columns]
        values = np.empty((len(self), len(wanted)))
        marks = decimal_marks(chain.from_iterable(self._outlines[column] for column in wanted))
        marks = marks or self._marks
        parse = _scan_plain if values.size >= _MANY else _parse_plain
        indices = np.array(wanted, np.int64)
        step = max(1, _BLOCK // len(self.header))
        for first in range(0, len(self) if wanted else 0, step):
            rows = range(first, min(first + step, len(self)))
            block = parse(self.rows[first : rows.stop], indices, marks)
            if block is None:
                block = np.array([self._parse_row(row, wanted, marks, missing) for row in rows])
            if len(outside := np.argwhere((block < low) | (block > high))):
                row, index = outside[0]
                span = f"at least {low:g}" if math.isinf(high) else f"from {low:g} to {high:g}"
                message = f"it must be {span}, not {block[row, index]:g}."
                raise self.error(first + row, wanted[index], message)
            values[first : rows.stop] = block
        return values

    def _cells(self, column: int) -> list[str]:
        """Split no more of a wide row than is needed."""
        after = len(self.header) - 1 - column
        if column <= after:
            return [row.split(JOINT, column + 1)[column] for row in self.rows]
        return [row.rsplit(JOINT, after + 1)[1] for row in self.rows]

    def _categorise(self, cells: list[str], column: int, missing: str | None) -> Categories:
        names: list[str] = []
        by_key: dict[str, int] = {}
        by_cell = {}
        for cell in dict.fromkeys(cells):
            if (name := tidy(cell) or missing) is None:
                raise self._missing(cells.index(cell), column)
            by_cell[cell] = by_key.setdefault(fold(name), len(names))
            if len(by_key) > len(names):
                names.append(name)
        return names, np.array([by_cell[cell] for cell in cells], np.int64)

    def _parse_row(
        self, row: int, columns: Sequence[int], marks: Set[str], missing: float | None
    ) -> list[float]:
        cells, values, plain = self.rows[row].split(JOINT), [], marks != {","}
        for column in columns:
            cell = cells[column]
            try:
                value = float(cell) if plain and "_" not in cell else math.nan
            except ValueError:
                value = math.nan
            if not math.isfinite(value):
                value = self._parse_cell(row, column, cell, marks, missing)
            values.append(value)
        return values

    def _parse_cell(
        self, row: int, column: int, cell: str, marks: Set[str], missing: float | None
    ) -> float:
        if is_missing(tidy(cell)):
            if missing is None:
                raise self._missing(row, column)
            return missing
        try:
            if math.isfinite(value := to_number(cell, marks)):
                return value
            problem = "is too large a number."
        except AmbiguousNumber:
            problem = "may have decimals or thousands. Save the file without thousands separators."
        except ValueError:
            problem = "is not a number. Correct it."
        raise self.error(row, column, f"{quote(cell.strip())} {problem}")

    def _missing(self, row: int, column: int) -> InputError:
        return self.error(row, column, "the value is missing. Fill it in, or delete the row.")

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for column, name in enumerate(self.header):
            found.setdefault(fold_name(name), []).append(column)
        return found

    @cached_property
    def _outlines(self) -> list[tuple[str, ...]]:
        """For each column, the outlines of its cells in a sample of rows."""
        count = min(200, max(5, _BLOCK // len(self.header)))
        sample = self.rows[:: -(-len(self) // count)]
        return list(zip(*(outline(row).split(JOINT) for row in sample), strict=True))

    @cached_property
    def _marks(self) -> set[str]:
        return decimal_marks(chain.from_iterable(self._outlines))


def _parse_plain(
    rows: list[str], columns: NDArray[np.int64], marks: Set[str]
) -> NDArray[np.float64] | None:
    """Parse in C, if all the cells are plain finite numbers."""
    if marks == {","}:
        rows = [row.replace(".", "!").replace(",", ".") for row in rows]
    try:
        block = np.loadtxt(rows, delimiter=JOINT, comments=None, usecols=columns.tolist(), ndmin=2)
    except ValueError:
        return None
    return block if np.isfinite(block).all() else None


def _scan_plain(
    rows: list[str], columns: NDArray[np.int64], marks: Set[str]
) -> NDArray[np.float64] | None:
    return scan(rows, JOINT, columns, "," if marks == {","} else ".")
