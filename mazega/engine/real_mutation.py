"""Mutation of real genes: steps that change `state.children` in place, within bounds."""

from collections.abc import Callable

import numpy as np

from mazega.engine.jit import inline, kernel
from mazega.engine.lane_math import exp
from mazega.engine.lanes import LANES, repeat, split
from mazega.engine.parts import Operator, per_gene
from mazega.engine.random import (
    Generator,
    four_skips,
    local_generator,
    log_uniforms,
    random_word,
    skip,
    skip_scale,
    uniform,
)
from mazega.engine.reals import clip, random_gene
from mazega.engine.state import State, progress

Change = Callable[[State, Generator, float, int], float]
"""Takes a gene's value and its place in the chromosome, and returns its new value."""


@inline
def to_boundary(state: State, rng: Generator, value: float, gene: int) -> float:
    return float(state.bounds[int(uniform(rng) < 0.5), gene])


@inline
def redraw(state: State, rng: Generator, value: float, gene: int) -> float:
    return random_gene(rng, state.bounds, gene)


@inline
def shrinking_step(state: State, rng: Generator, value: float, gene: int) -> float:
    """Go (U(1 - t/T))^shape of the way to either bound: GAOT's non-uniform mutation."""
    share = (uniform(rng) * (1.0 - progress(state))) ** state.rules.shape
    return clip(value + share * (to_boundary(state, rng, value, gene) - value), state.bounds, gene)


@inline
def shrink_all(state: State, rng: Generator, child: int) -> None:
    genes = state.children[child]
    for gene in range(len(genes)):
        genes[gene] = shrinking_step(state, rng, genes[gene], gene)


@inline
def _mutate_genes(state: State, change: Change) -> None:
    """Change each gene of each child with chance `mutation_rate`."""
    rng = local_generator(random_word(state.rng))
    children, length = state.children, state.rules.length
    scale = skip_scale(state.rules.mutation_rate)
    position = skip(rng, scale)
    while position < state.rules.brood * length:
        row, gene = divmod(position, length)
        children[row, gene] = change(state, rng, children[row, gene], gene)
        position += 1 + skip(rng, scale)


@kernel
def boundary(state: State) -> None:
    _mutate_genes(state, to_boundary)


@kernel
def uniform_mutation(state: State) -> None:
    _mutate_genes(state, redraw)


@kernel
def non_uniform(state: State) -> None:
    _mutate_genes(state, shrinking_step)


@kernel
def polynomial(state: State) -> None:
    """Move a gene up or down by 1 - U^(1/(eta + 1)) of its range: Deb's polynomial mutation.

    Logarithms and powers are most of its cost, so four skips and four moves are drawn at a time.
    """
    rng = local_generator(random_word(state.rng))
    children, bounds, length = state.children, state.bounds, np.uint64(state.rules.length)
    scale, power = skip_scale(state.rules.mutation_rate), 1.0 / (state.rules.eta + 1.0)
    position, end = -1, state.rules.brood * state.rules.length
    while True:
        skips = four_skips(rng, scale)
        sizes = split(repeat(1.0) - exp(log_uniforms(rng) * power))
        coins = np.int64(random_word(rng))
        for lane in range(LANES):
            position += 1 + int(skips[lane])
            if position >= end:
                return
            row, gene = np.uint64(position) // length, np.uint64(position) % length
            move = (2 * (coins >> lane & 1) - 1) * sizes[lane] * (bounds[1, gene] - bounds[0, gene])
            children[row, gene] = clip(children[row, gene] + move, bounds, int(gene))


@kernel
def multi_non_uniform(state: State) -> None:
    rng = local_generator(random_word(state.rng))
    for child in range(state.rules.brood):
        if uniform(rng) < state.rules.individual_rate:
            shrink_all(state, rng, child)


_RATE = {"mutation_rate": per_gene(1)}
_SHAPE = {"shape": 3.0}
BOUNDARY = Operator("mutation", (boundary,), {"mutation_rate": per_gene(0.05)}, ("reals",))
UNIFORM = Operator("mutation", (uniform_mutation,), _RATE, ("reals",))
NON_UNIFORM = Operator("mutation", (non_uniform,), _RATE | _SHAPE, ("reals",))
MULTI_NON_UNIFORM = Operator(
    "mutation", (multi_non_uniform,), {"individual_rate": 0.1} | _SHAPE, ("reals",)
)
POLYNOMIAL = Operator("mutation", (polynomial,), _RATE | {"eta": 20.0}, ("reals",))
