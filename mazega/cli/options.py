"""The table of settings as command-line options."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Iterable
from typing import Any

from mazega.settings import PROBLEM, SEARCH, SETTINGS, check_settings, option
from mazega.values import Choice, Flag, Positions


def add_settings(parser: ArgumentParser, names: Iterable[str] = SETTINGS) -> None:
    """Add an option for each named setting. Its default is the resolver's business."""
    groups = parser.add_argument_group("settings"), parser.add_argument_group("problems' own")
    for name in names:
        kind, unit, text, *_ = SETTINGS[name]
        if isinstance(kind, Choice):
            text += f" ({', '.join(kind.names)})"
        how: dict[str, Any] = {"metavar": unit}
        if isinstance(kind, Flag):
            how = {"action": "store_true"}
        elif isinstance(kind, Positions):
            how["action"] = "append"
        groups[name in PROBLEM].add_argument(option(name), default=SUPPRESS, help=text, **how)


def given_settings(args: Namespace) -> dict[str, Any]:
    """Return the settings that the user gave, checked."""
    return check_settings({k: v for k, v in vars(args).items() if k in SEARCH or k in PROBLEM})
