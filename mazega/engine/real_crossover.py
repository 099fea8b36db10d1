"""Crossover of real genes, after GAOT (Houck, Joines and Kay, 1995)."""

from mazega.engine.crossover import SCATTERED, draw_cut, pair_count
from mazega.engine.jit import inline, kernel
from mazega.engine.lanes import LANES, Lanes, load, store
from mazega.engine.parts import Operator
from mazega.engine.random import Generator, local_generator, random_word, uniform
from mazega.engine.state import Array, State, copy_row

HEURISTIC_TRIES = 3


@inline
def _family(state: State, pair: int) -> tuple[Array, Array, Array, Array]:
    """Return the genes of two parents and their two children."""
    genes, parents, children = state.genes, state.parents, state.children
    first, second = 2 * pair, 2 * pair + 1
    return genes[parents[first]], genes[parents[second]], children[first], children[second]


@inline
def _blend(x: Lanes, y: Lanes, share: float) -> tuple[Lanes, Lanes]:
    shift = (y - x) * share
    return x + shift, y - shift


@inline
def cross_arithmetically(state: State, rng: Generator, pair: int, rate: float) -> None:
    """Move each parent the same random share of the way to the other."""
    crossed = uniform(rng) < rate
    state.cuts[pair, 0] = state.cuts[pair, 1] = SCATTERED * crossed
    share = uniform(rng) * crossed  # below 1, so that rounding cannot overshoot a bound
    mother, father, daughter, son = _family(state, pair)
    if len(mother) < LANES:
        for gene in range(len(mother)):
            daughter[gene], son[gene] = _blend(mother[gene], father[gene], share)
        return
    for start in range(0, len(mother), LANES):
        gene = min(start, len(mother) - LANES)  # the last four may overlap those before
        hers, his = _blend(load(mother, gene), load(father, gene), share)
        store(daughter, gene, hers)
        store(son, gene, his)


@inline
def cross_simply(state: State, rng: Generator, pair: int, rate: float) -> None:
    """Swap the tails after a random gene."""
    cut = draw_cut(rng, state.rules.length, rate)
    state.cuts[pair, 0], state.cuts[pair, 1] = cut, state.rules.length
    mother, father, daughter, son = _family(state, pair)
    for gene in range(len(mother)):
        x, y = mother[gene], father[gene]
        daughter[gene], son[gene] = (x, y) if gene < cut else (y, x)


@inline
def cross_heuristically(state: State, rng: Generator, pair: int, rate: float) -> None:
    """One child lies past the better parent, away from the worse. The other is the better."""
    crossed = uniform(rng) < rate
    state.cuts[pair, 0] = state.cuts[pair, 1] = SCATTERED * crossed
    worse, better = state.parents[2 * pair], state.parents[2 * pair + 1]
    if crossed and state.fitness[worse] > state.fitness[better]:
        worse, better = better, worse
    copy_row(state.genes, better, state.children, 2 * pair + 1)
    child, bounds = state.children[2 * pair], state.bounds
    for _ in range(HEURISTIC_TRIES * crossed):
        share, inside = uniform(rng), True
        for gene in range(len(child)):
            start = state.genes[better, gene]
            child[gene] = start + share * (start - state.genes[worse, gene])
            inside &= (bounds[0, gene] <= child[gene]) & (child[gene] <= bounds[1, gene])
        if inside:
            return
    copy_row(state.genes, worse, state.children, 2 * pair)


@kernel
def arithmetic(state: State) -> None:
    rng, rate = local_generator(random_word(state.rng)), state.rules.crossover_rate
    for pair in range(pair_count(state)):
        cross_arithmetically(state, rng, pair, rate)


@kernel
def simple(state: State) -> None:
    rng, rate = local_generator(random_word(state.rng)), state.rules.crossover_rate
    for pair in range(pair_count(state)):
        cross_simply(state, rng, pair, rate)


@kernel
def heuristic(state: State) -> None:
    rng, rate = local_generator(random_word(state.rng)), state.rules.crossover_rate
    for pair in range(pair_count(state)):
        cross_heuristically(state, rng, pair, rate)


_RATE = {"crossover_rate": 0.9}
ARITHMETIC = Operator("crossover", (arithmetic,), _RATE, ("reals",))
HEURISTIC = Operator("crossover", (heuristic,), _RATE, ("reals",))
SIMPLE = Operator("crossover", (simple,), _RATE, ("reals",))
