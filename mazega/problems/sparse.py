"""Long bit strings with few ones, as when a few things are chosen out of thousands."""

import numpy as np

from mazega.engine.bits import Bits, count_ones
from mazega.engine.jit import inline, kernel
from mazega.engine.mutation import flip_bits
from mazega.engine.random import local_generator, random_word
from mazega.engine.state import State, given_rows

FIRST_ONES = 16
"""A random string has no more ones than this, on average."""


@kernel
def few_random_bits(state: State) -> None:
    rng, length = local_generator(random_word(state.rng)), state.rules.length
    children = state.children[given_rows(state) : len(state.genes)]
    for row in range(len(children)):
        for word in range(children.shape[1]):
            children[row, word] = 0
    flip_bits(children, rng, length, min(0.5, FIRST_ONES / length))


class SparseBits(Bits):
    """Strings that start with few ones. Shedding half of the bits would take most of a run."""

    randomise = few_random_bits


@inline
def take_last_one(word: np.uint64) -> tuple[int, np.uint64]:
    """Return the place of a word's last 1, from 0 to 63, and the word without it."""
    rest = word & (word - np.uint64(1))
    return 63 - count_ones((word ^ rest) - np.uint64(1)), rest
