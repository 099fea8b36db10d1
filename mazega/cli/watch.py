"""Watch a genetic algorithm find Bob's way through a maze, in a window."""

import argparse

from mazega.catalog import MAZE_SETTINGS
from mazega.cli import DONE
from mazega.cli.options import add_settings, given_settings
from mazega.settings import SEARCH
lazy from mazega.gui.launch import launch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [MAZE] [SETTINGS]"
    about = "a maze file of any format, a bundled maze or a saved run (default: bob)"
    parser.add_argument("maze", nargs="?", default="bob", metavar="MAZE", help=about)
    add_settings(parser, (*SEARCH, *MAZE_SETTINGS))


def run(args: argparse.Namespace, tab: str = "Watch") -> int:
    settings = given_settings(args)
    launch(args.maze, settings, tab)
    return DONE
