"""Moving AI's benchmark maps and their scenario files (movingai.com/benchmarks/formats.html)."""

import re
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from mazega.errors import InputError
from mazega.maze.formats.grids.lines import split_lines
from mazega.maze.formats.grids.table import Table
from mazega.maze.formats.native import format_grid
from mazega.maze.formats.reading import Given, Sketch
from mazega.maze.grid import Cell, Maze, check_size

_WALLS, _FLOORS = "@OTW", ".GS"
_MAP = re.compile(r"^[ \t]*type[ \t]+\w+\s+(?=height|width)", re.IGNORECASE | re.MULTILINE)
_SCENARIOS = re.compile(r"\s*version[ \t]+\d[\d.]*[ \t]*(?:\n|$)", re.IGNORECASE)
_SCENARIO = re.compile(r"\d+\s(.{1,500}?)" + r"\s++(\d{1,9})" * 6 + r"\s++[\d.eE+-]+")


@dataclass(frozen=True)
class Scenario:
    """One search on a map. `size` is the map's rows and columns, as the scenario states them."""

    map_path: Path
    start: Cell
    exit: Cell
    size: tuple[int, int]


def read_map(text: str, given: Given) -> Sketch | None:
    """Read a map, which marks no ends. Return None for another kind of text."""
    header = _MAP.search(text[:1000])
    if header is None:
        return None
    sizes = dict(re.findall(r"(height|width)[ \t]+(\d{1,18})\b", text[:1000].lower()))
    begin = re.compile(r"^[ \t]*map[ \t]*$", re.I | re.M).search(text, header.end(), 1200)
    if len(sizes) < 2 or begin is None:
        raise InputError("A Moving AI map starts with the lines type, height N, width N and map.")
    height, width = int(sizes["height"]), int(sizes["width"])
    check_size(height, width)
    below = split_lines(text)[text.count("\n", 0, begin.end()) + 1 :]
    lines = [(number, row) for number, line in below if (row := line.strip().upper())]
    for number, row in lines:
        if len(row) != width:
            raise InputError(f"line {number}: {len(row):,} cells, but the width is {width:,}.")
    if len(lines) != height:
        number = lines[-1][0] if lines else text.count("\n") + 1
        raise InputError(f"line {number}: {len(lines):,} rows, but the height is {height:,}.")
    table = Table("".join(row for _, row in lines), width, [number for number, _ in lines])
    if given.wall is None:
        table.refuse_others(_WALLS + _FLOORS, "Name the walls with --wall SYMBOLS.")
    walls = given.wall or _WALLS
    note = f"Read as a Moving AI map ({' '.join(walls)} wall)."
    return Sketch(table.mask(walls), "movingai", note, gaps=False)


def is_scenario_text(text: str) -> bool:
    return _SCENARIOS.match(text) is not None


def parse_scenarios(text: str, path: Path) -> list[Scenario]:
    """Return the scenarios in the text of the file `path`."""
    if not is_scenario_text(text):
        raise InputError("line 1: a scenario file starts with `version 1`.")
    scenarios = []
    maps: dict[str, Path] = {}
    lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    for number, line in lines[1:]:
        fields = _SCENARIO.fullmatch(line[:1000])
        if fields is None:
            raise InputError(
                f"line {number}: expected bucket, map, width, height, start x, start y, "
                "goal x, goal y and length."
            )
        name = fields[1].strip()
        width, height, start_x, start_y, goal_x, goal_y = map(int, fields.groups()[1:])
        if max(start_x, goal_x) >= width or max(start_y, goal_y) >= height:
            raise InputError(f"line {number}: an end is off the {height} × {width} map.")
        if name not in maps:
            maps[name] = _find_map(name, path, number)
        scenarios.append(
            Scenario(maps[name], (start_y, start_x), (goal_y, goal_x), (height, width))
        )
    return scenarios


def _find_map(name: str, path: Path, number: int) -> Path:
    """The published files name folders that few users keep, so look beside the scenarios too."""
    parts = PureWindowsPath(name).parts or (name,)  # this splits at either kind of slash
    folder = path.parent
    for place in (folder / parts[-1], folder.joinpath(*parts), folder.joinpath("..", *parts)):
        if place.is_file():
            return place
    if path.suffixes[-2:] == [".map", ".scen"] and path.with_suffix("").is_file():
        return path.with_suffix("")  # the pair was renamed
    raise InputError(f"line {number}: cannot find the map {name}. Put it beside this file.")


def scenario_path(map_path: Path) -> Path:
    """Return where a map's own scenario file is, as the benchmark names them."""
    return map_path.with_name(f"{map_path.name}.scen")


def format_map(maze: Maze) -> str:
    return f"type octile\nheight {maze.rows}\nwidth {maze.cols}\nmap\n{format_grid(maze, '.@..')}"


def format_scenarios(maze: Maze, map_name: str) -> str:
    """Write a line for each exit. Its length, which would allow diagonal moves, is left as 0."""
    lines = ["version 1"]
    if maze.start is not None:
        for end in maze.exits:
            fields = (0, map_name, maze.cols, maze.rows, *maze.start[::-1], *end[::-1], 0)
            lines.append("\t".join(map(str, fields)))
    return "\n".join(lines) + "\n"
