"""From chromosomes to lists of columns, and from those to scores.

A point holds one list for each criterion that is being scored: one, or three in voting. A list is
its length and then its members. After the last list is as much room again, for the hill climb.
"""

from typing import NamedTuple

import numpy as np

from mazega.engine.bits import get_bit, tail_mask
from mazega.engine.jit import inline, kernel
from mazega.engine.state import Array
from mazega.problems.sparse import take_last_one


class Layout(NamedTuple):
    order: Array  # the columns, strongest first
    least: int  # how many a list may have
    most: int
    lists: int

    @property
    def width(self) -> int:
        return (self.lists + 1) * (len(self.order) + 1)


class Criteria(NamedTuple):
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
        end = first + len(layout.order)
        for word in range(first >> 6, (end + 63) >> 6):
            bits = genes[row, word] & tail_mask(first, word) & ~tail_mask(end, word)
            while bits:
                place, bits = take_last_one(bits)
                count += 1
                listed[count] = 64 * word + place - first
        listed[0] = min(max(count, layout.least), layout.most)
        if listed[0] == count:
            continue
        lacking, count = listed[0] - count, 0
        for column in layout.order:
            if count == listed[0]:
                break
            listed[count + 1], member = column, get_bit(genes, row, first + column)
            count += member | (lacking > 0)
            lacking -= not member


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
        for earlier in range(1, slot):
            gain -= pairs[np.uint64(listed[earlier])]
        total += gain
    return total


@kernel
def score_lists(points: Array, scores: Array, criteria: Criteria) -> None:
    for row in range(len(points)):
        scores[row] = 0.0
        for which in range(criteria.layout.lists):
            listed = points[row][span(criteria.layout, which)]
            scores[row] += criterion(listed, criteria.merits[which], criteria.redundancy)
