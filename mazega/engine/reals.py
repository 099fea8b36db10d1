"""Chromosomes of real numbers between bounds."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mazega.engine.genome import Genome
from mazega.engine.jit import inline, kernel
from mazega.engine.random import Generator, local_generator, random_word, uniform
from mazega.engine.state import Array, State, given_rows
from mazega.errors import InputError


@inline
def clip(value: float, bounds: Array, gene: int) -> float:
    return float(min(max(value, bounds[0, gene]), bounds[1, gene]))


@inline
def random_gene(rng: Generator, bounds: Array, gene: int) -> float:
    return clip(bounds[0, gene] + uniform(rng) * (bounds[1, gene] - bounds[0, gene]), bounds, gene)


@kernel
def random_reals(state: State) -> None:
    rng = local_generator(random_word(state.rng))
    for row in range(given_rows(state), len(state.genes)):
        for gene in range(state.children.shape[1]):
            state.children[row, gene] = random_gene(rng, state.bounds, gene)


@kernel
def real_diversity(state: State, out: Array) -> None:
    """The mean over genes of the population's variance, as a share of a uniform draw's."""
    genes, total = state.genes, 0.0
    for gene in range(genes.shape[1]):
        span = state.bounds[1, gene] - state.bounds[0, gene]
        if span > 0:
            offsets = squares = 0.0
            for row in range(len(genes)):
                offset = (genes[row, gene] - genes[0, gene]) / span
                offsets += offset
                squares += offset * offset
            total += 12.0 * (squares - offsets * offsets / len(genes)) / len(genes)
    out[0] = min(total / genes.shape[1], 1.0)


class Reals(Genome):
    """One real gene for each column of bounds: two rows of floats, the lower first."""

    kind = "reals"
    dtype = np.float64
    randomise = random_reals
    diversity = real_diversity

    def __init__(self, bounds: Array) -> None:
        self._bounds = bounds
        self.length = self.variables = bounds.shape[1]

    @property
    def bounds(self) -> Array:
        return self._bounds

    def parse(self, chromosome: str | Sequence[Any]) -> Array:
        try:
            row = np.array(chromosome.split() if isinstance(chromosome, str) else chromosome, float)
        except ValueError:
            raise InputError(f"{chromosome!r} is not numbers with spaces between them.") from None
        if row.shape != (self.length,):
            raise InputError(f"A chromosome has {self.length} numbers here, not {row.size}.")
        if not np.all((self._bounds[0] <= row) & (row <= self._bounds[1])):
            raise InputError(f"{chromosome!r} is outside the bounds.")
        return row

    def format(self, row: Array) -> str:
        return " ".join(map(repr, row.tolist()))
