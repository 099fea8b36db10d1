"""Evolve clothes by rating them, six at a time, from 1 to 5.

Every rating is saved as you give it. --resume goes on where you left off.
"""

import argparse
from pathlib import Path

from mazega.choosing import BREEDING
from mazega.cli.console import print_lines
from mazega.cli.options import add_settings, given_settings
from mazega.errors import InputError
from mazega.files import check_writable
from mazega.settings import draw_seed, option
lazy from mazega.choosing.saving import Keeper, recent_choices, resume
lazy from mazega.choosing.session import Session
lazy from mazega.cli.choose_text import converse
lazy from mazega.draw.garments.favourites import check_picture_name
lazy from mazega.gui.choose.screen import ChooseScreen
lazy from mazega.gui.window import Window
lazy from mazega.problems.clothing.reading import open_catalogue


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--terminal", action="store_true", help="Rate in text, without a window.")
    add("--wish", metavar="WORD", help="What the first screen should be, such as formal.")
    add("--teach", metavar="PAIR", help="First rate some garments on a pair, such as plain/fancy.")
    add("--save", metavar="FILE", type=Path, help="Keep the ratings here, not in mazega's folder.")
    add("--resume", metavar="FILE", nargs="?", const="", help="Go on; by default with the latest.")
    add("--picture", metavar="FILE", type=Path, help="Where your favourites go, as .png or .jpg.")
    add("--force", action="store_true", help="Let --save and --picture replace a file.")
    add_settings(parser, ("seed", *BREEDING, "data", "parts"))


def run(args: argparse.Namespace) -> int:
    if args.picture:
        check_picture_name(args.picture)
        check_writable(args.picture, args.force)
    keeper = _open(args)
    session = keeper.session
    lesson = session.adjectives.pair(args.teach) if args.teach else None
    if args.wish:
        session.adjectives.wish(args.wish)  # refuses an unknown one before any window opens
    if session.settings:
        session.prepare()  # and this, an operator that cannot work on bits
    if args.terminal:
        converse(keeper, args.wish, lesson, args.picture)
        return 0

    try:
        window = Window("mazega: choose")
    except InputError:
        raise InputError("There is no display to open a window on. Add --terminal.") from None
    screen = ChooseScreen(window.ui, keeper, args.wish, lesson, args.picture)
    window.run(screen)
    if farewell := screen.keeper.farewell():
        print_lines(farewell)
    return 0


def _open(args: argparse.Namespace) -> Keeper:
    settings = given_settings(args)
    data = settings.pop("data", None)
    if args.save and not (args.resume and Path(args.resume).resolve() == args.save.resolve()):
        check_writable(args.save, args.force)
    if args.resume is None:
        catalogue = open_catalogue(data, settings.pop("parts", ()))
        seed = settings.pop("seed", draw_seed())
        return Keeper(Session(catalogue, seed, settings), args.save)
    if settings:
        raise InputError(f"{option(next(iter(settings)))} cannot change with --resume. Drop it.")
    if not (paths := [Path(args.resume)] if args.resume else recent_choices()):
        raise InputError("There is nothing to resume in mazega's folder. Name the file.")
    keeper = resume(paths[0], data)
    if args.save:
        keeper.save_as(args.save)
    return keeper
