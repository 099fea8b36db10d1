"""A ridge fit to the ratings so far, kept up to date inside the compiled steps.

It is the Bayesian form of Quantification Theory I, which also says how unsure each prediction is.
"""

import math
from typing import NamedTuple

from mazega.engine.jit import inline
from mazega.engine.state import Array
from mazega.problems.clothing.catalogue import MIDDLE

NOISE_VARIANCE = 0.5
"""Of a rating about the sum of its parts, which is taken to vary by 1."""
MOOD_VARIANCE = 0.5
"""Of how generous a rater is to all garments."""


class Stock(NamedTuple):
    """The catalogue as the steps see it. It holds nothing of the rater."""

    codes: Array  # packed bits
    categories: Array
    leaning: Array  # each category's worth before any rating: a wish, or zeros


class Taste(NamedTuple):
    """What has been shown and rated, and the fit to it."""

    ratings: Array  # for each garment, or 0
    turns: Array  # for each garment, 1 if it was the first shown, and so on; else 0
    worths: Array  # for each category
    covariance: Array  # of the worths
    scratch: Array


@inline
def forget(taste: Taste, stock: Stock) -> None:
    parts = stock.categories.shape[1]
    for garment in range(len(taste.ratings)):
        taste.ratings[garment] = taste.turns[garment] = 0
    for row in range(len(taste.worths)):
        for column in range(len(taste.worths)):
            taste.covariance[row, column] = MOOD_VARIANCE / parts**2 + (row == column) / parts


@inline
def total(worths: Array, stock: Stock, garment: int) -> float:
    value = 0.0
    for category in stock.categories[garment]:
        value += worths[category]
    return value


@inline
def doubt(taste: Taste, stock: Stock, garment: int) -> float:
    """Return the standard deviation of the fit's prediction for a garment."""
    variance = 0.0
    for category in stock.categories[garment]:
        variance += total(taste.covariance[category], stock, garment)
    return math.sqrt(max(variance, 0.0))


@inline
def show(taste: Taste, stock: Stock, garment: int, turn: int) -> None:
    """Narrow the covariance by one rating (Sherman and Morrison's update).

    That does not depend on what the rating will be, so a screen's later picks already find
    garments like its earlier ones less worth asking about.
    """
    taste.turns[garment] = turn
    shared, covariance = taste.scratch, taste.covariance
    for row in range(len(shared)):
        shared[row] = total(covariance[row], stock, garment)
    variance = total(shared, stock, garment) + NOISE_VARIANCE
    for row in range(len(shared)):
        share = shared[row] / variance
        for column in range(len(shared)):
            covariance[row, column] -= share * shared[column]


@inline
def refit(taste: Taste, stock: Stock) -> None:
    """Set the worths, once all that was shown has been rated."""
    surprises = taste.scratch
    for category in range(len(surprises)):
        surprises[category] = 0.0
    for garment in range(len(taste.ratings)):
        if taste.ratings[garment]:
            surprise = taste.ratings[garment] - MIDDLE - total(stock.leaning, stock, garment)
            for category in stock.categories[garment]:
                surprises[category] += surprise / NOISE_VARIANCE
    for row in range(len(surprises)):
        taste.worths[row] = stock.leaning[row]
        for column in range(len(surprises)):
            taste.worths[row] += taste.covariance[row, column] * surprises[column]
