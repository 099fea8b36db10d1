"""Scoring the children, and deciding whose places they take."""

import math
from collections.abc import Sequence

import numpy as np

from mazega.engine.jit import inline
from mazega.engine.parts import Operator, Part
from mazega.engine.random import below, local_generator, random_word
from mazega.engine.sorting import find_best
from mazega.engine.state import AnyGenome, Settings, State, adopt, ask_scores, copy_row


def brood_sizes(settings: Settings) -> tuple[int, int]:
    """Return how many children a generation breeds, and how many of them enter the population."""
    size = settings["population"]
    by_gap = max(2, math.floor(size * settings.get("gap", 1.0) + 0.5))
    brood = max(1, min(size - settings.get("elite", 0), by_gap))
    return brood, max(1, math.floor(brood * settings.get("insertion_rate", 1.0) + 0.5))


@AnyGenome
def score_brood(state: State) -> None:
    ask_scores(state, state.rules.brood)


@AnyGenome
def score_population(state: State) -> None:
    """Score as many children as the population has rows."""
    ask_scores(state, len(state.genes))


@AnyGenome
def recall_population(state: State) -> None:
    """Forget all scores, and have the population and the best individual scored again."""
    size, clock = len(state.genes), state.clock
    for row in range(size):
        copy_row(state.genes, row, state.children, row)
    copy_row(state.best, 0, state.children, size)
    clock.best_fitness = clock.gain_fitness = -math.inf
    ask_scores(state, size + 1)


@AnyGenome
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


@inline
def _keep_best(state: State, count: int) -> None:
    """Mark the `count` fittest as survivors, in `state.counts`."""
    find_best(state.fitness, count, state.guide)
    for row in range(len(state.genes)):
        state.counts[row] = 0
    for slot in range(count):
        state.counts[state.guide[slot]] = 1


@inline
def _replace_unmarked(state: State) -> None:
    """The best `newcomers` children overwrite those who do not survive, better or not."""
    brood, newcomers, places = state.rules.brood, state.rules.newcomers, state.places
    for child in range(brood):
        places[child] = 0 if newcomers == brood else -1
    if newcomers < brood:
        find_best(state.child_fitness[:brood], newcomers, state.guide)
        for slot in range(newcomers):
            places[state.guide[slot]] = 0
    vacant, count = state.guide, np.uint64(0)
    for row in range(len(state.genes)):
        vacant[count] = row
        count += np.uint64(state.counts[row] == 0)
    count = np.uint64(0)
    for child in range(brood):
        if places[child] == 0:
            adopt(state, child, vacant[count])
            places[child] = vacant[count]
            count += np.uint64(1)


@AnyGenome
def replace_worst(state: State) -> None:
    _keep_best(state, len(state.genes) - state.rules.newcomers)
    _replace_unmarked(state)


@AnyGenome
def replace_at_random(state: State) -> None:
    """The elite survive, and as many others as there is room for, drawn evenly."""
    rng = local_generator(random_word(state.rng))
    _keep_best(state, state.rules.elite)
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
        whole = brood_sizes(settings)[1] == settings["population"]
        return score_brood, admit_all if whole else partial

    return Operator("reinsertion", (parts,), {"elite": 0, "gap": 1.0, "insertion_rate": 1.0})


WORST = _reinsertion(replace_worst)
RANDOM = _reinsertion(replace_at_random)
