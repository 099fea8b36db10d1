"""Crossover of real genes, after GAOT (Houck, Joines and Kay, 1995)."""

from mazega.engine.crossover import SCATTERED, draw_cut, pair_count
from mazega.engine.jit import inline, kernel
from mazega.engine.parts import Operator
from mazega.engine.random import Generator, local_generator, random_word, uniform
from mazega.engine.state import Array, State, copy_row

HEURISTIC_TRIES = 3


@inline
def blend(mother: Array, father: Array, first: Array, second: Array, share: float) -> None:
    """Move each parent `share` of the way to the other. Below 1, rounding cannot overshoot."""
    for gene in range(len(mother)):
        x, y = mother[gene], father[gene]
        shift = share * (y - x)
        first[gene], second[gene] = x + shift, y - shift


@inline
def swap_tails(mother: Array, father: Array, first: Array, second: Array, cut: int) -> None:
    for gene in range(len(mother)):
        x, y = mother[gene], father[gene]
        first[gene], second[gene] = (x, y) if gene < cut else (y, x)


@inline
def extrapolate(rng: Generator, better: Array, worse: Array, child: Array, bounds: Array) -> None:
    """Go past the better parent, away from the worse; or copy the worse if no try is in bounds."""
    share = -1.0
    for _ in range(HEURISTIC_TRIES):
        attempt, inside = uniform(rng), True
        for gene in range(len(child)):
            value = better[gene] + attempt * (better[gene] - worse[gene])
            inside &= (bounds[0, gene] <= value) & (value <= bounds[1, gene])
        if inside:
            share = attempt
            break
    for gene in range(len(child)):
        value = better[gene] + share * (better[gene] - worse[gene])
        child[gene] = value if share >= 0 else worse[gene]


@kernel
def arithmetic(state: State) -> None:
    rng = local_generator(random_word(state.rng))
    genes, children, parents = state.genes, state.children, state.parents
    for pair in range(pair_count(state)):
        crossed = uniform(rng) < state.rules.crossover_rate
        state.cuts[pair, 0] = state.cuts[pair, 1] = SCATTERED * crossed
        mother, father = genes[parents[2 * pair]], genes[parents[2 * pair + 1]]
        blend(mother, father, children[2 * pair], children[2 * pair + 1], uniform(rng) * crossed)


@kernel
def simple(state: State) -> None:
    rng = local_generator(random_word(state.rng))
    genes, children, parents, rules = state.genes, state.children, state.parents, state.rules
    for pair in range(pair_count(state)):
        cut = draw_cut(rng, rules.length, rules.crossover_rate)
        state.cuts[pair, 0], state.cuts[pair, 1] = cut, rules.length
        mother, father = genes[parents[2 * pair]], genes[parents[2 * pair + 1]]
        swap_tails(mother, father, children[2 * pair], children[2 * pair + 1], cut)


@kernel
def heuristic(state: State) -> None:
    """The first child is extrapolated, and the second is the better parent."""
    rng = local_generator(random_word(state.rng))
    genes, children = state.genes, state.children
    for pair in range(pair_count(state)):
        crossed = uniform(rng) < state.rules.crossover_rate
        state.cuts[pair, 0] = state.cuts[pair, 1] = SCATTERED * crossed
        first, second = state.parents[2 * pair], state.parents[2 * pair + 1]
        if crossed:
            if state.fitness[first] > state.fitness[second]:
                first, second = second, first
            extrapolate(rng, genes[second], genes[first], children[2 * pair], state.bounds)
        else:
            copy_row(genes, first, children, 2 * pair)
        copy_row(genes, second, children, 2 * pair + 1)


_RATE = {"crossover_rate": 0.9}
ARITHMETIC = Operator("crossover", (arithmetic,), _RATE, ("reals",))
HEURISTIC = Operator("crossover", (heuristic,), _RATE, ("reals",))
SIMPLE = Operator("crossover", (simple,), _RATE, ("reals",))
