"""The interactive GA. Its population is the screen of garments, and their ratings its fitness.

Ratings below 2 drop out, those above 4 pass on unchanged, and the engine's operators breed.
Each child becomes the nearest garment not yet shown. A rating costs far more than a child, so
several litters are bred, and a fit to the ratings so far picks the children worth showing.
"""

import math
from collections.abc import Sequence

import numpy as np

from mazega.engine.jit import inline, kernel
from mazega.engine.parts import Algorithm, Context, Part
from mazega.engine.random import below, uniform
from mazega.engine.state import NO_LIMIT, Settings, State, adopt, ask_scores, copy_row
from mazega.problems.clothing.catalogue import SCREEN
from mazega.problems.clothing.coding import unequal_bits
from mazega.problems.clothing.taste import (
    CANDIDATES,
    EMPTY,
    KEPT,
    NEW,
    SHOWN,
    doubt,
    forget,
    make_memory,
    refit,
    show,
    total,
)

DROPPED_BELOW, KEPT_ABOVE = 2, 4
CURIOSITY = 1.5
"""A child's promise is its predicted rating plus this many standard deviations."""

TICKETS = 1_000_000


@inline
def _predict(state: State, context: Context, weight: float) -> None:
    """Fit the ratings so far, and empty the list of candidates. The fit counts by `weight`."""
    refit(context)
    categories, memory = context.data.categories, context.memory
    for garment in range(len(categories)):
        predicted = weight * total(memory.worths, categories[garment])
        memory.expected[garment] = predicted + 1e-6 * uniform(state.rng)
        memory.taken[garment] = memory.turns[garment] > 0
    memory.counts[CANDIDATES] = 0


@inline
def _add_nearest(state: State, context: Context, child: int) -> None:
    """Make a candidate of the free garment with most bits equal to a child's, if any is left.

    Ties go to the better prediction. For child -1, all garments tie.
    """
    codes, memory = context.data.codes, context.memory
    nearest, least, best = -1, state.rules.length + 1, -math.inf
    for garment in range(len(codes)):
        distance = unequal_bits(state.children, child, codes, garment) if child >= 0 else 0
        better = distance < least or (distance == least and memory.expected[garment] > best)
        if better and not memory.taken[garment]:
            nearest, least, best = garment, distance, memory.expected[garment]
    if nearest >= 0:
        memory.taken[nearest] = True
        memory.candidates[memory.counts[CANDIDATES]] = nearest
        memory.counts[CANDIDATES] += 1


@inline
def _most_promising(context: Context) -> int:
    """Return the best of the candidates that have not been shown."""
    categories, memory = context.data.categories, context.memory
    chosen, best = memory.candidates[0], -math.inf
    for place in range(memory.counts[CANDIDATES]):
        garment = memory.candidates[place]
        bonus = CURIOSITY * doubt(memory.covariance, categories[garment])
        if memory.expected[garment] + bonus > best and not memory.turns[garment]:
            chosen, best = garment, memory.expected[garment] + bonus
    return int(chosen)


@inline
def _fill_screen(state: State, context: Context, in_order: int) -> int:
    """Give the empty rows to the first `in_order` candidates, then to the most promising."""
    memory, count = context.memory, 0
    for row in range(len(memory.screen)):
        if memory.roles[row] == KEPT or count == memory.counts[CANDIDATES]:
            continue
        chosen = memory.candidates[count] if count < in_order else _most_promising(context)
        show(context, chosen)
        memory.screen[row], memory.roles[row], state.places[count] = chosen, NEW, row
        copy_row(context.data.codes, chosen, state.children, count)
        count += 1
    return count


@kernel
def first_screen(state: State, context: Context) -> None:
    """Take the garments that the user gave, then those that suit the wish, or a random few."""
    forget(context)
    memory, ticket = context.memory, below(state.rng, TICKETS)
    for row in range(len(state.children)):
        state.children[row, -1] = ticket
    for row in range(len(memory.roles)):
        memory.roles[row] = EMPTY
    _predict(state, context, 1.0)
    for place in range(len(memory.candidates)):
        _add_nearest(state, context, place if place < state.rules.given else -1)
    _fill_screen(state, context, state.rules.given)


@kernel
def pass_on_favourites(state: State, context: Context) -> None:
    """Keep the newest 5s in their rows. Half the screen stays free, so that it always moves on."""
    memory = context.memory
    for row in range(len(memory.roles)):
        memory.roles[row] = EMPTY
    for _ in range(len(memory.roles) // 2):
        newest, turn = -1, 0
        for row in range(len(memory.roles)):
            garment = memory.screen[row]
            loved = memory.ratings[garment] > KEPT_ABOVE
            if loved and memory.roles[row] == EMPTY and memory.turns[garment] > turn:
                newest, turn = row, memory.turns[garment]
        if newest >= 0:
            memory.roles[newest] = KEPT


@inline
def _best_absent(context: Context) -> int:
    """Return the best-rated garment that is not in the population and has not dropped out."""
    memory, best, highest = context.memory, -1, -math.inf
    for garment in range(len(memory.ratings)):
        merit = memory.ratings[garment] + 1e-3 * memory.expected[garment]
        if memory.ratings[garment] >= DROPPED_BELOW and merit > highest:
            absent = True
            for present in memory.screen:
                absent &= present != garment
            if absent:
                best, highest = garment, merit
    return best


@kernel
def drop_disliked(state: State, context: Context) -> None:
    """Before breeding, the best of earlier screens replace the 1s, and the worst if better.

    Where nothing was liked, random garments stand in as parents.
    """
    stock, memory = context.data, context.memory
    _predict(state, context, 1.0 * memory.guided)
    worst = 0
    for row in range(len(state.genes)):
        if state.scores[row] < state.scores[worst]:
            worst = row
    for row in range(len(state.genes)):
        dropped = state.scores[row] < DROPPED_BELOW
        if memory.roles[row] == KEPT or not (dropped or row == worst):
            continue
        garment = _best_absent(context)
        rating = memory.ratings[garment] if garment >= 0 else 0.0
        if dropped and garment < 0:
            garment, rating = below(state.rng, len(stock.codes)), DROPPED_BELOW
        if rating > state.scores[row]:
            copy_row(stock.codes, garment, state.genes, row)
            memory.screen[row] = garment
            state.scores[row] = state.fitness[row] = rating


@kernel
def match_litter(state: State, context: Context) -> None:
    """Turn each child into the nearest garment that is still free."""
    for child in range(state.rules.brood):
        _add_nearest(state, context, child)


@kernel
def ask_ratings(state: State, context: Context) -> None:
    ask_scores(state, _fill_screen(state, context, 0 if context.memory.guided else NO_LIMIT))


@kernel
def admit_rated(state: State) -> None:
    for child in range(state.clock.wanted):
        adopt(state, child, int(np.int64(state.places[child])))


@kernel
def note_ratings(state: State, context: Context) -> None:
    memory = context.memory
    for row in range(len(memory.screen)):
        if memory.roles[row] == NEW:
            memory.ratings[memory.screen[row]] = state.scores[row]
    state.clock.finished = memory.counts[SHOWN] == len(memory.ratings)


def _litters(settings: Settings) -> Sequence[Part]:
    litter: list[Part] = ["selection", "crossover", "mutation", match_litter]
    return litter * int(settings["candidates"])


INTERACTIVE = Algorithm(
    "bits",
    {
        "population": SCREEN,
        "candidates": 10,
        "selection": "roulette",
        "crossover": "one-point",
        "crossover_rate": 0.8,
        "mutation": "bit-flip",
        "mutation_rate": 0.01,
        "generations": 50,
    },
    opening=(first_screen,),
    generation=(pass_on_favourites, drop_disliked, _litters, ask_ratings, admit_rated),
    closing=(note_ratings,),
    memory=make_memory,
)
