"""Open the window on its Edit tab, to draw a maze or change one."""

import argparse

from mazega.catalog import MAZE_SETTINGS
from mazega.cli import watch
from mazega.cli.options import add_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "a maze file of any format, a bundled maze, or a new .maze file (default: bob)"
    parser.add_argument("maze", nargs="?", default="bob", metavar="MAZE", help=about)
    add_settings(parser, MAZE_SETTINGS)


def run(args: argparse.Namespace) -> int:
    return watch.run(args, "Edit")
