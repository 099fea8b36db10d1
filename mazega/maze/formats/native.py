"""mazega's own `.maze` file, and the grids of characters or digits that it is a kind of."""

import re
from dataclasses import replace

import numpy as np

from mazega.errors import InputError
from mazega.maze.formats.reading import Given, Sketch
from mazega.maze.formats.symbols import Table, read_symbols
from mazega.maze.formats.table import find_table
from mazega.maze.grid import Cell, Maze, check_ends

VERSION = "1"
_FIELD = re.compile(r"\s*+(?:# )?(format|name|about)[ \t]*:(.*)\n?", re.IGNORECASE)


def split_header(text: str) -> tuple[dict[str, str], str]:
    """Return the header's fields, and the text with blank lines in their place."""
    header: dict[str, str] = {}
    end = 0
    while (field := _FIELD.match(text, end)) and field[1].lower() not in header:
        header[field[1].lower()], end = field[2].strip(), field.end()
    version = header.get("format", VERSION).rstrip(",;")
    if not version[:1].isdigit():  # someone else's title, such as "Format: ASCII"
        return {}, text
    if version != VERSION:
        raise InputError(
            f"It is in format {version[:20]!r}, and this mazega reads format {VERSION}. "
            "Upgrade mazega, or remove the `format:` line."
        )
    return header, "\n" * text.count("\n", 0, end) + text[end:]


def read_grid(text: str, given: Given, has_header: bool, suffix: str) -> Sketch:
    """Read characters or digits. Only a plain grid is "maze", since saving would drop the rest."""
    table = find_table(text, given.wall or "")
    sketch = read_symbols(table, given, ours=has_header)
    if not (has_header or sketch.starts or sketch.exits) and min(sketch.walls.shape) < 2:
        raise InputError(
            f"line {table.lines[0]}: a single {'row' if len(table.lines) == 1 else 'column'} "
            "is not a maze. Put each row of cells on a line of its own."
        )
    plain = table.present <= set("#. SE") and not table.skipped and given.wall is None
    if (
        plain
        and (has_header or suffix == ".maze")
        and not any(sign in text for sign in ",;\t[{\"'")
    ):
        sketch = replace(
            sketch, format="maze", note=sketch.note.replace("characters", "a .maze file")
        )
    return replace(sketch, gaps=not has_header, stated=_stated_ends(text, table))


def _stated_ends(text: str, table: Table) -> tuple[Cell, ...]:
    """Return the pairs of numbers beside the grid, other than its size, if there are just two."""
    lines = text.split("\n") if table.skipped else []
    size = sorted((len(table.lines), table.cols))
    found = (re.findall(r"\d{1,9}", lines[number - 1][:200]) for number in table.skipped)
    pairs = [(int(numbers[0]), int(numbers[1])) for numbers in found if len(numbers) == 2]
    places = tuple(pair for pair in pairs if sorted(pair) != size)
    return places if len(places) == 2 else ()


def format_maze(maze: Maze) -> str:
    """Return the text of a `.maze` file."""
    fields = {"format": VERSION, "name": maze.name, "about": maze.about}
    header = "".join(f"{key}: {' '.join(text.split())}\n" for key, text in fields.items() if text)
    return f"{header}\n{format_grid(maze, '.#SE')}"


def format_grid(maze: Maze, symbols: str, separator: str = "") -> str:
    """Write a line for each row, with the symbols for floor, wall, start and exit."""
    check_ends(maze)
    floor, wall, start, end = np.frombuffer(symbols.encode(), np.uint8)
    step = 1 + len(separator)
    shape = (maze.rows, (maze.cols - 1) * step + 2)
    text = np.full(shape, ord(separator or " "), np.uint8)
    text[:, -1] = ord("\n")
    cells = text[:, :-1:step]
    cells[:] = np.where(maze.walls, wall, floor)
    for cell in maze.exits:
        cells[cell] = end
    if maze.start is not None:
        cells[maze.start] = start
    return text.tobytes().decode("ascii")
