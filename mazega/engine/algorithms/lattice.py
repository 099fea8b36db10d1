"""MAGA's steps on a wrap-around lattice, for any genome. Each takes the genome's rules."""

import math
from collections.abc import Callable

from mazega.engine.jit import inline, kernel
from mazega.engine.random import Generator, local_generator, random_word, uniform
from mazega.engine.sorting import fittest
from mazega.engine.state import Array, State, adopt, ask_scores, copy_row

Newcomer = Callable[[State, Generator, Array, Array, int], None]
"""Takes the chromosomes of a loser and its best neighbour, and fills a row of the children."""
Change = Callable[[State, Generator, int], None]
"""Changes a row of the children."""
Cross = Callable[[State, Generator, int, int], int]
"""Takes the rows of an agent and its best neighbour, makes children and returns how many."""

LEARNERS = 9
LESSONS = 10
LEARNING_MUTATION = 0.05


@inline
def lattice_columns(size: int) -> int:
    """The lattice is as nearly square as its size allows. A prime number of agents make a ring."""
    columns = int(math.sqrt(size))
    while size % columns:
        columns -= 1
    return columns


@inline
def best_neighbour(fitness: Array, agent: int, columns: int) -> int:
    size, column = len(fitness), agent % columns
    best = agent - 1 if column else agent + columns - 1
    right = agent + 1 if column + 1 < columns else agent - column
    up = agent - columns if agent >= columns else agent - columns + size
    down = agent + columns if agent + columns < size else column
    for neighbour in (right, up, down):
        if best == agent or (fitness[neighbour] > fitness[best] and neighbour != agent):
            best = neighbour
    return best


@inline
def compete(state: State, genes: Array, fitness: Array, newcomer: Newcomer) -> None:
    """Make a newcomer for each agent that is no fitter than its best neighbour."""
    rng = local_generator(random_word(state.rng))
    columns, count = lattice_columns(len(genes)), 0
    for agent in range(len(genes)):
        rival = best_neighbour(fitness, agent, columns)
        if fitness[agent] <= fitness[rival]:
            newcomer(state, rng, genes[agent], genes[rival], count)
            state.places[count] = agent
            count += 1
    ask_scores(state, count)


@inline
def mutate(state: State, genes: Array, rate: float, change: Change) -> None:
    """Make a changed copy of each agent, with chance `rate`."""
    rng, count = local_generator(random_word(state.rng)), 0
    for agent in range(len(genes)):
        if uniform(rng) < rate:
            copy_row(genes, agent, state.children, count)
            change(state, rng, count)
            state.places[count] = agent
            count += 1
    ask_scores(state, count)


@kernel
def take_places(state: State) -> None:
    """The children of `compete` or `mutate` replace their agents."""
    for child in range(state.clock.wanted):
        adopt(state, child, state.places[child])


@inline
def cooperate(state: State, cross: Cross) -> None:
    """By chance an agent crosses with its best neighbour, and gives way to their fittest child.

    The cursor is the next agent.
    """
    rng, clock = local_generator(random_word(state.rng)), state.clock
    if clock.cursor:
        adopt(state, fittest(state.child_fitness[: clock.wanted]), clock.cursor - 1)
    for agent in range(clock.cursor, len(state.genes)):
        if uniform(rng) < state.rules.crossover_rate:
            mate = best_neighbour(state.fitness, agent, lattice_columns(len(state.genes)))
            ask_scores(state, cross(state, rng, agent, mate))
            clock.cursor = agent + 1
            return
    clock.cursor = 0


@inline
def learn(state: State, seed: Change, newcomer: Newcomer, change: Change) -> None:
    """Evolve a 3 × 3 lattice around the best agent, which takes on anything better that turns up.

    The small lattice lives in the children's rows, after the nine that it breeds into. The cursor
    counts the rounds: seeding, then competition and mutation by turns.
    """
    clock = state.clock
    genes = state.children[LEARNERS : 2 * LEARNERS]
    fitness = state.child_fitness[LEARNERS : 2 * LEARNERS]
    if clock.cursor == 0:
        _seed_lattice(state, genes, fitness, seed)
    elif clock.wanted:
        _take_lesson(state, genes, fitness)
    if clock.cursor > 2 * LESSONS:
        clock.cursor = 0
        return
    if clock.cursor % 2:
        compete(state, genes, fitness, newcomer)
    elif clock.cursor:
        mutate(state, genes, LEARNING_MUTATION, change)
    clock.cursor += 1


@inline
def _seed_lattice(state: State, genes: Array, fitness: Array, seed: Change) -> None:
    rng, learner = local_generator(random_word(state.rng)), fittest(state.fitness)
    copy_row(state.genes, learner, genes, 0)
    fitness[0] = state.fitness[learner]
    for child in range(LEARNERS - 1):
        copy_row(state.genes, learner, state.children, child)
        seed(state, rng, child)
        state.places[child] = child + 1
    ask_scores(state, LEARNERS - 1)


@inline
def _take_lesson(state: State, genes: Array, fitness: Array) -> None:
    scored = state.child_fitness[: state.clock.wanted]
    for child in range(len(scored)):
        copy_row(state.children, child, genes, state.places[child])
        fitness[state.places[child]] = scored[child]
    best, learner = fittest(scored), fittest(state.fitness)
    if scored[best] > state.fitness[learner]:
        adopt(state, best, learner)
