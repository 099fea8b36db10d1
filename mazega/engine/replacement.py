"""Scoring the children, and deciding whose places they take."""

import math
from collections.abc import Sequence

import numpy as np

from mazega.engine.jit import inline
from mazega.engine.parts import Operator, Part
from mazega.engine.random import below, local_generator, random_word
from mazega.engine.sorting import mark_best, mark_fittest
from mazega.engine.state import Settings, State, adopt, any_genome, ask_scores, copy_row


def brood_sizes(settings: Settings) -> tuple[int, int]:
    """Return how many children a generation breeds, and how many of them enter the population."""
    size = settings["population"]
    by_gap = max(2, math.floor(size * settings.get("gap", 1.0) + 0.5))
    brood = max(1, min(size - settings.get("elite", 0), by_gap))
    return brood, max(1, math.floor(brood * settings.get("insertion_rate", 1.0) + 0.5))


@any_genome
def score_brood(state: State) -> None:
    ask_scores(state, state.rules.brood)


@any_genome
def score_population(state: State) -> None:
    """Score as many children as the population has rows."""
    ask_scores(state, len(state.genes))


@any_genome
def recall_population(state: State) -> None:
    """Forget all scores, and have the population and the best individual scored again."""
    size, clock = len(state.genes), state.clock
    for row in range(size):
        copy_row(state.genes, row, state.children, row)
    copy_row(state.best, 0, state.children, size)
    clock.best_fitness = clock.gain_fitness = -math.inf
    ask_scores(state, size + 1)


@any_genome
def admit_all(state: State) -> None:
    """The children become the whole population."""
    genes, children = state.genes.flat, state.children.flat
    for index in range(state.genes.size):
        genes[index] = children[index]
    for row in range(len(state.genes)):
        state.scores[row] = state.child_scores[row]
    for row in range(len(state.genes)):
        state.fitness[row] = state.child_fitness[row]
    for row in range(len(state.genes)):
        state.places[row] = row


@any_genome
def pick_newcomers(state: State) -> None:
    """Where there are more children than places, all but the best get the place -1."""
    mark_best(state.child_fitness[: state.rules.brood], state.rules.newcomers, state.counts)
    for child in range(state.rules.brood):
        state.places[child] = state.counts[child] - 1


@inline
def _replace_unmarked(state: State) -> None:
    """The newcomers overwrite those whom `state.counts` does not mark, better or not."""
    vacant, count = state.guide, np.uint64(0)
    for row in range(len(state.genes)):
        vacant[count] = row
        count += np.uint64(state.counts[row] == 0)
    count, all_enter = np.uint64(0), state.rules.newcomers == state.rules.brood
    for child in range(state.rules.brood):
        if all_enter or state.places[child] == 0:
            row = vacant[count]
            adopt(state, child, row)
            state.places[child] = row
            count += np.uint64(1)


@any_genome
def replace_worst(state: State) -> None:
    mark_fittest(state, len(state.genes) - state.rules.newcomers)
    _replace_unmarked(state)


@any_genome
def replace_at_random(state: State) -> None:
    """The elite survive, and as many others as there is room for, drawn evenly."""
    rng = local_generator(random_word(state.rng))
    mark_fittest(state, state.rules.elite)
    others = len(state.genes) - state.rules.elite
    room = others - state.rules.newcomers
    for row in range(len(state.genes)):
        if not state.counts[row]:
            state.counts[row] = below(rng, others) < room
            room -= state.counts[row]
            others -= 1
    _replace_unmarked(state)


def _reinsertion(partial: Part) -> Operator:
    def parts(settings: Settings) -> Sequence[Part]:
        brood, newcomers = brood_sizes(settings)
        if newcomers < brood:
            return score_brood, pick_newcomers, partial
        return score_brood, admit_all if newcomers == settings["population"] else partial

    return Operator("reinsertion", (parts,), {"elite": 0, "gap": 1.0, "insertion_rate": 1.0})


WORST = _reinsertion(replace_worst)
RANDOM = _reinsertion(replace_at_random)
