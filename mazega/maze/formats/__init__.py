"""Maze files: read whatever people have, told by its content, and write four formats.

`grids`, `drawing`, `cell_lists`, `movingai` and `pictures` each read one family of formats into a
`Sketch`. `reading` then settles its ends. `native` is the `.maze` file, and `writing` the way out.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mazega import files
from mazega.errors import InputError
from mazega.maze.formats import movingai
from mazega.maze.formats.cell_lists import read_mms, read_pyamaze
from mazega.maze.formats.drawing import read_drawing
from mazega.maze.formats.grids import read_grid
from mazega.maze.formats.grids.table import MINUS_ONE
from mazega.maze.formats.movingai import Scenario
from mazega.maze.formats.native import format_maze, split_header
from mazega.maze.formats.reading import Given, Reading, Sketch, WallsUnclear, blaming, finish
from mazega.maze.formats.writing import write_maze, written_paths
from mazega.maze.grid import Cell
lazy from mazega.maze.formats.pictures import read_picture

__all__ = [
    "Reading",
    "Scenario",
    "WallsUnclear",
    "format_maze",
    "is_scenario_file",
    "parse_maze",
    "read_maze",
    "read_scenarios",
    "write_maze",
    "written_paths",
]

MAX_BYTES = 160_000_000
_PICTURE = re.compile(
    rb"\x89PNG|BM.{12}[\x0c-\x7c]\0\0\0|GIF8[79]a|\xff\xd8\xff|II\*\0|MM\0\*|RIFF....WEBP"
    rb"|P[1-6]\s+(?:#.*?\n\s*)?\d+\s+\d+\s",
    re.DOTALL,
)
_EXIT_ON_TOP = re.compile(r"\A\s*+(?:[EGF]|end|exit|goal|finish|out)[ v↓↑^]*\n", re.IGNORECASE)
_START_BELOW = re.compile(r"\n[ ↑^]*+(?:S|start|entrance|in)[\s↑^]*\Z", re.IGNORECASE)


def read_maze(
    path: Path, *, start: Cell | None = None, exits: Sequence[Cell] = (), wall: str | None = None
) -> Reading:
    """Read a maze file of any format. Ends that neither it nor the options give are left out."""
    given = _given(start, exits, wall)
    data = files.read_bytes(path, MAX_BYTES)
    if _PICTURE.match(data[:500]):
        with blaming(path):
            return finish(read_picture(data, given), given, path.stem)
    text = _decode(data, path)
    del data
    if movingai.is_scenario_text(text):
        return _read_scenario(path, given)
    with blaming(path):
        sketch = _read_text(text, given, path.suffix.lower())
    beside = movingai.scenario_path(path)
    if sketch.format == "movingai" and not given.both_ends and is_scenario_file(beside):
        scenarios = _scenarios(beside)
        if len({scenario.start for scenario in scenarios}) == 1:
            sketch = _with_scenarios(sketch, scenarios, beside)
        elif scenarios:
            sketch = replace(sketch, note=f"{sketch.note} Open {beside.name} for a scenario.")
    with blaming(path):
        return finish(sketch, given, path.stem)


def parse_maze(
    text: str,
    source: str,
    *,
    start: Cell | None = None,
    exits: Sequence[Cell] = (),
    wall: str | None = None,
) -> Reading:
    """Read a maze from text. `source` names it in messages, and names a maze with no header."""
    given = _given(start, exits, wall)
    with blaming(source):
        return finish(_read_text(_unify_lines(text), given, ""), given, source)


def is_scenario_file(path: Path) -> bool:
    """Tell whether a file is a list of Moving AI scenarios."""
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return movingai.is_scenario_text(file.read(200))
    except OSError:
        return False


def read_scenarios(path: Path) -> list[Scenario]:
    """Return every scenario of a Moving AI `.scen` file, of which there is at least one."""
    if scenarios := _scenarios(path):
        return scenarios
    raise InputError(f"{path} lists no scenario. Open its map instead.")


def _scenarios(path: Path) -> list[Scenario]:
    text = _decode(files.read_bytes(path, MAX_BYTES // 8), path)
    with blaming(path):
        return movingai.parse_scenarios(text, path)


def _read_scenario(path: Path, given: Given) -> Reading:
    scenarios = read_scenarios(path)
    map_path = scenarios[0].map_path
    text = _decode(files.read_bytes(map_path, MAX_BYTES), map_path)
    with blaming(map_path):
        sketch = movingai.read_map(text, given)
        if sketch is None:
            raise InputError(f"Not a Moving AI map, though {path.name} names it as one.")
    sketch = _with_scenarios(replace(sketch, format="scenario"), scenarios, path)
    with blaming(path):
        return finish(sketch, given, map_path.stem)


def _with_scenarios(sketch: Sketch, scenarios: list[Scenario], path: Path) -> Sketch:
    """Scenarios that share one start are one maze with several exits. Otherwise take the first."""
    first, origin = scenarios[0], path.name
    if first.size != sketch.walls.shape:
        raise InputError(
            f"{path} is for a map of {first.size[0]} × {first.size[1]} cells, "
            f"but {first.map_path.name} has another size."
        )
    if any((other.map_path, other.start) != (first.map_path, first.start) for other in scenarios):
        scenarios, origin = [first], f"the first of the {len(scenarios):,} scenarios in {origin}"
    exits = tuple(scenario.exit for scenario in scenarios)
    note = f"{sketch.note} The ends are from {origin}."
    return replace(sketch, note=note, starts=(first.start,), exits=exits)


def _given(start: Cell | None, exits: Sequence[Cell], wall: str | None) -> Given:
    if wall == "":
        raise InputError("--wall needs at least one symbol, as in --wall 0.")
    first, *others = ((int(row), int(col)) for row, col in (start or (0, 0), *exits))
    symbols = wall and unicodedata.normalize("NFKC", wall).upper().replace("-1", MINUS_ONE)
    return Given(first if start else None, tuple(others), symbols)


def _decode(data: bytes, path: Path) -> str:
    if b"\0" in data[:4096] and not data.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise InputError(
            f"{path}, line 1: neither text nor a picture. "
            "Save the maze as UTF-8 text, as CSV or as a PNG."
        )
    return _unify_lines(files.decode_text(data, path))


def _unify_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").strip("\ufeff\x1a")


def _read_text(text: str, given: Given, suffix: str) -> Sketch:
    """Try the formats that announce themselves, and then a plain grid."""
    header, text = split_header(text)
    if not text.isascii():
        # Full-width commas and digits, and unusual spaces, become the ASCII ones.
        text = unicodedata.normalize("NFKC", text).replace("、", ",")
        text = re.sub("[\u200b\ufe0f\ufeff]", "", text).replace("“", '"').replace("”", '"')
    if movingai.is_scenario_text(text):
        raise InputError("These are scenarios for a map. Open their file, with the map beside it.")
    listed = None if header or given.wall else read_pyamaze(text) or read_mms(text)
    sketch = (
        listed
        or movingai.read_map(text, given)
        or read_drawing(text, given)
        or read_grid(text, given, bool(header), suffix)
    )
    backwards = bool(_EXIT_ON_TOP.search(text[:200]) or _START_BELOW.search(text[-200:]))
    name, about = header.get("name", ""), header.get("about", "")
    return replace(sketch, backwards=backwards, name=name, about=about)
