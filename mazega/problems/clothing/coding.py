"""From chromosomes to garments."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mazega.engine.bits import Bits, count_ones
from mazega.engine.jit import inline, kernel
from mazega.engine.state import Array

GARMENT, TICKET = range(2)
"""The columns of a point."""


@dataclass(frozen=True)
class TicketedBits(Bits):
    """Bits, and then one word that is alike in all of a run's chromosomes: the run's ticket.

    Runs share their problem, and a score sees only points. The ticket tells it which simulated
    rater this run has drawn. Crossover and mutation leave it as it is.
    """

    @property
    def width(self) -> int:
        return super().width + 1

    def parse(self, chromosome: str | Sequence[Any]) -> Array:
        return np.pad(super().parse(chromosome), (0, 1))


@inline
def unequal_bits(genes: Array, row: int, codes: Array, garment: int) -> int:
    distance = 0
    for word in range(codes.shape[1]):
        distance += count_ones(genes[row, word] ^ codes[garment, word])
    return distance


@kernel
def nearest_garments(genes: Array, points: Array, codes: Array) -> None:
    """Decode each chromosome as the first garment with the most bits equal to it."""
    for row in range(len(genes)):
        points[row, TICKET] = genes[row, -1] * np.uint64(genes.shape[1] > codes.shape[1])
        least = 64 * codes.shape[1] + 1
        for garment in range(len(codes)):
            distance = unequal_bits(genes, row, codes, garment)
            if distance < least:
                points[row, GARMENT], least = garment, distance
