"""Writing a maze in the format that a file's suffix names."""

from pathlib import Path

from mazega import files
from mazega.errors import InputError
from mazega.maze.formats.movingai import format_map, format_scenarios, scenario_path
from mazega.maze.formats.native import VERSION, format_grid, format_maze
from mazega.maze.formats.reading import WALLED, border
from mazega.maze.grid import Maze
lazy from mazega.maze.formats.pictures import write_picture

_SUFFIXES = (".maze", ".csv", ".map", ".png", ".txt", "")


def written_paths(path: Path) -> list[Path]:
    """Return every file that `write_maze` would write, refusing a suffix that it does not know."""
    suffix = path.suffix.lower()
    if suffix not in _SUFFIXES:
        raise InputError(f"Cannot write {path}: end its name in .maze, .csv, .map or .png.")
    return [path, scenario_path(path)] if suffix == ".map" else [path]


def write_maze(maze: Maze, path: Path) -> None:
    """Write a maze so that it reads back the same. A Moving AI map's ends go in a second file."""
    paths, suffix = written_paths(path), path.suffix.lower()
    with files.replacing(path) as draft:
        if suffix == ".png":
            write_picture(maze, draft)
        elif suffix == ".map":
            _write_text(draft, format_map(maze))
            with files.replacing(paths[1]) as second_draft:
                _write_text(second_draft, format_scenarios(maze, path.name))
        else:
            _write_text(draft, _format_csv(maze) if suffix == ".csv" else format_maze(maze))


def _write_text(path: Path, text: str) -> None:
    path.write_bytes(text.encode(errors="replace"))  # a name may come from an undecodable file name


def _format_csv(maze: Maze) -> str:
    """Write bare digits, under a comment only where a reader would otherwise have to guess."""
    walled = min(maze.rows, maze.cols) > 2 and border(maze.walls).mean() >= WALLED
    comment = "" if walled and maze.start and maze.exits else f"# format: {VERSION}\n"
    return comment + format_grid(maze, "0158", ",")
