"""Telling a table's header and data from the titles, units, totals and notes around them."""

import statistics
from collections.abc import Sequence
from itertools import pairwise

from mazega.tables.cells import (
    fold,
    fold_name,
    is_missing,
    is_number,
    mostly_numbers,
    outline,
    to_number,
)
from mazega.tables.table import JOINT

_TOP = 40
"""The header is among this many filled rows."""
_JUDGED = 200
"""This many columns are enough to judge a row by."""
_TOTALS = frozenset(
    ("total", "totals", "grandtotal", "sum", "mean", "average", "summe", "gesamt", "合计", "总计")
)

Cells = list[str]


def find_top(rows: Sequence[str], names: Sequence[str]) -> tuple[int | None, int]:
    """Return the header's index, if there is a header, and that of the first row of data."""
    top = [_cells(row) for row in rows[: 2 * _TOP]]
    first = _first_full(top)
    body = top[first + 2 :] or top[first + 1 :]
    numeric = [column for column in range(len(top[first])) if _is_numeric(body, column)]
    wanted = set(map(fold_name, names))
    for index in range(first, min(first + 3, len(top))):
        named = wanted.intersection(map(fold_name, top[index]))
        if named and (index == first or _is_words(top[index], numeric)):
            first = index
            break
    else:
        if _is_data(top[first], top[first + 1 :], numeric):
            return None, first
        if len(top) > first + 2 and _is_second_header(top[first], top[first + 1], numeric):
            first += 1
    return first, first + 1 + (len(top) > first + 2 and _is_units(top[first + 1], numeric))


def find_end(rows: Sequence[str], start: int) -> int:
    """Return the index after the last row of data."""
    end = len(rows)
    while end > max(start + 1, len(rows) - _TOP):
        cells = _cells(rows[end - 1])
        column, word = next(((k, cell) for k, cell in enumerate(cells) if cell), (0, ""))
        others = rows[start : end - 1]
        if not (_is_note(cells, others) or _is_total(word, column, others)):
            break
        end -= 1
    return end


def _cells(row: str) -> Cells:
    return [cell.strip() for cell in row.split(JOINT, _JUDGED)[:_JUDGED]]


def _filled(cells: Cells) -> int:
    return sum(map(bool, cells))


def _at(cells: Cells, column: int) -> str:
    return cells[column] if column < len(cells) else ""


def _first_full(top: list[Cells]) -> int:
    """Pass over titles, comments and group headings: they fill fewer cells than the rest."""
    usual = statistics.median_high(map(_filled, top))
    margin = min(next((k for k, cell in enumerate(cells) if cell), 0) for cells in top)
    for index, cells in enumerate(top[:_TOP]):
        corner = not _at(cells, margin)  # left blank above a column of row names
        comment = cells[0].startswith("#") and len(cells) != len(top[-1])
        caption = _filled(cells) == 2 and cells[0].endswith(":") and not cells[1].endswith(":")
        if _filled(cells) + corner >= min(usual, max(3, 0.75 * usual)) and not (comment or caption):
            return index
    return 0


def _is_numeric(body: list[Cells], column: int) -> bool:
    return mostly_numbers(outline(_at(cells, column)) for cells in body[:15])


def _is_data(cells: Cells, below: list[Cells], numeric: list[int]) -> bool:
    """Whether the first full row is no header, as it has numbers where the others have."""
    above = [cell for column in numeric if not is_missing(cell := _at(cells, column))]
    if not above or not all(map(is_number, above)):
        return False
    words = {k: cell for k, cell in enumerate(cells) if cell and not is_number(cell)}
    if any(_at(row, column) == word for row in below for column, word in words.items()):
        return True
    # Columns may be named by numbers: 0, 1, 2 by a data frame, or 400, 410, 420 beside "class".
    steps = {b - a for a, b in pairwise(to_number(cell, {"."}) for cell in above)}
    counted = (
        steps == {1} and above[0] in ("0", "1") and (len(above) + len(words) > 3 or not cells[0])
    )
    ordered = len(above) > 5 and (min(steps) > 0 or max(steps) < 0)
    return not (counted or (words and ordered))


def _is_words(cells: Cells, columns: list[int]) -> bool:
    return not any(is_missing(cell := _at(cells, k)) or is_number(cell) for k in columns)


def _is_second_header(first: Cells, second: Cells, numeric: list[int]) -> bool:
    distinct = len(set(second) - {""}) == _filled(second) >= _filled(first)
    return (
        len(numeric) > 1
        and distinct
        and _is_words(second, numeric)
        and not _is_units(second, numeric)
    )


def _is_units(cells: Cells, numeric: list[int]) -> bool:
    """Whether a row has only short words over the numbers, and nothing over the text."""
    return bool(numeric) and all(
        len(cell) <= 12 and not is_number(cell) if column in numeric else is_missing(cell)
        for column, cell in enumerate(cells)
    )


def _is_note(cells: Cells, others: Sequence[str]) -> bool:
    """Whether a last row is a remark. A lone word or name may be a row that lacks its values."""
    text = " ".join(cells).strip()
    remark = text.startswith(("#", "*")) or ": " in text or text.count(" ") > 3
    return remark and _filled(cells) == 1 < _filled(_cells(others[0]))


def _is_total(word: str, column: int, others: Sequence[str]) -> bool:
    if fold_name(word) not in _TOTALS:
        return False
    cells = (_at(row.split(JOINT, column + 1), column) for row in others)
    return fold(word) not in map(fold, set(cells))
