"""A grid of symbols as it stands in a text, and the symbols that people use."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mazega.errors import InputError
from mazega.maze.formats.reading import MAX_EXITS, border
from mazega.maze.grid import Cell, Walls

WALLS = "#X%@*█▓▒■⬛"
FLOORS = " .O-0_·░□⬜"
LETTER_PAIRS = ("SE", "SG", "SF", "AB")
DIGIT_PAIRS = ("58", "23", "29")
LETTER_ENDS, DIGIT_ENDS = "".join(LETTER_PAIRS), "".join(DIGIT_PAIRS)
KNOWN = frozenset(f"{WALLS}1{FLOORS}{LETTER_ENDS}{DIGIT_ENDS}")
MINUS_ONE = "\x7f"
"""Stands for the cell -1, so that every cell is one symbol."""


@dataclass
class Table:
    """A grid's symbols in upper case, row after row, with the file's line number for each row."""

    symbols: str
    cols: int
    lines: list[int]
    padded: list[int] = field(default_factory=list)  # the lines of short rows
    skipped: list[int] = field(default_factory=list)  # lines of text above and below the grid
    trimmed: list[int] = field(default_factory=list)  # lines with text beside the grid

    @cached_property
    def _codes(self) -> NDArray[np.unsignedinteger]:
        if self.symbols.isascii():
            return np.frombuffer(self.symbols.encode(), np.uint8)
        return np.frombuffer(self.symbols.encode("utf-32-le", "surrogatepass"), "<u4")

    @cached_property
    def present(self) -> set[str]:
        # Masking out the common symbols first is far quicker than making a set of every cell.
        sample = Counter(self.symbols[:: len(self.symbols) // 5000 | 1])
        common = "".join(symbol for symbol, _ in sample.most_common(8))
        rare = np.flatnonzero(np.bincount(self._codes[~self.mask(common).ravel()]))
        return {*common, *map(chr, rare.tolist())}

    @property
    def note(self) -> str:
        """Say where the grid differs from the text."""
        changes = {
            "Not part of the grid:": self.skipped,
            "Not part of the grid: the end of": self.trimmed,
            "Padded with floor:": self.padded,
        }
        return "".join(f" {what} {_named(lines)}." for what, lines in changes.items() if lines)

    def mask(self, symbols: str) -> Walls:
        mask = np.zeros(len(self.symbols), np.bool_)
        for symbol in symbols:
            mask |= self._codes == ord(symbol)
        return mask.reshape(-1, self.cols)

    def cells(self, symbol: str) -> tuple[Cell, ...]:
        """Return where a symbol stands, up to one more than the most exits allowed."""
        found: list[Cell] = []
        index = self.symbols.find(symbol) if symbol else -1
        while index >= 0 and len(found) <= MAX_EXITS:
            found.append(divmod(index, self.cols))
            index = self.symbols.find(symbol, index + 1)
        return tuple(found)

    def refuse_others(self, allowed: str, mend: str) -> None:
        """Raise an error at the first symbol that is not allowed."""
        if strangers := self.present.difference(allowed):
            index = min(map(self.symbols.index, strangers))
            row, col = divmod(index, self.cols)
            symbol = shown(self.symbols[index])
            raise InputError(
                f"line {self.lines[row]}: cell {col + 1} holds {symbol!r}, which has no meaning "
                "here. " + ("Type spaces in place of tabs." if symbol == "\t" else mend)
            )

    def partner(self, terrain: str) -> str:
        """Return the ends, start first, where S or E has one other mark to go with it."""
        marks = self.present.difference(terrain + FLOORS)
        for known in "SE":
            other = "".join(marks - {known})
            if len(marks) == 2 and len(other) == self.symbols.count(other) == 1:
                pair = f"S{other}" if known == "S" else f"{other}E"
                return pair if other not in f"{LETTER_ENDS}?\t" else ""
        return ""

    def outer_wall(self) -> str:
        """Return the symbol that nearly all the border is made of, or the strokes of a drawing."""
        if min(len(self.lines), self.cols) < 3:
            return ""
        ring = Counter(map(chr, border(self._codes.reshape(-1, self.cols)).tolist()))
        strokes = "+-|" if "|" in ring else ring.most_common(1)[0][0].strip(FLOORS)
        return strokes if sum(ring[symbol] for symbol in strokes) >= 0.8 * ring.total() else ""


def shown(symbols: str) -> str:
    return symbols.replace(MINUS_ONE, "-1")


def _named(numbers: list[int]) -> str:
    more = f" and {len(numbers) - 3} more" if len(numbers) > 3 else ""
    return f"line{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:3]))}{more}"
