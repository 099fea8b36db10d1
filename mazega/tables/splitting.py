"""From text to rows of cells: finding the separator, and undoing quotation marks."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from mazega.errors import InputError
from mazega.tables.table import JOINT

_SEPARATORS = "\t;|,"  # in order of preference: a comma may be a decimal mark
_DECLARED = re.compile(r"\"?sep=(.)\"?[,;\t]*", re.IGNORECASE)
_EMPTY = re.compile(rf"[\s{JOINT}:-]*+|\s*```.*")  # or a rule or fence of Markdown


def split_rows(lines: list[str], source: object) -> tuple[list[str], list[int]]:
    """Return the joined cells of each row that has something in it, and those rows' numbers."""
    declared = _DECLARED.fullmatch(lines[0])
    separator = declared[1] if declared else _find_separator(lines)
    rest = islice(lines, bool(declared), None)
    rows, numbers = [], []
    for number, line in enumerate(rest, 1 + bool(declared)):
        if '"' in line or separator == " ":
            line = _unquote(line, rest, separator, f"{source}, row {number}")
        else:
            line = line.replace(separator, JOINT)
        if not _EMPTY.fullmatch(line):
            rows.append(line)
            numbers.append(number)
    return rows, numbers


def _find_separator(lines: list[str]) -> str:
    """Choose the separator that splits the most rows, and splits them most alike."""
    filled = (line for line in lines if line.strip())
    count = 100 if max(map(len, lines[:100])) < 2000 else 20
    bare = re.sub(r'"[^"]*"', "", "\n".join(islice(filled, count))).split("\n")

    def evidence(separator: str) -> int:
        widths = Counter(line.count(separator) for line in bare if separator in line)
        return widths.total() + 2 * max(widths.values(), default=0)

    best = max(_SEPARATORS, key=evidence)
    return best if evidence(best) > 3 * (len(bare) > 2) else " "


def _unquote(line: str, rest: Iterator[str], separator: str, place: str) -> str:
    """Read one row, which takes lines from `rest` while a quotation is open."""

    def more() -> Iterator[str]:
        yield from (f"{following}\n" for following in rest)
        raise csv.Error

    first = line.strip() if separator == " " else line
    reader = csv.reader(chain([f"{first}\n"], more()), delimiter=separator, skipinitialspace=True)
    try:
        return JOINT.join(next(reader))
    except csv.Error:
        raise InputError(
            f"{place}: a quotation mark is not closed within {csv.field_size_limit():,} "
            "characters. Close or remove it."
        ) from None
