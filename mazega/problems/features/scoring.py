"""From chromosomes to lists of columns, and from those to scores.

A point holds one list for each criterion that is being scored: one, or three in voting. A list is
its length and then its members. After the last list is as much room again, for the hill climb.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mazega.engine.bits import Bits, flip_bit, get_bit
from mazega.engine.jit import inline, kernel
from mazega.engine.random import below, local_generator, random_word
from mazega.engine.state import Array, State, given_rows

SPARSE_ONES = 32


class Layout(NamedTuple):
    order: Array  # the columns, strongest first
    least: int  # how many a list may have
    most: int
    lists: int

    @property
    def width(self) -> int:
        return (self.lists + 1) * (len(self.order) + 1)


class Scoring(NamedTuple):
    layout: Layout
    merits: Array  # a row for each list
    redundancy: Array
    greedy: Array  # the point that forward selection reaches


@inline
def span(layout: Layout, which: int) -> slice:
    """Return where a list is in a point."""
    room = len(layout.order) + 1
    return slice(which * room, (which + 1) * room)


@inline
def read_bits(genes: Array, row: int, point: Array, layout: Layout) -> None:
    """Of too many columns keep the strongest, and to too few add the strongest of the rest."""
    for which in range(layout.lists):
        listed, first, count = point[span(layout, which)], which * len(layout.order), 0
        for column in layout.order:
            listed[count + 1] = column
            count += get_bit(genes, row, first + column)
        count = min(count, layout.most)
        for column in layout.order:
            if count >= layout.least:
                break
            listed[count + 1] = column
            count += not get_bit(genes, row, first + column)
        listed[0] = count


@inline
def read_subset(genes: Array, row: int, point: Array) -> None:
    point[0] = genes.shape[1]
    for slot in range(genes.shape[1]):
        point[slot + 1] = genes[row, slot]


@kernel
def decode_bits(genes: Array, points: Array, layout: Layout) -> None:
    for row in range(len(genes)):
        read_bits(genes, row, points[row], layout)


@kernel
def decode_subsets(genes: Array, points: Array, layout: Layout) -> None:
    for row in range(len(genes)):
        read_subset(genes, row, points[row])


@inline
def criterion(listed: Array, merits: Array, redundancy: Array) -> float:
    total = 0.0
    for slot in range(1, listed[0] + 1):
        pairs, gain = redundancy[listed[slot]], merits[listed[slot]]
        for earlier in listed[1:slot]:
            gain -= pairs[np.uint64(earlier)]
        total += gain
    return total


@kernel
def score_lists(points: Array, scores: Array, scoring: Scoring) -> None:
    for row in range(len(points)):
        scores[row] = 0.0
        for which in range(scoring.layout.lists):
            listed = points[row][span(scoring.layout, which)]
            scores[row] += criterion(listed, scoring.merits[which], scoring.redundancy)


@kernel
def few_random_bits(state: State) -> None:
    rng, children = local_generator(random_word(state.rng)), state.children
    for row in range(given_rows(state), len(state.genes)):
        for word in range(children.shape[1]):
            children[row, word] = 0
        for _ in range(SPARSE_ONES):
            flip_bit(children, row, below(rng, state.rules.length))


@dataclass(frozen=True)
class SparseBits(Bits):
    """Bit strings that start with few ones. Half of a wide table is a slow and hopeless start."""

    randomise = few_random_bits
