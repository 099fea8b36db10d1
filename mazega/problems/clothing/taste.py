"""What a run remembers, and a ridge fit to its ratings, kept up to date inside the compiled steps.

The fit is the Bayesian form of Quantification Theory I, which also says how unsure a prediction is.
Helpers take the context, whose data is a `Stock` and whose memory a `Memory`.
"""

import math
from typing import NamedTuple

import numpy as np

from mazega.engine.genome import Genome
from mazega.engine.jit import inline, kernel
from mazega.engine.parts import Context
from mazega.engine.state import Array, Settings
from mazega.problems.clothing.catalogue import MIDDLE

NOISE_VARIANCE = 0.5
"""Of a rating about the sum of its parts, which is taken to vary by 1."""
MOOD_VARIANCE = 0.5
"""Of how generous a rater is to all garments."""

EMPTY, KEPT, NEW = range(3)
SHOWN, CANDIDATES = range(2)


class Stock(NamedTuple):
    """The catalogue as the steps see it. It holds nothing of the rater."""

    codes: Array  # packed bits
    categories: Array
    leaning: Array  # each category's worth before any rating: a wish, or zeros


class Memory(NamedTuple):
    ratings: Array  # for each garment, or 0
    turns: Array  # for each garment, 1 if it was the first shown, and so on; else 0
    worths: Array  # for each category
    covariance: Array  # of the worths
    scratch: Array
    screen: Array  # the garment in each row of the population
    roles: Array  # each row's: EMPTY, KEPT or NEW
    expected: Array  # for each garment, the fit's prediction, and a trace of noise to break ties
    taken: Array  # for each garment, whether it has been shown or is a candidate
    candidates: Array
    counts: Array  # SHOWN and CANDIDATES
    guided: bool  # whether the fit has a say


def make_memory(genome: Genome, settings: Settings, stock: Stock) -> Memory:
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
def forget(context: Context) -> None:
    memory, parts = context.memory, context.data.categories.shape[1]
    memory.counts[SHOWN], mood = 0, MOOD_VARIANCE / (parts * parts)
    for garment in range(len(memory.ratings)):
        memory.ratings[garment] = memory.turns[garment] = 0
    for row in range(len(memory.worths)):
        for column in range(len(memory.worths)):
            memory.covariance[row, column] = mood + (row == column) / parts


@inline
def total(worths: Array, categories: Array) -> float:
    """Add up the worths of a garment's categories."""
    value = 0.0
    for category in categories:
        value += worths[category]
    return value


@inline
def doubt(covariance: Array, categories: Array) -> float:
    """Return the standard deviation of the fit's prediction for a garment."""
    variance = 0.0
    for category in categories:
        variance += total(covariance[category], categories)
    return math.sqrt(max(variance, 0.0))


@inline
def show(context: Context, garment: int) -> None:
    """Give a garment its turn, and narrow the covariance (Sherman and Morrison's update).

    That does not depend on what the rating will be, so a screen's later picks already find
    garments like its earlier ones less worth asking about.
    """
    memory, categories = context.memory, context.data.categories[garment]
    memory.counts[SHOWN] += 1
    memory.turns[garment] = memory.counts[SHOWN]
    shared, covariance = memory.scratch, memory.covariance
    for row in range(len(shared)):
        shared[row] = total(covariance[row], categories)
    variance = total(shared, categories) + NOISE_VARIANCE
    for row in range(len(shared)):
        share = shared[row] / variance
        for column in range(len(shared)):
            covariance[row, column] -= share * shared[column]


@inline
def refit(context: Context) -> None:
    """Set the worths, once all that was shown has been rated."""
    stock, memory = context.data, context.memory
    surprises = memory.scratch
    for category in range(len(surprises)):
        surprises[category] = 0.0
    for garment in range(len(memory.ratings)):
        if memory.ratings[garment]:
            categories = stock.categories[garment]
            surprise = memory.ratings[garment] - MIDDLE - total(stock.leaning, categories)
            for category in categories:
                surprises[category] += surprise / NOISE_VARIANCE
    for row in range(len(surprises)):
        memory.worths[row] = stock.leaning[row]
        for column in range(len(surprises)):
            memory.worths[row] += memory.covariance[row, column] * surprises[column]


@kernel
def recall(context: Context, shown: Array) -> None:
    """Make the memory that of a run which has shown these garments, in this order."""
    forget(context)
    for garment in shown:
        show(context, garment)
