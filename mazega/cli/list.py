"""The mazes, problems, algorithms, operators and studies, by the names that commands take."""

from argparse import ArgumentParser, Namespace

from mazega import catalog
from mazega.cli import DONE
from mazega.cli.console import print_json, print_lines
from mazega.maze.bundled import bundled_about, bundled_names


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: Namespace) -> int:
    entries = {
        "problems": catalog.PROBLEMS,
        "algorithms": catalog.ALGORITHMS,
        **catalog.OPERATORS,
        "studies": catalog.STUDIES,
    }
    sections = {"mazes": {name: bundled_about(name) for name in bundled_names()}}
    for title, section in entries.items():
        sections[title] = {
            name: f"{entry.family} only: {entry.about}" if entry.family else entry.about
            for name, entry in section.items()
        }
    sections["algorithms"] = {catalog.AUTO: catalog.AUTO_ABOUT} | sections["algorithms"]
    if args.json:
        print_json(sections)
        return DONE
    for title, lines in sections.items():
        print_lines([title.capitalize(), *(f"  {k:<18} {v}" for k, v in lines.items()), ""])
    return DONE
