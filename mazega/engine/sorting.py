"""Ordering individuals by fitness, without allocating."""

import math

import numpy as np

from mazega.engine.jit import inline
from mazega.engine.lanes import LANES, read, repeat, write
from mazega.engine.state import Array, State, any_genome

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


@any_genome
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
def mark_fittest(state: State, count: int) -> None:
    """Do `mark_best` for the population, into `state.counts`. Ranking may have done the work."""
    if _is_sorted(state.fitness, state.order):
        for rank in range(len(state.order)):
            state.counts[state.order[rank]] = rank < count
    else:
        mark_best(state.fitness, count, state.counts)


@inline
def _is_sorted(fitness: Array, order: Array) -> bool:
    for rank in range(len(order) - 1):
        ahead, behind = order[rank], order[rank + 1]
        first, second = fitness[ahead], fitness[behind]
        if (first > second) + (first >= second) + (ahead < behind) < 2:  # sums need no branches
            return False
    return True


@inline
def mark_best(values: Array, count: int, marks: Array) -> None:
    """Set marks[i] to 1 for the `count` highest values, the first among equals, and else to 0."""
    heap = marks[:count].view(np.float64)  # the highest so far, with the lowest of them on top
    for slot in range(count):
        heap[slot] = -math.inf
    for index in range(len(values) if count else 0):
        if values[index] > heap[0]:
            _replace_top(heap, values[index])
    least, ties = heap[0] if count else math.inf, 0
    for slot in range(count):
        ties += heap[slot] == least
    for index in range(len(values)):
        tied = values[index] == least
        marks[index] = (values[index] > least) | tied & (ties > 0)
        ties -= tied


@inline
def _replace_top(heap: Array, value: float) -> None:
    slot, child, last = 0, 1, len(heap) - 1
    while child <= last:
        child += heap[np.uint64(min(child + 1, last))] < heap[np.uint64(child)]
        if heap[np.uint64(child)] >= value:
            break
        heap[np.uint64(slot)] = heap[np.uint64(child)]
        slot, child = child, 2 * child + 1
    heap[np.uint64(slot)] = value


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
