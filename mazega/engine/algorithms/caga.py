"""CAGA, the chain-like agent GA: agents on a ring compete and cross with their two neighbours."""

from mazega.engine.algorithms.aga import best_and_mean
from mazega.engine.algorithms.agents import merge, restore_best
from mazega.engine.bits import hamming
from mazega.engine.crossover import cross_uniformly
from mazega.engine.jit import inline, kernel
from mazega.engine.parts import Algorithm, Operator
from mazega.engine.random import local_generator, random_word, uniform
from mazega.engine.replacement import admit_all, score_population
from mazega.engine.state import Array, State, adopt, ask_scores, copy_row


@inline
def fitter_neighbour(fitness: Array, agent: int) -> int:
    left = agent - 1 if agent else len(fitness) - 1
    right = agent + 1 if agent + 1 < len(fitness) else 0
    return right if fitness[right] > fitness[left] else left


@kernel
def compete_on_ring(state: State) -> None:
    """In turn, each agent that is no fitter than its fitter neighbour is merged with it.

    The next agent sees the result, so each is scored at once. The cursor is the next agent.
    """
    clock, genes, fitness = state.clock, state.genes, state.fitness
    if clock.cursor:
        adopt(state, 0, clock.cursor - 1)
    for agent in range(clock.cursor, len(genes)):
        rival = fitter_neighbour(fitness, agent)
        if fitness[agent] <= fitness[rival] and hamming(genes, agent, rival):
            merge(state.rng, genes[agent], genes[rival], state.children[0])
            ask_scores(state, 1)
            clock.cursor = agent + 1
            return
    clock.cursor = 0


@inline
def crossing_chance(own: float, best: float, mean: float, distance: int) -> float:
    """The paper's equation 4: fit agents cross less often, unless their mate is very different."""
    if distance == 0:
        return 0.0
    if own <= mean:  # then the formula gives 1 or more, whatever the mate's fitness
        return 1.0
    return float(((best - own) / (best - mean)) ** (1.0 / distance))


@kernel
def cross_on_ring(state: State) -> None:
    """Agents cross with their fitter neighbours, and each gives way to the fitter of its children.

    Every other agent goes at once, so the cursor counts two halves.
    """
    rng = local_generator(random_word(state.rng))
    clock, fitness, parents = state.clock, state.fitness, state.parents
    for first in range(0, clock.wanted if clock.cursor else 0, 2):
        fitter = first + (state.child_fitness[first + 1] > state.child_fitness[first])
        adopt(state, fitter, parents[first])
    if clock.cursor == 2:
        clock.cursor = 0
        return
    best, mean = best_and_mean(fitness)
    pairs = 0
    for agent in range(clock.cursor, len(fitness), 2):
        mate = fitter_neighbour(fitness, agent)
        distance = hamming(state.genes, agent, mate)
        if uniform(rng) < crossing_chance(fitness[agent], best, mean, distance):
            parents[2 * pairs], parents[2 * pairs + 1] = agent, mate
            cross_uniformly(state, rng, pairs, 1.0)
            pairs += 1
    ask_scores(state, 2 * pairs)
    clock.cursor += 1


@kernel
def copy_agents(state: State) -> None:
    for row in range(len(state.genes)):
        copy_row(state.genes, row, state.children, row)


CAGA = Algorithm(
    "bits",
    {"population": 64, "mutation": "bit-flip", "generations": 1000, "stall": 30},
    (
        Operator("competition", (compete_on_ring,)),
        Operator("cooperation", (cross_on_ring,)),
        copy_agents,
        "mutation",
        Operator("reinsertion", (score_population, admit_all, restore_best)),
    ),
)
