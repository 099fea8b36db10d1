"""Ordering individuals by fitness, without allocating."""

import math

import numpy as np

from mazega.engine.jit import inline
from mazega.engine.lanes import LANES, read, repeat, write
from mazega.engine.state import AnyGenome, Array, State

BLOCK = 128
"""Up to this many, comparing everyone with everyone in lanes is quicker than merging."""


@inline
def _sort_block(fitness: Array, first: int, order: Array, ahead: Array, ties: Array) -> None:
    """An individual's rank is the number who are fitter, plus its equals that came before it."""
    for row in range(0, len(fitness), LANES):
        own, fitter = read(fitness, row), repeat(np.uint64(0))
        for other in range(len(fitness)):
            fitter += repeat(fitness[other]) > own
        write(ahead[: len(fitness)], row, fitter)
    for rank in range(len(fitness)):
        ties[rank] = rank
    for row in range(len(fitness)):
        tied = np.uint64(ahead[row])
        order[ties[tied]] = first + row
        ties[tied] += 1


@AnyGenome
def sort_population(state: State) -> None:
    """Fill `state.order` from best to worst, keeping ties in place: sorted blocks, then merges.

    It overwrites `state.weights`.
    """
    fitness, size = state.fitness, len(state.fitness)
    source, target = state.order, state.guide[:size]
    for start in range(0, size, BLOCK):
        _sort_block(fitness[start : start + BLOCK], start, source[start:], state.counts, target)
    # Fitness is merged along with the rows, so that a large population is read in sequence.
    keys, merged, run = state.weights, state.counts[:size].view(np.float64), BLOCK
    for rank in range(size if size > BLOCK else 0):
        keys[rank] = fitness[source[rank]]
    while run < size:
        for start in range(0, size, 2 * run):
            left, middle, end = start, min(start + run, size), min(start + 2 * run, size)
            right = middle
            for slot in range(start, end):
                a, b = np.uint64(min(left, middle - 1)), np.uint64(min(right, end - 1))
                from_right = (left == middle) | (right < end) & (keys[b] > keys[a])
                taken = a + (b - a) * np.uint64(from_right)
                target[np.uint64(slot)], merged[np.uint64(slot)] = source[taken], keys[taken]
                right += from_right
                left += 1 - from_right
        source, target, keys, merged = target, source, merged, keys
        run *= 2
    for rank in range(size):
        state.order[rank] = source[rank]


@inline
def find_best(values: Array, count: int, heap: Array) -> None:
    """Put the indices of the `count` highest values into heap[:count], in no special order.

    `heap` must be longer than `count`.
    """
    if 0 < count <= 4:
        _find_few(values, count, heap)
        return
    for slot in range(count):
        heap[slot] = slot
    for slot in range(count // 2 - 1, -1, -1):
        _sift_down(values, heap, count, slot)
    for index in range(count, len(values) if count else 0):
        if values[index] > values[heap[0]]:
            heap[0] = index
            _sift_down(values, heap, count, 0)


@inline
def _find_few(values: Array, count: int, found: Array) -> None:
    """The usual case, without the heap's branches, which are mostly mispredicted."""
    a = b = c = d = -math.inf
    for value in values:  # keep the four highest, in order
        d, c = max(d, min(c, value)), max(c, min(b, value))
        b, a = max(b, min(a, value)), max(a, value)
    least = (a, b, c, d)[count - 1]
    ties = count - (a > least) - (b > least) - (c > least)
    slot = np.uint64(0)
    for index in range(len(values)):
        found[slot] = index
        tied = values[index] == least
        slot += np.uint64((values[index] > least) | tied & (ties > 0))
        ties -= tied


@inline
def _sift_down(values: Array, heap: Array, count: int, slot: int) -> None:
    """Restore the heap, which has the lowest value on top."""
    index = heap[slot]
    while 2 * slot + 1 < count:
        child = 2 * slot + 1
        if child + 1 < count and values[heap[child + 1]] < values[heap[child]]:
            child += 1
        if values[heap[child]] >= values[index]:
            break
        heap[slot] = heap[child]
        slot = child
    heap[slot] = index


@inline
def fittest(fitness: Array) -> int:
    """Return the index of the first of the highest values."""
    best = 0
    for row in range(len(fitness)):
        if fitness[row] > fitness[best]:
            best = row
    return best


@inline
def least_fit(fitness: Array) -> int:
    worst = 0
    for row in range(len(fitness)):
        if fitness[row] < fitness[worst]:
            worst = row
    return worst
