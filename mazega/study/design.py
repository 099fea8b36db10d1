"""A study as its user states it: targets, settings, and the settings to vary."""

import math
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from mazega.catalog import PROBLEMS
from mazega.errors import InputError
from mazega.settings import SETTINGS, check_setting, check_settings, option
from mazega.values import Items, Position, Positions

DEFAULT_RUNS = 100
SUITE = ("bob", *PROBLEMS)
SUITE_RUNS = 20
MAX_ROWS = 100_000
MAX_RUNS = 20_000_000


@dataclass(frozen=True)
class Study:
    """Every target is run with every combination of the `vary` values, `runs` times.

    No targets means the standard suite. Without a seed, one is drawn when the study starts.
    """

    targets: Sequence[str] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    vary: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    runs: int = DEFAULT_RUNS
    seed: int | None = None

    def checked(self) -> Study:
        """Return the study with every value in its proper type, or raise InputError."""
        settings = check_settings(self.settings)
        seed = settings.pop("seed", self.seed)
        vary = dict(_check_values(name, values) for name, values in self.vary.items())
        if both := [name for name in vary if name in settings]:
            raise InputError(f"{option(both[0])} is both set and varied. Leave out one.")
        if isinstance(self.runs, bool) or not isinstance(self.runs, int) or self.runs < 1:
            raise InputError(f"runs must be a whole number of at least 1, not {self.runs!r}.")
        targets = tuple(dict.fromkeys(map(os.fspath, self.targets or SUITE)))
        seed = None if seed is None else check_setting("seed", seed)
        study = Study(targets, settings, vary, self.runs, seed)
        study.check_size(len(targets))
        return study

    def check_size(self, targets: int) -> None:
        """Refuse a grid that is too large to be meant."""
        sizes = [len(values) for values in self.vary.values()]
        rows = targets * math.prod(sizes)
        if rows > MAX_ROWS or rows * self.runs > MAX_RUNS:
            factors = [f"{targets:,} targets"] * (targets > 1)
            factors += [f"{size:,} {name}" for name, size in zip(self.vary, sizes, strict=True)]
            grid = f"{' × '.join(factors)} make {rows:,} rows, and " if factors else ""
            raise InputError(
                f"This study is too large: {grid}{self.runs:,} runs a row make "
                f"{rows * self.runs:,} runs. The limits are {MAX_ROWS:,} rows and "
                f"{MAX_RUNS:,} runs. Vary fewer values, or lower --runs."
            )

    def amended(self, settings: Mapping[str, Any], vary: Mapping[str, Sequence[Any]]) -> Study:
        """Return the study with these settings in place of its own of the same names."""
        given = settings.keys() | vary.keys()
        return replace(
            self,
            settings={k: v for k, v in self.settings.items() if k not in given} | dict(settings),
            vary={k: v for k, v in self.vary.items() if k not in given} | dict(vary),
        )


def _setting_name(text: str) -> str:
    name = text.strip().lstrip("-").lower().replace("-", "_")
    if name not in SETTINGS:
        check_settings({text: ""})  # raises, with the nearest name
    return name


def _check_values(key: str, values: Sequence[Any]) -> tuple[str, tuple[Any, ...]]:
    name = _setting_name(key)
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable) or not len(values):
        raise InputError(f"To vary {name}, give it a list of values, as in {name} = [A, B].")
    return name, tuple(dict.fromkeys(check_setting(name, value) for value in values))


def parse_vary(options: Iterable[str]) -> dict[str, list[str]]:
    """Read each NAME=A,B,... of the command line."""
    vary: dict[str, list[str]] = {}
    for text in options:
        key, _, listed = text.partition("=")
        values = Items().read(listed)
        if not values or listed.endswith(","):  # what followed a space would pass for a target
            raise InputError(
                f"--vary takes NAME=A,B,... without spaces, as in population=50,100, not {text!r}."
            )
        name = _setting_name(key)
        if isinstance(SETTINGS[name].kind, Position | Positions | Items):
            raise InputError(
                f"Each value of {name} is itself a list, so --vary cannot tell them apart. "
                f"Use a study file, with {name} = [[1, 2], [3, 4]] under [vary]."
            )
        vary.setdefault(name, []).extend(values)
    return vary


def text_of(value: Any) -> str:
    """Return a setting's value as it is typed on the command line. Spaces part several exits."""
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, tuple | list):
        nested = any(isinstance(item, tuple | list) for item in value)
        return (" " if nested else ",").join(map(text_of, value))
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
