"""MAGA, the multi-agent GA (Zhong, Liu, Xue and Jiao, 2004), as we recall it.

Here are its rules for real genes, and our own for bit strings. `lattice` has the steps.
"""

from mazega.engine.algorithms.agents import merge, restore_best
from mazega.engine.algorithms.lattice import compete, cooperate, learn, mutate, take_places
from mazega.engine.bits import flip_bit
from mazega.engine.crossover import cross_uniformly
from mazega.engine.jit import inline, kernel
from mazega.engine.mutation import flip_bits, reverse_stretch
from mazega.engine.parts import Algorithm, Operator, Step
from mazega.engine.random import Generator, below, normal, uniform
from mazega.engine.reals import clip
from mazega.engine.state import Array, State

OCCUPYING = 0.2
"""The chance that a newcomer keeps something of the loser. Otherwise it is the winner, reversed."""

LEARNING_RADIUS = 0.2


@inline
def real_newcomer(state: State, rng: Generator, loser: Array, winner: Array, child: int) -> None:
    bounds, length = state.bounds, len(winner)
    occupying = uniform(rng) < OCCUPYING
    first, second = below(rng, length), below(rng, length)
    for gene in range(length):
        value = winner[gene]
        if occupying:
            value += (2.0 * uniform(rng) - 1.0) * (value - loser[gene])
        elif min(first, second) <= gene <= max(first, second):
            mirror = first + second - gene
            span = bounds[1, mirror] - bounds[0, mirror]
            share = (winner[mirror] - bounds[0, mirror]) / span if span else 0.5
            value = bounds[0, gene] + share * (bounds[1, gene] - bounds[0, gene])
        state.children[child, gene] = clip(value, bounds, gene)


@inline
def cross_orthogonally(state: State, rng: Generator, agent: int, mate: int) -> int:
    """Three levels from one parent to the other, in four groups of genes: the nine rows of L9."""
    length = state.rules.length
    for gene in range(length):
        x, y = state.genes[agent, gene], state.genes[mate, gene]
        group = gene * min(4, length) // length
        for row in range(9):
            level = row // 3 if group == 0 else (row + (group - 1) * (row // 3)) % 3
            value = min(x, y) + 0.5 * level * abs(x - y)
            state.children[row, gene] = clip(value, state.bounds, gene)
    return 9


@inline
def add_noise(state: State, rng: Generator, child: int) -> None:
    genes, deviation = state.children[child], 1.0 / (state.clock.generation + 1)
    for gene in range(len(genes)):
        if uniform(rng) * len(genes) < 1.0:
            genes[gene] = clip(genes[gene] + deviation * normal(rng), state.bounds, gene)


@inline
def scale_genes(state: State, rng: Generator, child: int) -> None:
    genes = state.children[child]
    for gene in range(len(genes)):
        factor = 1.0 + LEARNING_RADIUS * (2.0 * uniform(rng) - 1.0)
        genes[gene] = clip(genes[gene] * factor, state.bounds, gene)


@inline
def bit_newcomer(state: State, rng: Generator, loser: Array, winner: Array, child: int) -> None:
    occupying = uniform(rng) < OCCUPYING
    merge(rng, loser if occupying else winner, winner, state.children[child])
    if not occupying:
        reverse_stretch(state.children, rng, child, state.rules.length)


@inline
def cross_bits(state: State, rng: Generator, agent: int, mate: int) -> int:
    state.parents[0], state.parents[1] = agent, mate
    cross_uniformly(state, rng, 0, 1.0)
    return 2


@inline
def flip_a_few(state: State, rng: Generator, child: int) -> None:
    length = state.rules.length
    flip_bits(state.children[child : child + 1], rng, length, 1.0 / length)


@inline
def flip_one(state: State, rng: Generator, child: int) -> None:
    flip_bit(state.children, child, below(rng, state.rules.length))


@kernel
def reals_compete(state: State) -> None:
    compete(state, state.genes, state.fitness, real_newcomer)


@kernel
def reals_cooperate(state: State) -> None:
    cooperate(state, cross_orthogonally)


@kernel
def reals_mutate(state: State) -> None:
    mutate(state, state.genes, state.rules.individual_rate, add_noise)


@kernel
def reals_learn(state: State) -> None:
    learn(state, scale_genes, real_newcomer, add_noise)


@kernel
def bits_compete(state: State) -> None:
    compete(state, state.genes, state.fitness, bit_newcomer)


@kernel
def bits_cooperate(state: State) -> None:
    cooperate(state, cross_bits)


@kernel
def bits_mutate(state: State) -> None:
    mutate(state, state.genes, state.rules.individual_rate, flip_a_few)


@kernel
def bits_learn(state: State) -> None:
    learn(state, flip_one, bit_newcomer, flip_a_few)


def _form(
    genome: str, competition: Step, cooperation: Step, mutation: Step, learning: Step
) -> Algorithm:
    rates = {"crossover_rate": 0.1, "individual_rate": 0.1}
    steps = (
        Operator("competition", (competition, take_places)),
        Operator("cooperation", (cooperation,)),
        Operator("mutation", (mutation, take_places)),
        Operator("learning", (learning,)),
        restore_best,
    )
    settings = {"population": 64, **rates, "generations": 1000, "stall": 30}
    return Algorithm(genome, settings, steps)


MAGA = (
    _form("reals", reals_compete, reals_cooperate, reals_mutate, reals_learn),
    _form("bits", bits_compete, bits_cooperate, bits_mutate, bits_learn),
)
