"""The GAOT toolbox (Houck, Joines and Kay, 1995): each operator acts a few times a generation.

The toolbox picks members at random. Selected parents are in random order already, so here the
operators take the next ones that are still untouched, and only those need scores.
"""

from mazega.engine.algorithms.generational import generational
from mazega.engine.crossover import pair_count
from mazega.engine.jit import inline, kernel
from mazega.engine.parts import Algorithm, Operator
from mazega.engine.random import below, local_generator, random_word
from mazega.engine.real_crossover import cross_arithmetically, cross_heuristically, cross_simply
from mazega.engine.real_mutation import redraw, shrink_all, shrinking_step, to_boundary
from mazega.engine.sorting import fittest, least_fit
from mazega.engine.state import State, adopt, ask_scores

CROSSINGS = 6
"""Two each of arithmetic, heuristic and simple crossover."""

BOUNDARY, MULTI_NON_UNIFORM, NON_UNIFORM, UNIFORM = range(4)
MUTATIONS = (BOUNDARY,) * 4 + (MULTI_NON_UNIFORM,) * 6 + (NON_UNIFORM,) * 4 + (UNIFORM,) * 4


@kernel
def cross_a_few(state: State) -> None:
    rng = local_generator(random_word(state.rng))
    for pair in range(pair_count(state)):
        if pair >= CROSSINGS or pair % 3 == 0:
            cross_arithmetically(state, rng, pair, 1.0 * (pair < CROSSINGS))
        elif pair % 3 == 1:
            cross_heuristically(state, rng, pair, 1.0)
        else:
            cross_simply(state, rng, pair, 1.0)


@kernel
def mutate_a_few(state: State) -> None:
    rng = local_generator(random_word(state.rng))
    children, size = state.children, len(state.genes)
    touched = min(2 * CROSSINGS, size)
    for kind in MUTATIONS:
        child, gene = min(below(rng, size), touched), below(rng, state.rules.length)
        touched += child == touched
        if kind == BOUNDARY:
            children[child, gene] = to_boundary(state, rng, children[child, gene], gene)
        elif kind == MULTI_NON_UNIFORM:
            shrink_all(state, rng, child)
        elif kind == NON_UNIFORM:
            children[child, gene] = shrinking_step(state, rng, children[child, gene], gene)
        else:
            children[child, gene] = redraw(state, rng, children[child, gene], gene)
    ask_scores(state, touched)


@inline
def _inherit_scores(state: State) -> None:
    for child in range(state.clock.wanted, len(state.genes)):
        state.child_scores[child] = state.scores[state.parents[child]]
        state.child_fitness[child] = state.fitness[state.parents[child]]


@kernel
def keep_previous_best(state: State) -> None:
    """The previous best stays, in place of the worst child."""
    size = len(state.genes)
    _inherit_scores(state)
    best, worst = fittest(state.fitness), least_fit(state.child_fitness[:size])
    for child in range(size):
        row = -1 if child == worst else worst if child == best else child
        state.places[child] = row
        if row >= 0:
            adopt(state, child, row)


_SHARED = {"population": 80, "selection": "geometric", "generations": 100}

GAOT = (
    Algorithm(
        "reals",
        _SHARED | {"shape": 3.0},
        (
            "selection",
            Operator("crossover", (cross_a_few,)),
            Operator("mutation", (mutate_a_few,)),
            Operator("reinsertion", (keep_previous_best,)),
        ),
    ),
    generational(
        "bits",
        **_SHARED,
        crossover="one-point",
        crossover_rate=0.6,
        mutation="bit-flip",
        mutation_rate=0.05,
        elite=1,
    ),
)
