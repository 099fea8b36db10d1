"""The command line. Each command is a module with `add_arguments(parser)` and `run(args)`."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import MutableSequence, Sequence
from importlib import import_module
from typing import NoReturn

from mazega import __version__
from mazega.cli.console import compile_notice, plain
from mazega.errors import InputError

COMMANDS = {
    "edit": "open the window on its Edit tab",
    "solve": "one headless run on a maze or problem",
    "bench": "many runs, with statistics",
    "reproduce": "a published experiment, beside its published figures",
    "maze": "describe, generate or convert a maze file",
    "choose": "evolve clothes by rating them",
    "list": "the mazes, problems, algorithms, operators and studies",
}
DONE, MISSED, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130


class Parser(argparse.ArgumentParser):
    """Reports a bad argument as one message, like any other bad input."""

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See `{self.prog} --help`.")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # Windows pipes would refuse x² and π
        sys.stdout.reconfigure(errors="replace")
    # Importing numba makes objects that all live on. Collecting among them, then and at exit,
    # would take a third as long again.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    try:
        with compile_notice():
            return _dispatch([*(sys.argv[1:] if arguments is None else arguments)])
    except InputError as error:
        print(plain(f"mazega: {error}"), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return DONE


def _dispatch(words: MutableSequence[str]) -> int:
    """Load only the module of the command that was named, so that start-up stays quick."""
    name = words.pop(0) if words and words[0] in COMMANDS else None
    command = import_module(f"mazega.cli.{name or 'watch'}")
    parser = Parser(
        prog=f"mazega {name}" if name else "mazega",
        description=command.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    if name is None:
        lines = "".join(f"\n  mazega {key:<10} {about}" for key, about in COMMANDS.items())
        parser.description = f"{command.__doc__}\n\ncommands, each with its own --help:{lines}"
        parser.add_argument("--version", action="version", version=f"mazega {__version__}")
    command.add_arguments(parser)
    return int(command.run(parser.parse_args(words)))
