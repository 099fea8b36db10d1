"""What every kind of chromosome has in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from mazega.engine.jit import Kernel
from mazega.engine.state import Array


class Genome(ABC):
    """A kind and size of chromosome."""

    kind: ClassVar[str]  # "bits", "reals" or "subset"
    dtype: ClassVar[type]
    randomise: ClassVar[Kernel[..., None]]
    """A step that fills children[given_rows(state) : population] at random."""
    diversity: ClassVar[Kernel[..., None]]
    """Takes (state, out) and sets out[0]: 1 for a random population, 0 when all are alike."""

    length: int  # bits or genes
    variables = 1

    @property
    def width(self) -> int:
        """Array elements in one chromosome."""
        return self.length

    @property
    def bounds(self) -> Array:
        return np.zeros((2, 0))

    @abstractmethod
    def parse(self, chromosome: str | Sequence[Any]) -> Array:
        """Return the row for a chromosome that a user gave, or raise InputError."""

    @abstractmethod
    def format(self, row: Array) -> str:
        """Return a chromosome as `parse` reads it."""
