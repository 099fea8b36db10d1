"""Lists of cells and their four sides: mms and pyamaze. n cells become 2n + 1 blocks."""

import io
import re
from collections.abc import Callable
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from mazega.errors import InputError
from mazega.maze.formats.drawing import micromouse
from mazega.maze.formats.reading import Sketch, border
from mazega.maze.grid import MAX_SIDE, MOVE_LETTERS, MOVE_STEPS, Walls, check_size

_MMS_LINE = re.compile(r"^[ \t]*(\d{1,9})[ \t,;]+(\d{1,9})(?:[ \t,;]+[01]){4}[ \t]*$", re.MULTILINE)
_PYAMAZE_HEADER = re.compile(
    r"^\W*cell\W+([EWNS])\W+([EWNS])\W+([EWNS])\W+([EWNS])\b.*", re.I | re.M
)
_TO_BLANKS = str.maketrans(',;"()', "     ")


def read_mms(text: str) -> Sketch | None:
    """Read lines of `x y N E S W`, with 1 for a wall and y upwards."""
    head = list(islice(_MMS_LINE.finditer(text, 0, 2000), 12))
    cells = [(int(line[1]), int(line[2])) for line in head]
    # Six columns of digits could be a grid too, but its rows would not count off the cells.
    counts_off = cells[:2] in ([(0, 0), (0, 1)], [(0, 0), (1, 0)]) and len(cells) >= 4
    if len(set(cells)) < len(cells) or not (counts_off or len(cells) == 12):
        return None
    records = _records(text, head[0].start())
    x, y = records[:, 0], records[:, 1]
    top = int(y.max())
    walls = _join(top - y, x, records[:, 2:] == 1, "NESW", lambda row, col: f"{col} {top - row}")
    return micromouse(walls, "mms")


def read_pyamaze(text: str) -> Sketch | None:
    """Read pyamaze's table of `cell,E,W,N,S`, with cells from (1, 1) and 1 for a way through."""
    header = _PYAMAZE_HEADER.search(text[:1000])
    if header is None or len(set(sides := "".join(header.groups()).upper())) < 4:
        return None
    records = _records(text, header.end(), lowest=1)
    rows, cols = records[:, 0] - 1, records[:, 1] - 1
    walls = _join(
        rows, cols, records[:, 2:] == 0, sides, lambda row, col: f"({row + 1}, {col + 1})"
    )
    last = (walls.shape[0] - 2, walls.shape[1] - 2)
    note = (
        "Read as a pyamaze table, whose thin walls became blocks. "
        "The start is its last cell and the exit its first."
    )
    return Sketch(walls, "pyamaze", note, (last,), ((1, 1),) if last != (1, 1) else ())


def _records(text: str, begin: int, lowest: int = 0) -> NDArray[np.int32]:
    """Return a row for each line after `begin`: two coordinates and four flags."""
    if text.count("\n") > 2 * (MAX_SIDE // 2) ** 2:
        raise InputError(f"It lists too many cells: the limit is {MAX_SIDE // 2 - 1:,} a side.")
    body = text[begin:].translate(_TO_BLANKS)
    if not body.strip():
        raise InputError("It lists no cells.")
    try:
        records = np.loadtxt(io.BytesIO(body.encode()), np.int32, ndmin=2, comments=None)
    except ValueError:
        records = np.empty((0, 0), np.int32)
    if records.shape[1] == 6 and records[:, :2].min() >= lowest and not (records[:, 2:] >> 1).any():
        return records
    number = 1 + text.count("\n", 0, begin)
    coordinate = r"0*[1-9]\d{0,8}" if lowest else r"\d{1,9}"
    good = re.match(rf"(?:[ \t]*+(?:(?:{coordinate}[ \t]+){{2}}(?:[01]\b[ \t]*){{4}})?\n)*+", body)
    number += good[0].count("\n") if good else 0
    raise InputError(f"line {number}: expected a cell's two coordinates, then four of 0 or 1.")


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
