"""The MATLAB program fga.m: geometric ranks, two crossovers, rising mutation and inversion."""

import numpy as np

from mazega.engine.bits import flip_bit, get_bit, tail_mask
from mazega.engine.crossover import cross_many_points, cross_uniformly, pair_count
from mazega.engine.jit import inline, kernel
from mazega.engine.mutation import inversion
from mazega.engine.parts import Algorithm, Operator
from mazega.engine.random import Generator, below, local_generator, random_word, uniform
from mazega.engine.selection import spin_wheel, weigh_by_fitness, weigh_by_rank
from mazega.engine.sorting import sort_population
from mazega.engine.state import Array, State, progress


@kernel
def add_extremes(state: State) -> None:
    """After any given chromosomes come the string of zeros and the string of ones."""
    children, given = state.children, state.rules.given
    for row in range(given, min(given + 2, len(state.genes))):
        for word in range(children.shape[1]):
            children[row, word] = ~tail_mask(state.rules.length, word) * np.uint64(row - given)


@kernel
def rank_by_best_share(state: State) -> None:
    """Geometric ranking in which the best keeps about the share that roulette would give it."""
    total = 0.0
    for weight in state.weights:
        total += weight
    share = state.weights[state.order[0]] / total
    weigh_by_rank(state, share, 1.0 - share, 0.0)


@kernel
def cross_by_schedule(state: State) -> None:
    """A generation is multi-point if a draw from 1 to T - t is at least T/2, and else uniform."""
    rng, rules = local_generator(random_word(state.rng)), state.rules
    left = rules.horizon - state.clock.generation - 1
    many_points = left > 0 and 2 * (1 + below(rng, left)) >= rules.horizon
    for pair in range(pair_count(state)):
        if many_points:
            cross_many_points(state, rng, pair, 2 * rules.variables, rules.crossover_rate)
        else:
            cross_uniformly(state, rng, pair, rules.crossover_rate)


@inline
def _flip_some(children: Array, rng: Generator, row: int, count: int, length: int) -> None:
    """Flip `count` different bits, drawn by Floyd's method. The spare last row marks them."""
    marks = len(children) - 1
    for word in range(children.shape[1]):
        children[marks, word] = 0
    for last in range(length - count, length):
        drawn = below(rng, last + 1)
        bit = last if get_bit(children, marks, drawn) else drawn
        flip_bit(children, marks, bit)
        flip_bit(children, row, bit)


@kernel
def mutate_by_schedule(state: State) -> None:
    """Flip one bit for each variable. The chance moves to a third of crossover's."""
    rng, rules = local_generator(random_word(state.rng)), state.rules
    rise = (rules.crossover_rate / 3 - rules.individual_rate) * progress(state) ** 4.0
    for child in range(rules.brood):
        if uniform(rng) < rules.individual_rate + rise:
            _flip_some(state.children, rng, child, rules.variables, rules.length)


FGA = Algorithm(
    "bits",
    {
        "population": 100,
        "precision": 1e-4,
        "encoding": "gray",
        "crossover_rate": 0.8,
        "individual_rate": 0.1,
        "inversion_rate": 0.15,
        "reinsertion": "worst",
        "generations": 200,
    },
    (
        Operator("selection", (sort_population, weigh_by_fitness, rank_by_best_share, spin_wheel)),
        Operator("crossover", (cross_by_schedule,)),
        Operator("mutation", (mutate_by_schedule, inversion)),
        "reinsertion",
    ),
    opening=(add_extremes,),
)
