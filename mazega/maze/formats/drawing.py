"""Drawings in posts, dashes and bars, as in micromouse. n cells become 2n + 1 blocks."""

import re

import numpy as np

from mazega.errors import InputError
from mazega.maze.formats.grids.lines import Line, split_lines, unquote
from mazega.maze.formats.grids.symbols import end_marks
from mazega.maze.formats.grids.table import LETTER_ENDS, LETTER_PAIRS, Table
from mazega.maze.formats.reading import Given, Sketch, border
from mazega.maze.grid import MAX_SIDE, Cell, Walls, check_size

_BOX_DRAWING = (
    dict.fromkeys(range(0x2500, 0x2580), "+")
    | dict.fromkeys(map(ord, "─━═"), "-")
    | dict.fromkeys(map(ord, "│┃║"), "|")
)
_WALL_LINE = re.compile(r"\s*+(?:[+O.]-++|[+O] *+[SEGFAB]? *+)[+O][-+O|. \w]*+")
_DOTTED_LINE = re.compile(r"\s*+[.:](?:[- ]++[.:])++")
_UNDERSCORE_LINE = re.compile(r"\s*+[|_][|_ SEGFAB]*+")


def read_drawing(text: str, given: Given) -> Sketch | None:
    """Read posts, dashes and bars, at any regular pitch. Return None for another kind of text."""
    if not text.isascii() and re.search("[│┃║]", text):
        text = text.translate(_BOX_DRAWING)
    if "|" not in text or not ("-" in text or "_" in text) or given.wall is not None:
        return None
    lines = [(n, line.upper().rstrip()) for n, line in unquote(split_lines(text)) if line.strip()]
    lines = _with_posts(lines)
    edges = [index for index, (_, line) in enumerate(lines) if _WALL_LINE.fullmatch(line)]
    if not any("-" in lines[index][1] for index in edges):
        return None
    first, last = edges[0], edges[-1]
    for number, line in lines[:first][-1:] + lines[last + 1 :][:1]:
        if line.lstrip()[0] in "|+":
            raise InputError(f"line {number}: the drawing is not closed by a line of posts here.")
    table = _drawn_table(lines[first : last + 1], (len(edges) - 1) * 2 + 1)
    if len(table.lines) > 4 and not table.mask("+O")[1:-1].any():
        return None  # a frame around a grid of characters
    walls, pitch = _drawn_walls(table)
    partner = table.partner("+|*")
    if not given.both_ends:
        table.refuse_others(
            f"+O-| .*·{LETTER_ENDS}{partner}", "Give --start ROW,COL and --exit ROW,COL."
        )
    starts, exits = (
        tuple(dict.fromkeys(_block(cell, pitch) for cell in table.cells(mark)))
        for mark in end_marks(table.present, (partner,) if partner else LETTER_PAIRS, given)
    )
    for cell in starts + exits:
        walls[cell] = False
    return micromouse(walls, "drawing", starts, exits)


def _with_posts(lines: list[Line]) -> list[Line]:
    """Redraw with + for posts a maze that has dots for them, or is drawn as |_ _|."""
    rows = [line for line in lines if _UNDERSCORE_LINE.fullmatch(line[1])]
    if sum("_" in line for _, line in rows) < 2 or "|" in rows[0][1] or "|" not in rows[-1][1]:
        posts = str.maketrans(".:", "++")
        return [(n, s.translate(posts) if _DOTTED_LINE.fullmatch(s) else s) for n, s in lines]
    left = min(line.find("|") for _, line in rows if "|" in line)
    width = max(line.rfind("|") for _, line in rows) + 1
    redrawn = []
    for number, line in lines[lines.index(rows[0]) : lines.index(rows[-1]) + 1]:
        row = line.ljust(width)[left:width]
        floors = "+".join("-" if symbol == "_" else " " for symbol in row[1::2])
        redrawn += [(number, row.replace("_", " ").rstrip()), (number, f"+{floors}+")]
    return redrawn[1:]


def _drawn_table(lines: list[Line], rows: int) -> Table:
    indent = min(len(line) - len(line.lstrip()) for _, line in lines)
    width = max(len(line) for _, line in lines) - indent
    check_size(rows, 2 * max(lines[0][1].count("+"), lines[0][1].count("O"), 1) - 1)
    if len(lines) * width > 4 * MAX_SIDE**2:
        raise InputError("The drawing is too large. Draw it with narrower cells, as +-+.")
    symbols = "".join(line[indent:].ljust(width) for _, line in lines)
    return Table(symbols, width, [number for number, _ in lines])


def _drawn_walls(table: Table) -> tuple[Walls, Cell]:
    """Find the pitch from where the dashes and bars stand, then look midway between the posts."""
    dashes, bars, posts = table.mask("-"), table.mask("|"), table.mask("+O")
    wall_rows = np.flatnonzero((dashes | table.mask("+")).any(axis=1) | posts[:, 0])
    uprights = bars.copy()
    uprights[wall_rows] |= posts[wall_rows]
    height, width = (int(np.gcd.reduce(at)) for at in (wall_rows, np.flatnonzero(uprights.any(0))))
    if min(height, width) < 2 or (table.cols - 1) % width or not uprights[-1, -1]:
        usual = uprights.sum(axis=0) > max(1, int(uprights.sum(axis=0).max()) // 4)
        strays = (uprights & ~usual).any(axis=1)
        raise InputError(
            f"line {table.lines[int(strays.argmax()) if strays.any() else -1]}: the posts and bars "
            "of the drawing do not line up. Mend that, or give --wall '+-|' to read it as blocks."
        )
    shape = (len(table.lines) - 1) // height * 2 + 1, (table.cols - 1) // width * 2 + 1
    check_size(*shape)
    walls = np.ones(shape, np.bool_)
    walls[1::2, 1::2] = False
    walls[::2, 1::2] = dashes[::height, width // 2 :: width]
    walls[1::2, ::2] = bars[height // 2 :: height, ::width]
    return walls, (height, width)


def _block(position: Cell, pitch: Cell) -> Cell:
    row, col = (at // step * 2 + (at % step > 0) for at, step in zip(position, pitch, strict=True))
    return row, col


def micromouse(
    walls: Walls, kind: str, starts: tuple[Cell, ...] = (), exits: tuple[Cell, ...] = ()
) -> Sketch:
    """In a closed maze, unmarked ends are the contest's: the bottom left cell, and the centre."""
    down, across = (side // 2 for side in walls.shape)
    title = "a drawing" if kind == "drawing" else "an mms list"
    note = f"Read as {title} of {down} × {across} cells, whose thin walls became blocks."
    if border(walls).all():
        if not starts and (corner := (2 * down - 1, 1)) not in exits:
            starts, note = (corner,), f"{note} The start is the bottom left cell."
        if not exits:
            rows, cols = ((n,) if n % 2 else (n - 1, n + 1) for n in (down, across))
            exits = tuple((row, col) for row in rows for col in cols if (row, col) not in starts)
            note += " The exit is the centre."
    return Sketch(walls, kind, note, starts, exits)
