"""The closing hill climb: add, drop or swap a column for as long as that raises the criterion.

A climber keeps what each column adds to the score beside the chosen ones, so a move is judged
without scoring the subset again. Only where a climb ends counts as an evaluation.
"""

import math
from typing import NamedTuple

import numpy as np

from mazega.engine.bits import flip_bit
from mazega.engine.jit import inline, kernel
from mazega.engine.parts import Context
from mazega.engine.random import Generator, below, local_generator, random_word
from mazega.engine.replacement import admit_all
from mazega.engine.state import Array, State, any_genome, ask_scores
from mazega.problems.features.scoring import criterion, read_bits, read_subset, span

ROUNDING = 1e-12
LONGEST_JUMP = 8


class Climber(NamedTuple):
    gains: Array
    inside: Array  # 1 for each chosen column, and last how many there are
    redundancy: Array
    least: int
    most: int
    tolerance: float  # a smaller rise may be rounding error, which could be climbed for ever


@inline
def toggle(climber: Climber, column: int) -> float:
    """Add or drop a column, and return the change in score."""
    gains, inside, pairs = climber.gains, climber.inside, climber.redundancy[column]
    step = 1 - 2 * inside[column]
    inside[column] += step
    inside[-1] += step
    for other in range(len(gains)):
        gains[other] -= step * pairs[other]
    return float(step * gains[column])


@inline
def add_and_drop(climber: Climber) -> float:
    """Take the steepest single step until none leads up, and return the rise."""
    gains, inside, rise = climber.gains, climber.inside, 0.0
    while True:
        adding, dropping = 1.0 * (inside[-1] < climber.most), -1.0 * (inside[-1] > climber.least)
        steepest, slope = -1, climber.tolerance
        for column in range(len(gains)):
            change = gains[column] * (dropping if inside[column] else adding)
            if change > slope:
                steepest, slope = column, change
        if steepest < 0:
            return rise
        rise += toggle(climber, steepest)


@inline
def swap(climber: Climber) -> float:
    """Trade each member in turn for the best outsider, if that leads up, and return the rise."""
    gains, inside, rise = climber.gains, climber.inside, 0.0
    for member in range(len(gains)):
        if not inside[member]:
            continue
        pairs, bar, better = climber.redundancy[member], gains[member] + climber.tolerance, 0
        for column in range(len(gains)):  # only counts, so that it vectorises; gains are rare
            better += (inside[column] == 0) & (gains[column] + pairs[column] > bar)
        if better:
            outsider = member
            for column in range(len(gains)):
                if inside[column] == 0 and gains[column] + pairs[column] > bar:
                    outsider, bar = column, gains[column] + pairs[column]
            rise += toggle(climber, member)
            rise += toggle(climber, outsider)
    return rise


@inline
def jump(climber: Climber, rng: Generator) -> float:
    """Trade a few members for outsiders at random, to land on another hill."""
    inside, columns, change = climber.inside, len(climber.gains), 0.0
    for move in range(2 * (1 + below(rng, min(LONGEST_JUMP, inside[-1])))):
        dropping = move % 2 == 0
        rank = below(rng, inside[-1] if dropping else columns - inside[-1])
        column = -1
        while rank >= 0:
            column += 1
            rank -= inside[column] == dropping
        change += toggle(climber, column)
    return change


@inline
def improve(listed: Array, climber: Climber, merits: Array, rng: Generator) -> None:
    """Climb, jump and climb again. The list becomes the higher of the two tops, in rising order."""
    for column in range(len(merits)):
        climber.gains[column], climber.inside[column] = merits[column], 0
    climber.inside[-1], height, top = 0, 0.0, -math.inf
    for slot in range(listed[0]):
        height += toggle(climber, listed[slot + 1])
    for attempt in range(2):
        if attempt:
            height += jump(climber, rng)
        rise = math.inf
        while rise > 0:
            height += add_and_drop(climber)
            rise = swap(climber)
            height += rise
        if height > top + climber.tolerance:
            top, listed[0] = height, 0
            for column in range(len(merits)):
                if climber.inside[column]:
                    listed[0] += 1
                    listed[listed[0]] = column


@any_genome
def climb(state: State, context: Context) -> None:
    """Improve every list. The last point first takes the best of them, or forward selection's."""
    rng, last = local_generator(random_word(state.rng)), len(state.genes)
    points, (layout, all_merits, redundancy, greedy) = context.points, context.data
    gains = points[0][span(layout, layout.lists)][1:].view(np.float64)
    inside = points[1][span(layout, layout.lists)]
    for which in range(layout.lists):
        merits, leader = all_merits[which], greedy[span(layout, which)]
        top = criterion(leader, merits, redundancy)
        tolerance = ROUNDING * (abs(top) + len(merits))
        climber = Climber(gains, inside, redundancy, layout.least, layout.most, tolerance)
        for row in range(last + 1):
            listed = points[row][span(layout, which)]
            if row == last and criterion(listed, merits, redundancy) < top:
                for slot in range(leader[0] + 1):
                    listed[slot] = leader[slot]
            improve(listed, climber, merits, rng)
            height = criterion(listed, merits, redundancy)
            if height > top:
                leader = listed
                top = height


@kernel
def bits_to_lists(state: State, context: Context) -> None:
    size = len(state.genes)
    for row in range(size + 1):
        genes = state.genes if row < size else state.best
        read_bits(genes, row % size, context.points[row], context.data.layout)


@kernel
def lists_to_bits(state: State, context: Context) -> None:
    layout, children = context.data.layout, state.children
    for row in range(len(state.genes) + 1):
        for word in range(children.shape[1]):
            children[row, word] = 0
        for which in range(layout.lists):
            listed = context.points[row][span(layout, which)]
            for slot in range(listed[0]):
                flip_bit(children, row, which * len(layout.order) + listed[slot + 1])
    ask_scores(state, len(state.genes) + 1)


@kernel
def subsets_to_lists(state: State, context: Context) -> None:
    size = len(state.genes)
    for row in range(size + 1):
        read_subset(state.genes if row < size else state.best, row % size, context.points[row])


@kernel
def lists_to_subsets(state: State, context: Context) -> None:
    for row in range(len(state.genes) + 1):
        for slot in range(state.children.shape[1]):
            state.children[row, slot] = context.points[row, slot + 1]
    ask_scores(state, len(state.genes) + 1)


ROUNDS = {
    "bits": (bits_to_lists, climb, lists_to_bits, admit_all),
    "subset": (subsets_to_lists, climb, lists_to_subsets, admit_all),
}
"""For each genome, the steps by which the population and the best individual climb once."""
