"""Open the window on its Edit tab, to draw a maze or change one."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("maze", nargs="?", default="bob", metavar="MAZE")


def run(args: argparse.Namespace) -> int:
    from mazega.gui.launch import launch

    launch(args.maze, {}, "Edit")
    return 0
