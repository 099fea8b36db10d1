"""Finding a grid of symbols in text, among titles, size lines, labels and blank lines."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from mazega.errors import InputError
from mazega.maze.formats.arrays import MAX_LINES, Line, array_rows
from mazega.maze.formats.cells import NOT_A_CELL, splitter
from mazega.maze.formats.symbols import (
    DIGIT_ENDS,
    DIGIT_PAIRS,
    FLOORS,
    KNOWN,
    LETTER_ENDS,
    LETTER_PAIRS,
    WALLS,
    Table,
)
from mazega.maze.grid import MAX_SIDE, check_size

_MAX_LINE_LENGTH = 30 * MAX_SIDE  # numpy.savetxt spends 25 characters on a cell
_BLANK = re.compile(r"[\s,;\"']*+")
_QUOTED = re.compile(
    r"[^\"']{0,60}+[\"']([^\"']{2,}?)(?:\\n)?[\"'][^\"']{0,60}+|([^\"',;]{4,}+)[,;][\s,;]*+"
)
_LONG_QUOTES = re.compile(r"^.{0,80}=\s?\w?(?:\"{3}|'{3}|`)\\?|(?:\"{3}|'{3}|`).*", re.MULTILINE)
_FEW_NUMBERS = re.compile(r"\s*\d{1,18}(?:[ \t,;xX×]+\d{1,18}){0,5}[\s,;]*")
_SIZE = re.compile(r"\s*(\d{1,18})[ \t,;xX×]+(\d{1,18})[\s,;]*|.*\[(\d{1,18})\] ?\[(\d{1,18})\].*")
_ROW_LABEL = re.compile(r"\s*\"?(\d{1,5})\"?[,;\t ]")


def find_table(text: str, wall: str) -> Table:
    """Return the grid in `text`. `wall` holds any symbols that the user has called walls."""
    rows = array_rows(text, wall)
    lines = unquote(rows or split_lines(text))
    if max(len(line) for _, line in lines) > _MAX_LINE_LENGTH:
        raise InputError(f"A line is too long for a maze, which has at most {MAX_SIDE:,} columns.")
    lines = _drop_labels(lines)
    first, last = (0, len(lines) - 1) if rows else _core(lines)
    sample = _sample(lines[first : last + 1])
    split = splitter(sample)
    if not rows:
        judge = _Judge.of([split(line) for line in sample], split, wall)
        first, last = _extent(lines, first, last, judge)
    table = _tabulate(lines[first : last + 1], split)
    if not rows and last == len(lines) - 1:
        _check_last_row(lines, table)
    # An array's declaration may share its line with the first row.
    _check_stated_size(text[:2000].split("\n")[: table.lines[0] - (not rows)], table)
    table.skipped = [n for n, line in lines[:first] + lines[last + 1 :] if not _is_blank(line)]
    return table


def split_lines(text: str) -> list[Line]:
    """Number the lines of a text, less the quotation marks of a string that spans them."""
    if text.count("\n") > MAX_LINES:
        raise InputError(f"There are too many lines: a maze has at most {MAX_SIDE:,} rows.")
    if any(quote in text for quote in ('"""', "'''", "`")):
        text = _LONG_QUOTES.sub("", text)
    return list(enumerate(text.split("\n"), 1))


def _is_blank(line: str) -> bool:
    return _BLANK.fullmatch(line) is not None


def _sample(lines: list[Line]) -> list[str]:
    filled = [line for _, line in lines if not _is_blank(line)]
    if not filled:
        raise InputError("There is no maze in it. Draw one with # for walls, S and E for the ends.")
    return [*filled[: -1 : len(filled) // 12 + 1], filled[-1]]


def unquote(lines: list[Line]) -> list[Line]:
    """Where each row is one string, in code or in a spreadsheet's first cell, take it out."""
    sample = _sample(lines)
    if 2 * sum(bool(_QUOTED.fullmatch(line)) for line in sample) <= len(sample):
        return lines
    return [(n, at[1] or at[2] if (at := _QUOTED.fullmatch(line)) else line) for n, line in lines]


def _drop_labels(lines: list[Line]) -> list[Line]:
    """Remove the row and column numbers that a data frame or a spreadsheet adds."""
    for index, (number, line) in enumerate(lines[:10]):
        words = re.findall(r"\w+", line[:100])[:5]
        if (
            "".join(words).upper() not in ("01234", "12345", "ABCDE", "V1V2V3V4V5")
            or len(words) < 5
        ):
            continue
        below = [(n, row) for n, row in lines[index + 1 :] if not _is_blank(row)]
        labels = [found for _, row in below if (found := _ROW_LABEL.match(row))]
        steps = {int(label[1]) - row for row, label in enumerate(labels)}
        if len(labels) == len(below) > 2 and steps in ({0}, {1}):
            below = [(n, row[at.end() :]) for (n, row), at in zip(below, labels, strict=True)]
        return [*lines[:index], (number, "column labels"), *below]
    return lines


def _core(lines: list[Line]) -> tuple[int, int]:
    """Return the first and last line of the commonest length: the grid runs between them."""
    lengths = {i: len(line.rstrip()) for i, (_, line) in enumerate(lines) if not _is_blank(line)}
    counts = Counter(lengths.values())
    if not counts:
        return 0, 0
    usual = max(counts, key=lambda length: (counts[length] - 1) * length)
    core = [index for index, length in lengths.items() if length == usual or counts[usual] == 1]
    return core[0], core[-1]


@dataclass(frozen=True)
class _Judge:
    """Tells a row of this grid from a title, by the symbols that the grid is made of."""

    split: Callable[[str], str]
    terrain: set[str]
    width: int

    @classmethod
    def of(cls, rows: list[str], split: Callable[[str], str], wall: str) -> "_Judge":
        seen = Counter(symbol for row in rows for symbol in set(row))
        plain = {symbol for row in rows if set(row) <= KNOWN for symbol in set(row)}
        terrain = {symbol for symbol, count in seen.items() if count > 1 and symbol != NOT_A_CELL}
        terrain |= plain & set(f"{WALLS}.O01") | set(wall)
        if terrain.isdisjoint(WALLS + "1" + wall):
            terrain |= set(WALLS + "01" * all(row.isdigit() for row in rows))
        return cls(split, terrain, Counter(map(len, rows)).most_common(1)[0][0])

    def is_row(self, line: str) -> bool:
        row = self.split(line)
        has_digits = not self.terrain.isdisjoint("01")
        if _FEW_NUMBERS.fullmatch(line) and (len(row) != self.width or " " in row.strip()):
            # A few numbers are a size or a position, unless they are enough for a short row.
            return has_digits and len(row) > 4 and set(row) <= KNOWN - {" "}
        ends = LETTER_ENDS + DIGIT_ENDS * has_digits
        others = [symbol for symbol in row if symbol != " " and symbol not in ends]
        if not others:
            marks = set(row) - {" "}
            return bool(marks) and any(marks <= set(pair) for pair in LETTER_PAIRS + DIGIT_PAIRS)
        strangers = "".join(symbol for symbol in others if symbol not in self.terrain)
        letters = set(filter(str.isalpha, row)) - self.terrain
        if len(row) != self.width and (len(letters) > 2 or len(letters - set(ends)) > 1):
            return False
        return len(strangers) <= 0.4 * len(others)


def _extent(lines: list[Line], first: int, last: int, judge: _Judge) -> tuple[int, int]:
    """Trim titles off the core, then widen it over neighbouring rows of other lengths."""
    core = range(first, last + 1)
    found = next((index for index in core if judge.is_row(lines[index][1])), None)
    if found is None:
        raise InputError(
            f"line {lines[first][0]}: this is not a row of a maze, nor does one follow. "
            "If it is, name its walls with --wall SYMBOLS."
        )
    first, last = found, next(index for index in reversed(core) if judge.is_row(lines[index][1]))
    for index in reversed(range(first)):
        if judge.is_row(line := lines[index][1]) and line.strip() != "#":
            first = index
        elif not _is_blank(line):
            break
    for index in range(last + 1, len(lines)):
        # A file that was cut short ends in a scrap of a row, which must not pass for a remark.
        scrap = index == last + 1 == len(lines) - 1 and lines[last][1][:1] == lines[index][1][:1]
        if judge.is_row(line := lines[index][1]) or (scrap and set(judge.split(line)) <= KNOWN):
            last = index
        elif not _is_blank(line):
            break
    return first, last


def _tabulate(lines: list[Line], split: Callable[[str], str]) -> Table:
    """Split the lines into rows, and make those equally long."""
    filled = [line for line in lines if not _is_blank(line[1])]
    check_size(len(filled), max(1, len(split(filled[0][1]).lstrip())))
    rows = _unindent([split(line) for _, line in filled])
    for (number, _), row in zip(filled, rows, strict=True):
        if NOT_A_CELL in row:
            raise InputError(
                f"line {number}: cell {row.index(NOT_A_CELL) + 1} holds more than one symbol. "
                "Write 1 for a wall, 0 for floor, S for the start and E for an exit."
            )
    _check_one_grid([number for number, _ in filled], rows)
    floor, filled_rows = _rows_of_floor(lines, rows), iter(rows)
    kept = [line for line in lines if not _is_blank(line[1]) or line in floor]
    rows = ["" if line in floor else next(filled_rows) for line in kept]
    numbers = [number for number, _ in kept]
    width = max(map(len, rows))
    check_size(len(rows), width)
    short = [number for number, row in zip(numbers, rows, strict=True) if len(row) < width]
    return Table("".join(row.ljust(width) for row in rows), width, numbers, short)


def _check_one_grid(numbers: list[int], rows: list[str]) -> None:
    """Refuse a grid in which a blank line parts two outer walls."""
    breaks = [i for i in range(1, len(rows)) if numbers[i] > numbers[i - 1] + 1]
    for index in breaks if 2 * len(breaks) < len(rows) - 1 else ():
        gaps = [sum(symbol not in f"{WALLS}1" for symbol in row) for row in rows[index - 1 :][:2]]
        if 3 <= index <= len(rows) - 3 and min(gaps) == 0 and max(gaps) < min(3, len(rows[0]) / 4):
            raise InputError(
                f"line {numbers[index]}: a second grid, after that on line {numbers[0]}. "
                "Keep one, or remove the blank line between them."
            )


def _rows_of_floor(lines: list[Line], rows: list[str]) -> set[Line]:
    """Return those blank lines that are rows of floor, and not just spacing."""
    double_spaced = len(lines) >= 2 * len(rows) - 1 > 3
    if double_spaced or len(lines) == len(rows):
        return set()
    if not any(" " in row for row in rows) and any(floor in "".join(rows) for floor in FLOORS):
        return set()
    # With a wall down the side, only a line that is typed out to the full width counts.
    walled = sum(row.startswith(" ") for row in rows) <= max(2, len(rows) // 4)
    least = max(1, len(rows[0]) - 1) * walled
    return {(n, line) for n, line in lines if _is_blank(line) and len(line) >= least}


def _unindent(rows: list[str]) -> list[str]:
    bare = [row.lstrip() for row in rows]
    if len(set(map(len, bare))) == 1 and not any(" " in row for row in bare):
        return bare
    indent = min(len(row) - len(text) for row, text in zip(rows, bare, strict=True))
    return [row[indent:] for row in rows]


def _check_last_row(lines: list[Line], table: Table) -> None:
    """Refuse a file that was cut short: its last row, which no line break ends, alone is short."""
    (number, line), body = lines[-1], table.symbols[: -table.cols]
    if table.short == [number] and len(line) < len(lines[-2][1]) and line[-1] not in ",;\t":
        cells = len(table.symbols[-table.cols :].rstrip())
        if table.cols - cells > 2 or " " not in body:  # else it may end in a gap of blanks
            raise InputError(
                f"line {number}: the file stops after {cells} of this row's {table.cols} cells. "
                "Complete the row."
            )


def _check_stated_size(above: list[str], table: Table) -> None:
    """Refuse a size line that is beyond the limit, or that promises rows which are not there."""
    sizes = [(n, size) for n, line in enumerate(above, 1) if (size := _SIZE.fullmatch(line))]
    if not sizes:
        return
    number, claimed = sizes[0][0], sorted(int(side) for side in sizes[0][1].groups() if side)
    rows, cols = len(table.lines), table.cols
    promised = sum(claimed) - cols if cols in claimed else 0
    if claimed[0] > MAX_SIDE or promised > rows:
        raise InputError(
            f"line {number}: the size is given as {claimed[0]:,} by {claimed[1]:,}, but the grid "
            f"has {rows} rows and {cols} columns. Add what is missing, or correct the size."
        )
