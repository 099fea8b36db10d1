"""Watch a genetic algorithm find Bob's way through a maze."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("maze", nargs="?", default="bob", metavar="MAZE")


def run(args: argparse.Namespace) -> int:
    from mazega.gui.launch import launch

    launch(args.maze, {}, "Watch")
    return 0
