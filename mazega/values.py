"""The kinds of value that a setting can have. Each reads text or a Python value, and checks it."""

import math
import numbers
import os
import re
from collections.abc import Iterable
from typing import Any, NamedTuple


class Number(NamedTuple):
    low: float = -math.inf
    high: float = math.inf
    whole: bool = False

    @property
    def wanted(self) -> str:
        noun = "a whole number" if self.whole else "a number"
        spec = "," if self.whole else "g"
        if math.isinf(self.high):
            return noun if math.isinf(self.low) else f"{noun} of at least {self.low:{spec}}"
        return f"{noun} from {self.low:{spec}} to {self.high:{spec}}"

    def read(self, value: Any) -> float:
        if isinstance(value, bool):
            raise TypeError
        if isinstance(value, str):
            grouped = self.whole and re.fullmatch(r"\s*[+-]?(\d{1,3}(,\d{3})+|\d+)\s*", value)
            value = int(value.replace(",", "")) if grouped else float(value)
        if not (math.isfinite(value) and self.low <= value <= self.high):
            raise ValueError
        if self.whole and value != int(value):
            raise ValueError
        return int(value) if self.whole else float(value)


class Choice(NamedTuple):
    names: tuple[str, ...]

    @property
    def wanted(self) -> str:
        return f"one of {', '.join(self.names)}"

    def read(self, value: Any) -> str:
        name = str(value).strip().lower().replace("_", "-")
        if name not in self.names:
            raise ValueError
        return name


class Flag(NamedTuple):
    wanted: str = "true or false"

    def read(self, value: Any) -> bool:
        return Choice(("true", "false")).read(value) == "true"


class Text(NamedTuple):
    wanted: str = "text"

    def read(self, value: Any) -> str:
        return str(value) if isinstance(value, numbers.Integral) else str(os.fspath(value))


class Position(NamedTuple):
    wanted: str = "ROW,COL, counted from 0 at the top left"

    def read(self, value: Any) -> tuple[int, int]:
        parts = value.strip("()[] ").split(",") if isinstance(value, str) else value
        row, col = (int(Number(0, whole=True).read(part)) for part in parts)
        return row, col


class Positions(NamedTuple):
    wanted: str = Position().wanted

    def read(self, value: Any) -> tuple[tuple[int, int], ...]:
        single = isinstance(value, str) or any(isinstance(v, numbers.Integral) for v in value)
        return tuple(map(Position().read, [value] if single else value))


class Items(NamedTuple):
    """A list, typed with commas. An item that is itself a list becomes text with spaces."""

    wanted: str = "a list with commas between its items"

    def read(self, value: Any) -> tuple[str, ...]:
        if isinstance(value, str):
            value = re.split("[,，]", value)
        elif not isinstance(value, Iterable):
            value = [value]
        texts = (
            " ".join(map(str, item))
            if isinstance(item, Iterable) and not isinstance(item, str)
            else str(item).strip()
            for item in value
        )
        return tuple(filter(None, texts))


Kind = Number | Choice | Flag | Text | Position | Positions | Items
