"""A catalogue: garments that each have one category of every part."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]  # the engine's would load numba, which the first frame cannot wait for

LOWEST, HIGHEST = 1, 5
"""The ends of the scale of ratings."""
MIDDLE = 3
UNKNOWN = "unknown"
SCREEN = 6
"""How many garments are shown at once."""


class Pair(NamedTuple):
    """Opposite adjectives. A rating of 1 means the first, and 5 the second."""

    low: str
    high: str

    def __str__(self) -> str:
        return f"{self.low}/{self.high}"


class Survey(NamedTuple):
    """Ratings on one pair. A garment may be rated many times, or never."""

    garments: Array
    ratings: Array


@dataclass(frozen=True, eq=False)
class Catalogue:
    """A garment is a row of `categories`, which are numbered through all the parts.

    Its code has one bit for each category, and so one set bit for each part.
    """

    parts: tuple[str, ...]
    labels: tuple[tuple[str, ...], ...]  # each part's categories
    categories: Array  # [garment, part]
    names: tuple[str, ...] = ()
    pictures: tuple[Path | None, ...] = ()
    surveys: Mapping[Pair, Survey] = field(default_factory=dict)
    path: Path | None = None  # None for the bundled one, whose surveys are simulated
    notes: tuple[str, ...] = ()  # what the user should know about how the file was read

    def __len__(self) -> int:
        return len(self.categories)

    @property
    def bits(self) -> int:
        return len(self.all_labels)

    @cached_property
    def all_labels(self) -> tuple[str, ...]:
        return tuple(label for labels in self.labels for label in labels)

    @cached_property
    def part_of(self) -> Array:
        """The part that each category belongs to."""
        return np.repeat(np.arange(len(self.parts)), [len(labels) for labels in self.labels])

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """What saved ratings know each garment by. It survives sorting and adding rows."""
        labels = np.array([label.casefold() for label in self.all_labels], object)
        descriptions = map(", ".join, zip(*labels[self.categories.T], strict=True))
        seen: Counter[str] = Counter()
        keys = []
        for name, description in zip_longest(self.names, descriptions):
            key = name or description
            seen[key] += 1
            keys.append(key if seen[key] == 1 else f"{key} #{seen[key]}")
        return tuple(keys)

    @cached_property
    def by_key(self) -> dict[str, int]:
        return {key: garment for garment, key in enumerate(self.keys)}

    def code(self, garments: Any = slice(None)) -> Array:
        """Return garments' codes, as rows of 0s and 1s."""
        categories = self.categories[garments]
        code = np.zeros((len(categories), self.bits), np.uint8)
        np.put_along_axis(code, categories, 1, axis=1)
        return code

    def total(self, worths: Array) -> Array:
        """Add up, for each garment, the worths of its categories."""
        totals: Array = worths[self.categories].sum(axis=1)
        return totals

    def describe(self, garment: int) -> dict[str, str]:
        """Return a garment's category in each part."""
        labels = [self.all_labels[category] for category in self.categories[garment]]
        return dict(zip(self.parts, labels, strict=True))

    def name(self, garment: int) -> str:
        return (self.names and self.names[garment]) or f"No. {garment + 1}"

    def picture(self, garment: int) -> Path | None:
        return self.pictures[garment] if self.pictures else None

    def caption(self, garment: int) -> str:
        """Name and describe a garment in one line."""
        parts = ", ".join(f"{part} {label}" for part, label in self.describe(garment).items())
        return f"{self.name(garment)}: {parts}"


def standardise(values: Array) -> Array:
    """Shift and scale to mean 0 and spread 1. Values that are all alike become 0."""
    spread = values.std()
    return (values - values.mean()) / spread if spread > 1e-9 else np.zeros(len(values))
