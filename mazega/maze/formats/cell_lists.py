"""Lists of cells and their four sides: mms and pyamaze. n cells become 2n + 1 blocks."""

import io
import re
import warnings
from collections.abc import Callable
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from mazega.errors import InputError
from mazega.maze.formats.drawing import micromouse
from mazega.maze.formats.reading import Sketch, border
from mazega.maze.grid import MAX_SIDE, MOVE_LETTERS, MOVE_STEPS, Walls, check_size

_MMS_LINE = re.compile(r"^[ \t]*(\d{1,9})[ \t,;]+(\d{1,9})(?:[ \t,;]+[01]){4}[ \t]*$", re.MULTILINE)
_PYAMAZE_HEADER = re.compile(r"^.*\bcell\b.*", re.IGNORECASE | re.MULTILINE)
_TO_BLANKS = str.maketrans(',;"()`|', "       ")


def read_mms(text: str) -> Sketch | None:
    """Read lines of `x y N E S W`, with 1 for a wall and y upwards."""
    head = list(islice(_MMS_LINE.finditer(text, 0, 2000), 12))
    cells = [(int(line[1]), int(line[2])) for line in head]
    # Six columns of digits could be a grid too, but its rows would not count off the cells.
    counts_off = cells[:2] in ([(0, 0), (0, 1)], [(0, 0), (1, 0)]) and len(cells) >= 4
    if len(set(cells)) < len(cells) or not (counts_off or len(cells) == 12):
        return None
    records = _records(text, head[0].start(), list(range(6)))
    x, y = records[:, 0], records[:, 1]
    top = int(y.max())
    walls = _join(top - y, x, records[:, 2:] == 1, "NESW", lambda row, col: f"{col} {top - row}")
    return micromouse(walls, "mms")


def read_pyamaze(text: str) -> Sketch | None:
    """Read pyamaze's table of `cell,E,W,N,S`, with cells from (1, 1) and 1 for a way through."""
    header = _PYAMAZE_HEADER.search(text[:1000])
    names = header[0].upper().translate(_TO_BLANKS).split() if header else []
    if header is None or not {"CELL", *MOVE_LETTERS} <= set(names):
        return None
    names.insert(names.index("CELL"), "ROW")  # a cell is two numbers
    columns = [names.index(name) for name in ("ROW", "CELL", *MOVE_LETTERS)]
    records = _records(text, header.end(), columns, lowest=1)
    rows, cols = records[:, 0] - 1, records[:, 1] - 1
    walls = _join(
        rows, cols, records[:, 2:] == 0, MOVE_LETTERS, lambda row, col: f"({row + 1}, {col + 1})"
    )
    last = (walls.shape[0] - 2, walls.shape[1] - 2)
    note = (
        "Read as a pyamaze table, whose thin walls became blocks. "
        "The start is its last cell and the exit its first."
    )
    return Sketch(walls, "pyamaze", note, (last,), ((1, 1),) if last != (1, 1) else ())


def _records(text: str, begin: int, columns: list[int], lowest: int = 0) -> NDArray[np.int32]:
    """Return, for each line after `begin`, two coordinates and four flags from these columns."""
    if text.count("\n") > (MAX_SIDE // 2) ** 2:
        raise InputError(f"It lists too many cells: the limit is {MAX_SIDE // 2 - 1:,} a side.")
    body = text[begin:].translate(_TO_BLANKS).encode("ascii", "replace")
    records = _parse(body, columns, lowest)
    if records is None:
        lines = body.split(b"\n")
        good, bad = 0, len(lines)
        while bad - good > 1:  # numpy names no line reliably, so halve the suspects
            middle = (good + bad) // 2
            sound = _parse(b"\n".join(lines[good:middle]), columns, lowest) is not None
            good, bad = (middle, bad) if sound else (good, middle)
        number = bad + text.count("\n", 0, begin)
        raise InputError(f"line {number}: expected a cell's two coordinates, and four of 0 or 1.")
    if not records.size:
        raise InputError("It lists no cells.")
    return records


def _parse(body: bytes, columns: list[int], lowest: int) -> NDArray[np.int32] | None:
    is_whole = not any(sign in body for sign in b".eE")
    kind = np.int32 if is_whole else np.float32  # whole numbers parse faster
    try:
        with warnings.catch_warnings(action="ignore"):  # of a text with no numbers
            numbers = np.loadtxt(io.BytesIO(body), kind, usecols=columns, ndmin=2)
    except ValueError:
        return None
    least, most = np.array([[lowest, lowest, 0, 0, 0, 0], [1e7, 1e7, 1, 1, 1, 1]], kind)
    sound = np.array_equal(numbers, numbers.round().clip(least, most))
    return numbers.astype(np.int32) if sound else None


def _join(
    rows: NDArray[np.int32],
    cols: NDArray[np.int32],
    closed: Walls,
    sides: str,
    label: Callable[[int, int], str],
) -> Walls:
    """Build the blocks from each cell's four sides. A wall that either neighbour has is a wall."""
    down, across = int(rows.max()) + 1, int(cols.max()) + 1
    check_size(2 * down + 1, 2 * across + 1)
    counts = np.bincount(rows * across + cols, minlength=down * across)
    if (wrong := np.flatnonzero(counts != 1)).size:
        fault = "is listed more than once" if counts[wrong[0]] else "is missing"
        raise InputError(f"The cell {label(*divmod(int(wrong[0]), across))} {fault}.")
    walls = np.zeros((2 * down + 1, 2 * across + 1), np.bool_)
    walls[::2, ::2] = True
    for side, flags in zip(sides, closed.T, strict=True):
        row_step, col_step = MOVE_STEPS[MOVE_LETTERS.index(side)]
        walls[2 * rows[flags] + 1 + row_step, 2 * cols[flags] + 1 + col_step] = True
    if (~border(walls)).sum() > 2:  # a list that was cut short leaves its last side open
        last = label(int(rows[-1]), int(cols[-1]))
        raise InputError(f"The outer wall is open. Are the cells after {last} missing?")
    return walls
