"""mazega's own `.maze` file: a header above a grid of characters."""

import re

import numpy as np

from mazega.errors import InputError
from mazega.maze.grid import Maze, check_ends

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
