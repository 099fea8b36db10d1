"""The interactive GA. Its population is the screen of garments, and their ratings its fitness.

Ratings below 2 drop out, those above 4 pass on unchanged, and the engine's operators breed.
Each child becomes the nearest garment not yet shown. A rating costs far more than a child, so
several litters are bred, and a fit to the ratings so far picks the children worth showing.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mazega.engine.genome import Genome
from mazega.engine.jit import inline, kernel
from mazega.engine.parts import Algorithm, Context, Part
from mazega.engine.random import below, uniform
from mazega.engine.state import Array, Settings, State, adopt, ask_scores, copy_row
from mazega.problems.clothing.catalogue import SCREEN
from mazega.problems.clothing.coding import unequal_bits
from mazega.problems.clothing.taste import Stock, Taste, doubt, forget, refit, show, total

DROPPED_BELOW, KEPT_ABOVE = 2, 4
CURIOSITY = 1.5
"""A child's promise is its predicted rating plus this many standard deviations."""

TICKETS = 1_000_000
EMPTY, KEPT, NEW = range(3)
SHOWN, CANDIDATES = range(2)


class Memory(NamedTuple):
    # These five make a Taste.
    ratings: Array
    turns: Array
    worths: Array
    covariance: Array
    scratch: Array

    screen: Array  # the garment in each row of the population
    roles: Array  # each row's: EMPTY, KEPT or NEW
    expected: Array  # for each garment, the fit's prediction, and a trace of noise to break ties
    taken: Array  # for each garment, whether it has been shown or is a candidate
    candidates: Array
    counts: Array  # SHOWN and CANDIDATES
    guided: bool  # whether the fit has a say


def _make_memory(genome: Genome, settings: Settings, stock: Stock) -> Memory:
    garments, bits, rows = len(stock.codes), genome.length, settings["population"]
    return Memory(
        ratings=np.zeros(garments),
        turns=np.zeros(garments, np.int64),
        worths=np.zeros(bits),
        covariance=np.zeros((bits, bits)),
        scratch=np.zeros(bits),
        screen=np.zeros(rows, np.int64),
        roles=np.zeros(rows, np.int64),
        expected=np.zeros(garments),
        taken=np.zeros(garments, np.bool_),
        candidates=np.zeros(rows * settings["candidates"], np.int64),
        counts=np.zeros(2, np.int64),
        guided=settings["candidates"] > 1,
    )


@inline
def _taste(memory: Memory) -> Taste:
    return Taste(memory.ratings, memory.turns, memory.worths, memory.covariance, memory.scratch)


@inline
def _predict(state: State, stock: Stock, memory: Memory, guided: bool) -> None:
    """Fit the ratings so far, and empty the list of candidates."""
    refit(_taste(memory), stock)
    for garment in range(len(stock.codes)):
        predicted = guided * total(memory.worths, stock, garment)
        memory.expected[garment] = predicted + 1e-6 * uniform(state.rng)
        memory.taken[garment] = memory.turns[garment] > 0
    memory.counts[CANDIDATES] = 0


@inline
def _add_nearest(state: State, stock: Stock, memory: Memory, child: int) -> None:
    """Make a candidate of the free garment with most bits equal to a child's, if any is left.

    Ties go to the better prediction. For child -1, all garments tie.
    """
    nearest, least, best = -1, state.rules.length + 1, -math.inf
    for garment in range(len(stock.codes)):
        distance = unequal_bits(state.children, child, stock.codes, garment) if child >= 0 else 0
        better = distance < least or (distance == least and memory.expected[garment] > best)
        if better and not memory.taken[garment]:
            nearest, least, best = garment, distance, memory.expected[garment]
    if nearest >= 0:
        memory.taken[nearest] = True
        memory.candidates[memory.counts[CANDIDATES]] = nearest
        memory.counts[CANDIDATES] += 1


@inline
def _fill_screen(state: State, stock: Stock, memory: Memory, in_order: int) -> int:
    """Give the empty rows to the first `in_order` candidates, then to the most promising."""
    taste, count = _taste(memory), 0
    for row in range(len(memory.screen)):
        if memory.roles[row] == KEPT or count == memory.counts[CANDIDATES]:
            continue
        chosen, best = memory.candidates[count], -math.inf
        for garment in memory.candidates[: memory.counts[CANDIDATES] * (count >= in_order)]:
            promise = memory.expected[garment] + CURIOSITY * doubt(taste, stock, garment)
            if promise > best and not memory.turns[garment]:
                chosen, best = garment, promise
        memory.counts[SHOWN] += 1
        show(taste, stock, chosen, memory.counts[SHOWN])
        memory.screen[row], memory.roles[row], state.places[count] = chosen, NEW, row
        copy_row(stock.codes, chosen, state.children, count)
        count += 1
    return count


@kernel
def first_screen(state: State, context: Context) -> None:
    """Take the garments that the user gave, then those that suit the wish, or a random few."""
    stock, memory = context.data, context.memory
    forget(_taste(memory), stock)
    memory.counts[SHOWN], ticket = 0, below(state.rng, TICKETS)
    for row in range(len(state.children)):
        state.children[row, -1] = ticket
    for row in range(len(memory.roles)):
        memory.roles[row] = EMPTY
    _predict(state, stock, memory, True)
    for place in range(len(memory.candidates)):
        _add_nearest(state, stock, memory, place if place < state.rules.given else -1)
    _fill_screen(state, stock, memory, state.rules.given)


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
def _best_absent(memory: Memory) -> int:
    """Return the best-rated garment that is not in the population and has not dropped out."""
    best, highest = -1, -math.inf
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
    _predict(state, stock, memory, memory.guided)
    worst = 0
    for row in range(len(state.genes)):
        if state.scores[row] < state.scores[worst]:
            worst = row
    for row in range(len(state.genes)):
        dropped = state.scores[row] < DROPPED_BELOW
        if memory.roles[row] == KEPT or not (dropped or row == worst):
            continue
        garment = _best_absent(memory)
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
        _add_nearest(state, context.data, context.memory, child)


@kernel
def ask_ratings(state: State, context: Context) -> None:
    memory = context.memory
    ask_scores(state, _fill_screen(state, context.data, memory, 0 if memory.guided else 2**62))


@kernel
def admit_rated(state: State) -> None:
    for child in range(state.clock.wanted):
        adopt(state, child, state.places[child])


@kernel
def note_ratings(state: State, context: Context) -> None:
    memory = context.memory
    for row in range(len(memory.screen)):
        if memory.roles[row] == NEW:
            memory.ratings[memory.screen[row]] = state.scores[row]
    state.clock.finished = memory.counts[SHOWN] == len(memory.ratings)


@kernel
def recall(stock: Stock, memory: Memory, shown: Array) -> None:
    """Make the memory that of a run which has shown these garments, in this order."""
    forget(_taste(memory), stock)
    for turn in range(len(shown)):
        show(_taste(memory), stock, shown[turn], turn + 1)
    memory.counts[SHOWN] = len(shown)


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
    memory=_make_memory,
)
