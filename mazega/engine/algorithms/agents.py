"""What CAGA and MAGA share. Their individuals are agents, which stay in their places."""

import numpy as np

from mazega.engine.jit import inline, kernel
from mazega.engine.parts import Operator
from mazega.engine.random import Generator, random_word
from mazega.engine.state import Array, State, copy_row


@inline
def merge(rng: Generator, agent: Array, rival: Array, child: Array) -> None:
    """Keep the bits on which both agree, and draw the others afresh."""
    for word in range(len(child)):
        child[word] = agent[word] ^ ((agent[word] ^ rival[word]) & random_word(rng))


@kernel
def copy_agents(state: State) -> None:
    """Each agent is the only parent of one child."""
    size = len(state.genes)
    for row in range(size + size % 2):
        state.parents[row] = min(row, size - 1)
        copy_row(state.genes, state.parents[row], state.children, row)
        state.cuts[row >> 1, 0] = state.cuts[row >> 1, 1] = 0


@kernel
def restore_best(state: State) -> None:
    """Elitism: if the best ever found has been lost, it takes the place of the worst."""
    fitness, worst, lost = state.fitness, 0, True
    for row in range(len(fitness)):
        lost &= fitness[row] < state.clock.best_fitness
        if fitness[row] < fitness[worst]:
            worst = row
    if lost:
        copy_row(state.best, 0, state.genes, worst)
        state.scores[worst], fitness[worst] = state.clock.best_score, state.clock.best_fitness
        state.places[worst] = np.int32(-1)


COPYING = Operator("copying", (copy_agents,))
