"""Scoring papers: by how far they break the limits first, and by the aim second.

A chromosome is a subset of the bank. Where the blueprint leaves the number of items open, blank
items, numbered after the real ones, fill the places that a paper does not use.
"""

from typing import NamedTuple

from mazega.engine.jit import inline, kernel
from mazega.engine.state import Array

BROKEN = 0.25
"""What it costs to break a limit at all, beside 1 for each item's worth by which it is passed."""

COUNT, AIM = -2, -1
"""A paper's tally is its sum for each limit, then its number of items and its sum of the aim."""


class Sheet(NamedTuple):
    """The limits as a sparse matrix, by item and by limit. Items have the blanks among them."""

    item_starts: Array  # item i's entries are item_starts[i] up to item_starts[i + 1]
    item_limits: Array
    item_amounts: Array
    limit_starts: Array  # likewise into helpers; the last stretch has every usable item
    helpers: Array  # the usable items that raise each limit's sum, the worthiest first
    low: Array
    high: Array
    weight: Array  # of a breach of each limit
    counted_in: Array  # for a point to cover, the limit that counts covered points; else -1
    aim: Array  # higher is better
    worth: Array  # the aim, less the price of what the item uses up; 0 for a blank
    aim_spread: float
    aim_floor: float  # no paper has a lower mean
    sign: float  # 1 if the score is the aim, and -1 if that is minimised
    items: int  # real ones


@inline
def breach(sheet: Sheet, limit: int, total: float) -> float:
    excess = max(sheet.low[limit] - total, total - sheet.high[limit])
    return float(sheet.weight[limit] * (excess + BROKEN) if excess > 0.0 else 0.0)


@inline
def total_breach(sheet: Sheet, tally: Array) -> float:
    total = 0.0
    for limit in range(len(sheet.low)):
        total += breach(sheet, limit, tally[limit])
    return total


@inline
def enter(sheet: Sheet, tally: Array, item: int, sign: float) -> None:
    """Add an item to a tally, or with a sign of -1 take it out."""
    for entry in range(sheet.item_starts[item], sheet.item_starts[item + 1]):
        limit = sheet.item_limits[entry]
        tally[limit] += sign * sheet.item_amounts[entry]
        if sheet.counted_in[limit] >= 0 and tally[limit] == (sign > 0):
            tally[sheet.counted_in[limit]] += sign
    if item < sheet.items:
        tally[COUNT] += sign
        tally[AIM] += sign * sheet.aim[item]


@inline
def write_tally(sheet: Sheet, members: Array, tally: Array) -> None:
    for index in range(len(tally)):
        tally[index] = 0.0
    for item in members:
        enter(sheet, tally, item, 1.0)


@inline
def merit(sheet: Sheet, tally: Array, broken: float) -> float:
    """Return the aim's mean if the paper meets every rule, and else less than any mean."""
    return float(sheet.aim_floor - broken if broken else tally[AIM] / tally[COUNT])


@kernel
def tally_papers(genes: Array, tallies: Array, sheet: Sheet) -> None:
    for row in range(len(genes)):
        write_tally(sheet, genes[row], tallies[row])


@kernel
def score_tallies(tallies: Array, scores: Array, sheet: Sheet) -> None:
    for row in range(len(tallies)):
        scores[row] = sheet.sign * merit(sheet, tallies[row], total_breach(sheet, tallies[row]))
