"""Selection: steps that fill `state.parents`.

All but the tournament have two halves. One gives each individual a weight, from its fitness or its
rank; the other draws parents in proportion to the weights.
"""

import math
from typing import Any

import numba
import numpy as np
from llvmlite import ir

from mazega.engine.bits import count_ones
from mazega.engine.jit import inline, primitive
from mazega.engine.parts import Operator
from mazega.engine.random import below, local_generator, random_word, scale_word, uniform
from mazega.engine.sorting import sort_population
from mazega.engine.state import LOWEST, Array, State, any_genome

WHEEL_BITS = 62
"""The wheel is the whole numbers below 2**62, so that its edges compare exactly."""


@inline
def parent_count(state: State) -> int:
    """Children come in pairs, so an odd brood takes one parent more."""
    return int(state.rules.brood + state.rules.brood % 2)


@any_genome
def weigh_by_fitness(state: State) -> None:
    """Weights in true proportion to fitness, shifted only if that is negative or minimised."""
    fitness, weights, offset = state.fitness, state.weights, state.rules.fitness_offset
    ordinary = sizeable = 0
    for row in range(len(fitness)):
        weight = fitness[row] + offset
        weights[row] = weight
        ordinary += (weight >= 0.0) & (weight < 1e150)
        sizeable += weight > 1e-150
    shifted = state.rules.sign < 0 and offset == 0
    if shifted or ordinary < len(fitness) or not sizeable:
        _mend_weights(weights, shifted)


@inline
def _mend_weights(weights: Array, shifted: bool) -> None:
    """Bring any weights into [0, 1], with a positive total."""
    lowest, highest = math.inf, -math.inf
    for weight in weights:
        highest = max(highest, weight)
        if weight > LOWEST:
            lowest = min(lowest, weight)
    floor = lowest if shifted or lowest < 0 else 0.0
    span = 0.5 * highest - 0.5 * floor  # in halves, which cannot overflow
    for row in range(len(weights)):
        if 0 < span < math.inf:
            weights[row] = max(0.5 * weights[row] - 0.5 * floor, 0.0) / span
        else:  # the best are infinitely good, or all are alike: they share the wheel
            weights[row] = weights[row] == highest


@inline
def weigh_by_rank(state: State, weight: float, ratio: float, drop: float) -> None:
    """Give the best `weight`, and each next one that times `ratio`, less `drop`. Ties share."""
    order, fitness, means = state.order, state.fitness, state.counts.view(np.float64)
    total, tied, previous = 0.0, 0.0, math.nan
    for rank in range(len(order)):  # the mean of this rank and the tied ones before it
        own = fitness[order[rank]]
        total = total * (own == previous) + max(weight - rank * drop, 0.0)
        tied = tied * (own == previous) + 1.0
        means[rank], weight, previous = total / tied, max(weight * ratio, 1e-300), own
    last, previous = np.uint64(0), math.nan
    for back in range(len(order)):  # all take the mean at the last of their ties
        place = np.uint64(len(order) - 1 - back)
        own = fitness[order[place]]
        last = last if own == previous else place
        state.weights[order[place]], previous = means[last], own


@any_genome
def linear_rank(state: State) -> None:
    """From `pressure` for the best down to 2 - `pressure` for the worst (Baker's ranking)."""
    pressure = state.rules.pressure
    weigh_by_rank(state, pressure, 1.0, 2.0 * (pressure - 1.0) / max(len(state.genes) - 1, 1))


@any_genome
def nonlinear_rank(state: State) -> None:
    """A geometric series that starts at `pressure` and averages 1, as in the Sheffield toolbox."""
    size, pressure = len(state.genes), state.rules.pressure
    low, high = 0.0, 1.0
    for _ in range(50):  # the series' sum rises with its ratio, so bisection finds the ratio
        ratio = 0.5 * (low + high)
        if pressure * (1.0 - ratio**size) < size * (1.0 - ratio):
            low = ratio
        else:
            high = ratio
    weigh_by_rank(state, pressure, low, 0.0)


@any_genome
def geometric_rank(state: State) -> None:
    """Rank r weighs q(1 - q)^(r - 1): GAOT's normalised geometric selection."""
    weigh_by_rank(state, state.rules.best_share, 1.0 - state.rules.best_share, 0.0)


@inline
def lay_out_wheel(state: State) -> None:
    """Set counts[i] to where individual i's slice of the wheel ends."""
    weights, edges = state.weights, state.counts
    a = b = c = d = 0.0  # four sums in turn, so that no addition waits for the one before
    for row in range(len(weights)):
        a, b, c, d = b, c, d, a + weights[row]
    # A hair over, so that rounding cannot leave the end of the wheel to nobody.
    scale = 2.0**WHEEL_BITS * (1.0 + (len(weights) + 8) * 2.0**-52) / (a + b + c + d)
    edge = np.int64(0)
    for row in range(len(weights)):
        edge += np.int64(weights[row] * scale)
        edges[row] = edge


@primitive
def _fill_sixteen(typing: Any, array: Any, start: Any, value: Any) -> Any:
    """Set array[start : start + 16] = value, with vector stores."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        sixteen = ir.VectorType(values[2].type, 16)
        one = builder.insert_element(sixteen(None), values[2], values[2].type(0))
        first = builder.gep(
            context.make_array(array)(context, builder, values[0]).data, values[1:2]
        )
        copies = builder.shuffle_vector(one, one, sixteen(None))
        builder.store(copies, builder.bitcast(first, sixteen.as_pointer()), align=4)
        return context.get_dummy_value()

    return numba.none(array, numba.int64, numba.uint32), emit


@any_genome
def spin_wheel(state: State) -> None:
    """Roulette: one spin for each parent.

    A guide table (Chen and Asau, 1974) names the first slice in each equal sector of the wheel,
    so a spin looks at one or two slices, whatever the population's size.
    """
    rng = local_generator(random_word(state.rng))
    edges, guide, parents = state.counts, state.guide, state.parents
    lay_out_wheel(state)
    sectors, sector = len(guide) - 17, 0
    shift = WHEEL_BITS - count_ones(np.uint64(sectors - 1))
    for row in range(len(state.genes)):
        # Writing too far costs less than a loop of unknown length. Later slices overwrite it.
        _fill_sixteen(guide, sector, row)
        end = (edges[row] >> shift) + 1
        while sector + 16 < end:
            sector += 16
            _fill_sixteen(guide, sector, row)
        sector = end
    for pick in range(parent_count(state)):
        ball = np.int64(random_word(rng) >> np.uint64(64 - WHEEL_BITS))
        owner = np.uint64(guide[np.uint64(ball >> shift)])
        owner += np.uint64(edges[owner] <= ball)
        while edges[owner] <= ball:
            owner += np.uint64(1)
        parents[pick] = owner


@any_genome
def sample_universally(state: State) -> None:
    """Stochastic universal sampling: one spin with evenly spaced pointers, then a shuffle."""
    rng = local_generator(random_word(state.rng))
    edges, parents, count = state.counts, state.parents, parent_count(state)
    lay_out_wheel(state)
    spacing = (1 << WHEEL_BITS) // count
    offset, owners = int(uniform(rng) * spacing), state.guide[: count + 1]
    for pick in range(len(owners)):
        owners[pick] = 0
    for row in range(len(state.genes)):  # the first pointer past a slice belongs to the next
        passed = scale_word(np.uint64(edges[row] + spacing - 1 - offset), 4 * count)
        owners[np.uint64(min(passed, count))] = row + 1
    owner = np.uint32(0)
    for pick in range(count):
        owner = max(owner, owners[pick])
        other = np.uint64(below(rng, pick + 1))
        parents[pick] = parents[other]
        parents[other] = owner


@primitive
def _either(typing: Any, condition: Any, then: Any, otherwise: Any) -> Any:
    """Choose with no branch. For Intel processors LLVM would make one, which a coin toss foils."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        chosen = builder.select(*values)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return then(numba.boolean, then, then), emit


@any_genome
def hold_tournaments(state: State) -> None:
    """Each parent is the fittest of `tournament_size` individuals, drawn with replacement."""
    rng = local_generator(random_word(state.rng))
    fitness, winners = state.fitness, state.parents[: parent_count(state)]
    for pick in range(len(winners)):
        winners[pick] = below(rng, len(fitness))
    for _ in range(state.rules.tournament_size - 1):
        for pick in range(len(winners)):
            winner, rival = np.uint64(winners[pick]), np.uint64(below(rng, len(fitness)))
            winners[pick] = _either(fitness[rival] > fitness[winner], rival, winner)


ROULETTE = Operator("selection", (weigh_by_fitness, spin_wheel), {"fitness_offset": 0.0})
SUS = Operator("selection", (weigh_by_fitness, sample_universally), {"fitness_offset": 0.0})
TOURNAMENT = Operator("selection", (hold_tournaments,), {"tournament_size": 2})
RANK = Operator("selection", (sort_population, linear_rank, spin_wheel), {"pressure": 2.0})
RANK_SUS = Operator(
    "selection", (sort_population, linear_rank, sample_universally), {"pressure": 2.0}
)
NONLINEAR_RANK = Operator(
    "selection", (sort_population, nonlinear_rank, spin_wheel), {"pressure": 2.0}
)
GEOMETRIC = Operator(
    "selection", (sort_population, geometric_rank, spin_wheel), {"best_share": 0.08}
)
