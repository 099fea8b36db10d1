"""What CAGA and MAGA share. Their individuals are agents, which stay in their places."""

from mazega.engine.jit import inline
from mazega.engine.random import Generator, random_word
from mazega.engine.sorting import fittest, least_fit
from mazega.engine.state import Array, State, any_genome, copy_row


@inline
def merge(rng: Generator, agent: Array, rival: Array, child: Array) -> None:
    """Keep the bits on which both agree, and draw the others afresh."""
    for word in range(len(child)):
        child[word] = agent[word] ^ ((agent[word] ^ rival[word]) & random_word(rng))


@any_genome
def restore_best(state: State) -> None:
    """Elitism: if the best ever found has been lost, it takes the place of the worst."""
    fitness, clock = state.fitness, state.clock
    if fitness[fittest(fitness)] < clock.best_fitness:
        worst = least_fit(fitness)
        copy_row(state.best, 0, state.genes, worst)
        state.scores[worst], fitness[worst] = clock.best_score, clock.best_fitness
        state.places[worst] = -1
