"""The lines of a text, freed of what code and spreadsheets put around a grid's rows."""

import re

from mazega.errors import InputError
from mazega.maze.formats.grids.table import KNOWN
from mazega.maze.grid import MAX_SIDE

Line = tuple[int, str]
"""A line's number and its text."""

MAX_LINES = 10 * MAX_SIDE
_BLANK = re.compile(r"[\s,;\"']*+")
_QUOTED = re.compile(
    r"[^\"']{0,60}+[\"']([^\"']{2,}?)(?:\\n)?[\"'][^\"']{0,60}+|([^\"',;]{4,}+)[,;][\s,;]*+"
)
_LONG_QUOTES = re.compile(r"^.{0,80}=\s?\w?(?:\"{3}|'{3}|`)\\?|(?:\"{3}|'{3}|`).*", re.MULTILINE)
_ROW_LABEL = re.compile(r"\s*\"?(\d{1,5})\"?[,;\t ]")
_WORD = re.compile(r"[^\W\d_]{2}")


def split_lines(text: str) -> list[Line]:
    """Number the lines of a text, less the quotation marks of a string that spans them."""
    if text.count("\n") > MAX_LINES:
        raise InputError(f"There are too many lines: a maze has at most {MAX_SIDE:,} rows.")
    if any(quote in text for quote in ('"""', "'''", "`")):
        text = _LONG_QUOTES.sub("", text)
    return list(enumerate(text.split("\n"), 1))


def is_blank(line: str) -> bool:
    return _BLANK.fullmatch(line) is not None


def sample_of(lines: list[Line]) -> list[str]:
    filled = [line for _, line in lines if not is_blank(line)]
    if not filled:
        raise InputError("There is no maze in it. Draw one with # for walls, S and E for the ends.")
    return [*filled[: -1 : len(filled) // 12 + 1], filled[-1]]


def unquote(lines: list[Line]) -> list[Line]:
    """Where each row is one string, in code or in a spreadsheet's first cell, take it out."""
    sample = sample_of(lines)
    if 2 * sum(bool(_QUOTED.fullmatch(line)) for line in sample) <= len(sample):
        return lines
    return [(n, at[1] or at[2] if (at := _QUOTED.fullmatch(line)) else line) for n, line in lines]


def drop_labels(lines: list[Line]) -> list[Line]:
    """Remove the row and column numbers that a data frame or a spreadsheet adds."""
    for index, (number, line) in enumerate(lines[:10]):
        words = re.findall(r"\w+", line[:100])[:5]
        if (
            "".join(words).upper() not in ("01234", "12345", "ABCDE", "V1V2V3V4V5")
            or len(words) < 5
        ):
            continue
        below = [(n, row) for n, row in lines[index + 1 :] if not is_blank(row)]
        labels = [found for _, row in below if (found := _ROW_LABEL.match(row))]
        steps = {int(label[1]) - row for row, label in enumerate(labels)}
        if len(labels) == len(below) > 2 and steps in ({0}, {1}):
            below = [(n, row[at.end() :]) for (n, row), at in zip(below, labels, strict=True)]
        return [*lines[:index], (number, "column labels"), *below]
    return lines


def drop_remarks(lines: list[Line]) -> list[Line]:
    """Remove a spreadsheet's last column, if it holds nothing but words."""
    sample = sample_of(lines)
    for separator in ",;\t":
        last = [line.rpartition(separator)[2] for line in sample if separator in line]
        filled = [cell for cell in last if not is_blank(cell)]
        if filled and 2 * len(last) > len(sample) and all(map(_is_remark, filled)):
            parts = ((number, line, *line.rpartition(separator)) for number, line in lines)
            return [
                (number, row if found and (is_blank(cell) or _is_remark(cell)) else line)
                for number, line, row, found, cell in parts
            ]
    return lines


def _is_remark(cell: str) -> bool:
    text = cell[:200].upper().strip(" \"'")
    return bool(_WORD.search(text)) and not set(text) <= KNOWN and text not in ("TRUE", "FALSE")
