"""Grids of characters or digits, as typed, exported or written in source code.

`finding` picks the rows out of the text, with `lines`, `source_code` and `splitting`, and gives a
`table` of symbols. `symbols` says which of them are walls and ends.
"""

import re
from dataclasses import replace

from mazega.errors import InputError
from mazega.maze.formats.grids.finding import find_table
from mazega.maze.formats.grids.symbols import read_symbols
from mazega.maze.formats.grids.table import Table
from mazega.maze.formats.reading import Given, Sketch
from mazega.maze.grid import Cell


def read_grid(text: str, given: Given, has_header: bool, suffix: str) -> Sketch:
    """Read characters or digits. Only a plain grid is "maze", since saving would drop the rest."""
    table = find_table(text, given.wall or "")
    sketch = read_symbols(table, given, ours=has_header)
    if not (has_header or sketch.starts or sketch.exits) and min(sketch.walls.shape) < 2:
        raise InputError(
            f"line {table.lines[0]}: a single {'row' if len(table.lines) == 1 else 'column'} "
            "is not a maze. Put each row of cells on a line of its own."
        )
    plain = (
        table.present <= set("#. SE")
        and not (table.skipped or table.trimmed)
        and given.wall is None
    )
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
