"""The command line. Each command is a module with `add_arguments(parser)` and `run(args)`."""

import atexit
import gc
import io
import os
import sys
from argparse import RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module

from mazega import __version__
from mazega.catalog import PROBLEMS
from mazega.cli.console import compile_notice, warn
from mazega.cli.parser import Parser
from mazega.errors import InputError, did_you_mean
lazy from mazega.maze.bundled import bundled_names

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
        warn(str(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return DONE


def _dispatch(words: list[str]) -> int:
    """Load only the module of the command that was named, so that start-up stays quick."""
    if words[:1] == ["help"] and not os.path.lexists("help"):
        words = [*words[1:], "--help"]
    name = words.pop(0) if words and words[0] in COMMANDS else None
    command = import_module(f"mazega.cli.{name or 'watch'}")
    parser = Parser(
        prog=f"mazega {name}" if name else "mazega",
        description=command.__doc__,
        formatter_class=RawDescriptionHelpFormatter,
    )
    if name is None:
        _refuse_slips(words)
        lines = "".join(f"\n  mazega {key:<10} {about}" for key, about in COMMANDS.items())
        parser.description = f"{command.__doc__}\n\ncommands, each with its own --help:{lines}"
        parser.add_argument("--version", action="version", version=f"mazega {__version__}")
    command.add_arguments(parser)
    return int(command.run(parser.read(words)))


def _refuse_slips(words: list[str]) -> None:
    """The window would take a misplaced or misspelt command for the name of a maze."""
    if words and words[0].isalpha() and not os.path.lexists(words[0]):
        word, names = words[0], [*COMMANDS, *bundled_names(), *PROBLEMS]
        if word not in names:
            advice = did_you_mean(word, names, f"The commands are {', '.join(COMMANDS)}.")
            raise InputError(f"There is no command, file or bundled maze {word!r}. {advice}")
    if late := next((word for word in words if word in COMMANDS), None):
        mended = " ".join([late, *(word for word in words if word != late)])
        raise InputError(f"The command comes first: `mazega {mended}`.")
