"""Describe, generate or convert a maze file.

examples:
  mazega maze info micromouse.txt
  mazega maze new big.maze --kind braided --size 61x101 --seed 7
  mazega maze convert drawing.png mine.maze
"""

import argparse
import re
from pathlib import Path
from typing import Any

from mazega import files
from mazega.cli import DONE, console
from mazega.cli.options import add_settings, given_settings
from mazega.errors import InputError
from mazega.maze.bundled import open_maze
from mazega.maze.formats import Reading, write_maze, written_paths
from mazega.maze.generators import KINDS, generate
from mazega.maze.grid import Maze, require_ends
from mazega.maze.route import shortest_route
from mazega.settings import draw_seed

_NEW_FILE = "the file to write: .maze, .csv, .map (Moving AI, with its .scen) or .png"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="{info,new,convert}")
    info, new, convert = (
        actions.add_parser(name, help=about, description=about)
        for name, about in (
            ("info", "say how a file is read, and how long its shortest route is"),
            ("new", "generate a maze that has a route"),
            ("convert", "write a maze in another format"),
        )
    )
    for command in (info, convert):
        command.add_argument("file", metavar="FILE", help="a file of any format, or a bundled maze")
        add_settings(command, ("start", "exit", "wall"))
    new.add_argument("new_file", metavar="FILE", type=Path, help=_NEW_FILE)
    kinds = "; ".join(f"{kind}: {about}" for kind, about in KINDS.items())
    new.add_argument("--kind", default="perfect", metavar="K", help=f"{kinds} (default: perfect)")
    new.add_argument(
        "--size",
        default="21x31",
        metavar="RxC",
        help="rows and columns, walls included (default: 21x31)",
    )
    add_settings(new, ("seed",))
    convert.add_argument("new_file", metavar="NEW_FILE", type=Path, help=_NEW_FILE)
    for command in (new, convert):
        command.add_argument("--force", action="store_true", help="overwrite existing files")
    for command, action in ((info, _info), (new, _new), (convert, _convert)):
        command.add_argument("--json", action="store_true", help="print one JSON object")
        command.set_defaults(action=action)


def run(args: argparse.Namespace) -> int:
    facts = args.action(args)
    if args.json:
        console.print_json(facts)
    else:
        console.print_lines(_as_lines(facts))
    return DONE


def _info(args: argparse.Namespace) -> dict[str, Any]:
    reading = _open(args)
    maze = reading.maze
    if reading.format != "maze":  # a draft from the editor is described as it is
        try:
            require_ends(maze)
        except InputError as error:
            size = f"{maze.rows} × {maze.cols} cells"
            raise InputError(f"{args.file}: {size}. {reading.note} {error}") from None
    route = shortest_route(maze, once=True)
    shortest = None if route is None else len(route)
    return {"format": reading.format, "note": reading.note, **_describe(maze), "shortest": shortest}


def _new(args: argparse.Namespace) -> dict[str, Any]:
    size = re.fullmatch(r"\s*(\d{1,12})\s*(?:[x×*,]\s*(\d{1,12})\s*)?", args.size.lower())
    if size is None:
        raise InputError(f"--size is rows by columns, as in 21x31, not {args.size!r}.")
    written = _check_output(args)
    seed = given_settings(args).get("seed", draw_seed())
    maze = generate(args.kind.lower(), int(size[1]), int(size[2] or size[1]), seed)
    write_maze(maze, args.new_file)
    return {**_describe(maze), "kind": args.kind.lower(), "seed": seed, "written": written}


def _convert(args: argparse.Namespace) -> dict[str, Any]:
    written = _check_output(args)
    reading = _open(args)
    maze = reading.maze
    if args.new_file.suffix.lower() == ".map" and (maze.start is None) != (not maze.exits):
        raise InputError("A .scen file needs both ends. Give --start ROW,COL and --exit ROW,COL.")
    write_maze(maze, args.new_file)
    return {"format": reading.format, "note": reading.note, **_describe(maze), "written": written}


def _open(args: argparse.Namespace) -> Reading:
    given = given_settings(args)
    start, exits, wall = given.get("start"), given.get("exit", ()), given.get("wall")
    return open_maze(args.file, start=start, exits=exits, wall=wall)


def _check_output(args: argparse.Namespace) -> list[str]:
    paths = written_paths(args.new_file)
    for path in paths:
        files.check_writable(path, args.force)
    return [str(path) for path in paths]


def _describe(maze: Maze) -> dict[str, Any]:
    return {key: getattr(maze, key) for key in ("name", "about", "rows", "cols", "start", "exits")}


def _as_lines(facts: dict[str, Any]) -> list[str]:
    start, exits = facts["start"], [f"{row},{col}" for row, col in facts["exits"]]
    if len(exits) > 9:
        exits[9:] = [f"and {len(exits) - 9:,} more"]
    lines = {
        "Name": facts["name"],
        "About": facts["about"],
        "Format": facts.get("format"),
        "Note": facts.get("note"),
        "Size": f"{facts['rows']:,} rows × {facts['cols']:,} columns",
        "Start": f"{start[0]},{start[1]}" if start else "none (give --start ROW,COL)",
        "Exits" if len(exits) > 1 else "Exit": "  ".join(exits) or "none (give --exit ROW,COL)",
        "Written": ", ".join(facts.get("written", ())),
    }
    if "shortest" in facts:
        moves = facts["shortest"]
        lines["Shortest"] = f"{moves:,} move{'s' * (moves > 1)}" if moves else "no route"
    return [f"{label:<9} {value}" for label, value in lines.items() if value]
