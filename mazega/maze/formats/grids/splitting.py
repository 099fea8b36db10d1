"""Turning a line of text into one symbol a cell, whatever stands between the cells."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from math import gcd

from mazega.maze.formats.grids.table import MINUS_ONE

NOT_A_CELL = "\ufffd"
_WORDS = {"TRUE": "1", "FALSE": "0", "-1": MINUS_ONE, "": " "}
_DECIMAL = re.compile(r"-?\d(?:\.\d*(?:E[+-]?\d+)?|E[+-]\d+)")  # 1.0, or numpy's 1.000e+00
_NUMBER = re.compile(r"-?\d+")


def splitter(sample: list[str]) -> Callable[[str], str]:
    """Choose, from a sample of a grid's lines, the function that gives a line's symbols."""
    for separator in ",;\t|":
        rows = [_separated(separator, line) for line in sample if separator in line]
        # Tabs also indent and bars are also walls, so single symbols must lie between them.
        if _most(len(rows) if separator in ",;" else _clean(rows), sample):
            return partial(_separated, separator)
    rows = [_spaced(line) for line in sample]
    # "# # #" is also a row of a maze with blank floor, but such a maze has "###" somewhere.
    words = {word for line in sample for word in line.upper().split()}
    decimals = set(filter(_DECIMAL.fullmatch, words))
    tight = any(len(word) > 2 and sum(s in words for s in word) > 2 for word in words - decimals)
    if (_most(_clean(rows), sample) and not tight) or _are_numbers(sample):
        lines = [line for line, row in zip(sample, rows, strict=True) if NOT_A_CELL not in row]
        columns = {found.start() for line in lines or sample for found in re.finditer(r"\S", line)}
        first = min(columns)
        pitch = gcd(*(column - first for column in columns))
        # Where the columns line up, a blank column may be a cell of floor.
        return partial(_aligned, first, pitch) if pitch > 1 else _spaced
    return lambda line: line.upper().rstrip()


def _most(count: int, sample: list[str]) -> bool:
    return 2 * count > len(sample)


def _clean(rows: list[str]) -> int:
    return sum(len(row) > 1 and NOT_A_CELL not in row for row in rows)


def _are_numbers(sample: list[str]) -> bool:
    """Tell a table with numbers such as -2 or 12 in it from digits typed without separators."""
    rows = [line.split() for line in sample]
    short = all(_NUMBER.fullmatch(word) and len(word) < 3 for row in rows for word in row)
    return short and len(rows[0]) > 2 and len({len(row) for row in rows}) == 1


def _separated(separator: str, line: str) -> str:
    for tight in (line, line.replace(" ", "").replace('"', "").replace("'", "")):
        symbols = tight[::2]
        if tight[1::2].count(separator) == len(tight) // 2 and separator not in symbols:
            return symbols.upper().rstrip()
    return "".join(map(_symbol, line.split(separator))).rstrip()


def _spaced(line: str) -> str:
    return "".join(map(_symbol, re.sub("' '|\" \"", ".", line).split()))


def _aligned(first: int, pitch: int, line: str) -> str:
    symbols = line[first::pitch]
    if len(line) - line.count(" ") != len(symbols) - symbols.count(" "):
        return _spaced(line)
    return symbols.upper().rstrip()


@lru_cache(maxsize=1024)
def _symbol(cell: str) -> str:
    word = cell.strip().strip("\"'").strip().upper().replace("\u2212", "-")
    if _DECIMAL.fullmatch(word) and float(word) in range(-1, 10):
        word = str(int(float(word)))
    return word if len(word) == 1 else _WORDS.get(word, NOT_A_CELL)
