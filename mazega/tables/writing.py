"""Writing a CSV file."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from mazega import files
from mazega.tables.cells import is_formula

_SIGNED_NUMBER = re.compile(r"[-+]([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][-+]?[0-9]+)?%?")


def write_table(
    path: Path, header: Sequence[str], rows: Iterable[Iterable[Any]], bom: bool = False
) -> None:
    """Write the file whole or not at all. Excel needs `bom` to take it as UTF-8."""
    encoding = "utf-8-sig" if bom else "utf-8"
    with (
        files.replacing(path) as draft,
        draft.open("w", encoding=encoding, errors="backslashreplace", newline="") as file,
    ):
        writer = csv.writer(file)
        writer.writerow(map(cell_text, header))
        writer.writerows(map(cell_text, row) for row in rows)


def cell_text(value: Any) -> str:
    """Return a value as a CSV file holds it: text stays text in a spreadsheet."""
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, int | float | np.number):
        return str(value) if value == value else ""
    text = "" if value is None else str(value)
    return f"'{text}" if is_formula(text) and not _SIGNED_NUMBER.fullmatch(text) else text
