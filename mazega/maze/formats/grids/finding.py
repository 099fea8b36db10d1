"""Finding a grid of symbols in text, among titles, size lines, labels and blank lines."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from mazega.errors import InputError
from mazega.maze.formats.grids.lines import (
    Line,
    drop_labels,
    drop_remarks,
    is_blank,
    sample_of,
    split_lines,
    unquote,
)
from mazega.maze.formats.grids.source_code import array_rows
from mazega.maze.formats.grids.splitting import NOT_A_CELL, splitter
from mazega.maze.formats.grids.table import (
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
_FEW_NUMBERS = re.compile(r"\s*\d{1,18}(?:[ \t,;xX×]+\d{1,18}){0,5}[\s,;]*")
_SIZE = re.compile(r"\s*(\d{1,18})[ \t,;xX×]+(\d{1,18})[\s,;]*|.*\[(\d{1,18})\] ?\[(\d{1,18})\].*")


def find_table(text: str, wall: str) -> Table:
    """Return the grid in `text`. `wall` holds any symbols that the user has called walls."""
    rows = array_rows(text, wall)
    whole = rows or split_lines(text)
    bare = rows or drop_remarks(whole)
    lines = unquote(bare)
    if max(len(line) for _, line in lines) > _MAX_LINE_LENGTH:
        raise InputError(f"A line is too long for a maze, which has at most {MAX_SIDE:,} columns.")
    lines = drop_labels(lines)
    first, last = (0, len(lines) - 1) if rows else _core(lines)
    sample = sample_of(lines[first : last + 1])
    split = splitter(sample)
    if not rows:
        judge = _Judge.of([split(line) for line in sample], split, wall)
        first, last = _extent(lines, first, last, judge)
    table = _tabulate(lines[first : last + 1], split)
    if not rows and last == len(lines) - 1:
        _check_last_row(lines, table)
    # An array's declaration may share its line with the first row.
    _check_stated_size(text[:2000].split("\n")[: table.lines[0] - (not rows)], table)
    table.skipped = [n for n, line in lines[:first] + lines[last + 1 :] if not is_blank(line)]
    table.trimmed += table.lines * (bare is not whole)
    return table


def _core(lines: list[Line]) -> tuple[int, int]:
    """Return the first and last line of the commonest length: the grid runs between them."""
    lengths = {i: len(line.rstrip()) for i, (_, line) in enumerate(lines) if not is_blank(line)}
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
    def of(cls, rows: list[str], split: Callable[[str], str], wall: str) -> _Judge:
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
        elif not is_blank(line):
            break
    for index in range(last + 1, len(lines)):
        # A file that was cut short ends in a scrap of a row, which must not pass for a remark.
        scrap = index == last + 1 == len(lines) - 1 and lines[last][1][:1] == lines[index][1][:1]
        if judge.is_row(line := lines[index][1]) or (scrap and set(judge.split(line)) <= KNOWN):
            last = index
        elif not is_blank(line):
            break
    return first, last


def _tabulate(lines: list[Line], split: Callable[[str], str]) -> Table:
    """Split the lines into rows, and make those equally long."""
    filled = [line for line in lines if not is_blank(line[1])]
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
    kept = [line for line in lines if not is_blank(line[1]) or line in floor]
    rows = ["" if line in floor else next(filled_rows) for line in kept]
    numbers = [number for number, _ in kept]
    trimmed = _trim_long_rows(numbers, rows)
    width = max(map(len, rows))
    check_size(len(rows), width)
    short = [number for number, row in zip(numbers, rows, strict=True) if len(row) < width]
    return Table("".join(row.ljust(width) for row in rows), width, numbers, short, trimmed=trimmed)


def _trim_long_rows(numbers: list[int], rows: list[str]) -> list[int]:
    """Cut stray floor, such as a full stop, from beyond the outer wall, and return its lines.

    Where no floor is blank, any other row that sticks out is a slip, unless it leads to an end.
    """
    width, count = Counter(map(len, rows)).most_common(1)[0]
    long = [index for index, row in enumerate(rows) if len(row) > width]
    if not width or count < max(3, 3 * len(long)):
        return []
    if all(rows[i][width - 1] in WALLS and set(rows[i][width:]) <= set(FLOORS) for i in long):
        for index in long:
            rows[index] = rows[index][:width]
        return [numbers[index] for index in long]
    overhang = {symbol for index in long for symbol in rows[index][width:]}
    if overhang <= set(WALLS + FLOORS) and not any(" " in row for row in rows):
        raise InputError(
            f"line {numbers[long[0]]}: cell {width + 1} is extra. "
            "Give every row the same number of cells."
        )
    return []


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
    return {(n, line) for n, line in lines if is_blank(line) and len(line) >= least}


def _unindent(rows: list[str]) -> list[str]:
    bare = [row.lstrip() for row in rows]
    if len(set(map(len, bare))) == 1 and not any(" " in row for row in bare):
        return bare
    indent = min(len(row) - len(text) for row, text in zip(rows, bare, strict=True))
    return [row[indent:] for row in rows]


def _check_last_row(lines: list[Line], table: Table) -> None:
    """Refuse a file that was cut short: its last row, which no line break ends, alone is short."""
    (number, line), body = lines[-1], table.symbols[: -table.cols]
    if table.padded == [number] and len(line) < len(lines[-2][1]) and line[-1] not in ",;\t":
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
