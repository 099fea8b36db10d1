"""The one error that users are meant to see, and the advice that it gives on a slip."""

import difflib
from collections.abc import Iterable


class InputError(ValueError):
    """A bad setting, file or argument. The message names the cause and the mend."""


def nearest(word: str, names: Iterable[str]) -> str | None:
    """Return the name that a word is most likely short for, or a misspelling of."""
    word, names = word.lower(), list(names)
    begun = [name for name in names if len(word) > 2 and name.startswith(word)]
    return next(iter(begun or difflib.get_close_matches(word, names, 1, 0.65)), None)


def did_you_mean(word: str, names: Iterable[str], otherwise: str) -> str:
    meant = nearest(word, names)
    return f"Did you mean {meant}?" if meant else otherwise
