"""Reading a command line, and saying what a slip in it was meant to be."""

import argparse
import re
from collections.abc import Sequence
from typing import Any, NoReturn

from mazega.errors import InputError, nearest

_OPTION = re.compile(r"--\w[\w-]*")
_NEGATIVE = re.compile(r"-\.?\d")


class Parser(argparse.ArgumentParser):
    """Reports a bad argument as one message, like any other bad input."""

    def __init__(self, **options: Any) -> None:
        options["allow_abbrev"] = False
        super().__init__(**options)
        self.set_defaults(parser=self)  # a subcommand's parser replaces it

    def read(self, words: Sequence[str]) -> argparse.Namespace:
        """Parse the words. Targets and options may come in any order."""
        parse = self.parse_known_args if self._subparsers else self.parse_known_intermixed_args
        args, unknown = parse(_respelt(words))
        if unknown:
            args.parser.refuse(unknown[0])
        return args

    def refuse(self, word: str) -> NoReturn:
        """Say why a word fits nowhere."""
        name = word.partition("=")[0].lstrip("-–—")  # word processors turn -- into a dash
        if name == word:
            advice = ". Numbers are joined by commas, without spaces" * word[:1].isdigit()
            self.error(f"{word!r} is one word too many{advice}")
        options = (option for option in self._option_string_actions if option[1] == "-")
        meant = nearest(name.replace("_", "-"), (option[2:] for option in options))
        advice = f"Did you mean --{meant}?" if meant else f"See `{self.prog} --help`."
        raise InputError(f"`{self.prog}` has no option {word.partition('=')[0]!r}. {advice}")

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See `{self.prog} --help`.")


def _respelt(words: Sequence[str]) -> list[str]:
    """Take --mutation_rate as Python spells it, and values that argparse takes for options."""
    respelt: list[str] = []
    for word in words:
        if option := _OPTION.match(word):
            respelt.append(option[0].replace("_", "-") + word[option.end() :])
        elif respelt and _OPTION.fullmatch(respelt[-1]) and _NEGATIVE.match(word):
            respelt[-1] += f"={word}"
        else:
            respelt.append(word)
    return respelt
