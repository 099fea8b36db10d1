"""AGA: rates that fall as fitness nears the best (Srinivas and Patnaik, 1994).

The settings `crossover_rate` and `mutation_rate` are the paper's k1 = k3 and k2 = k4.
"""

from mazega.engine.crossover import cross_one_point, pair_count
from mazega.engine.jit import inline, kernel
from mazega.engine.mutation import flip_bits
from mazega.engine.parts import Algorithm, Operator
from mazega.engine.random import local_generator, random_word
from mazega.engine.sorting import fittest
from mazega.engine.state import LOWEST, Array, State

LEAST_MUTATION = 0.005


@inline
def best_and_mean(fitness: Array) -> tuple[float, float]:
    """The mean leaves out NaN and infinitely bad scores. If all are alike, it is the best."""
    best, shortfall, count = fitness[fittest(fitness)], 0.0, 0
    for value in fitness:
        if value > LOWEST:
            shortfall += best - value if value < best else 0.0
            count += 1
    return best, best - shortfall / max(count, 1)


@inline
def adaptation(fitness: float, best: float, mean: float) -> float:
    """Return the share of a full rate that applies: 0 at the best, 1 at the mean and below."""
    if fitness == best:
        return 0.0
    return (best - fitness) / (best - mean) if fitness > mean else 1.0


@kernel
def cross_adaptively(state: State) -> None:
    """One-point crossover, at a rate that follows the fitter parent."""
    rng = local_generator(random_word(state.rng))
    fitness, parents, rules = state.fitness, state.parents, state.rules
    best, mean = best_and_mean(fitness)
    for pair in range(pair_count(state)):
        fitter = max(fitness[parents[2 * pair]], fitness[parents[2 * pair + 1]])
        rate = rules.crossover_rate * adaptation(fitter, best, mean)
        cross_one_point(state, rng, pair, rules.length, rate)


@kernel
def mutate_adaptively(state: State) -> None:
    """Bit flips. A child has no score yet, so its rate follows the parent whose head it has."""
    rng = local_generator(random_word(state.rng))
    fitness, rules = state.fitness, state.rules
    best, mean = best_and_mean(fitness)
    least = min(LEAST_MUTATION, rules.mutation_rate)
    for child in range(rules.brood):
        rate = rules.mutation_rate * adaptation(fitness[state.parents[child]], best, mean)
        flip_bits(state.children[child : child + 1], rng, rules.length, max(rate, least))


AGA = Algorithm(
    "bits",
    {
        "population": 64,
        "selection": "roulette",
        "crossover_rate": 1.0,
        "mutation_rate": 0.5,
        "reinsertion": "worst",
        "elite": 1,
        "generations": 1000,
        "stall": 30,
    },
    (
        "selection",
        Operator("crossover", (cross_adaptively,)),
        Operator("mutation", (mutate_adaptively,)),
        "reinsertion",
    ),
)
