"""Mutation of bit strings: steps that change `state.children` in place."""

from collections.abc import Sequence

import numpy as np

from mazega.engine.bits import ALL, flip_bit, get_bit, tail_mask
from mazega.engine.jit import inline, kernel
from mazega.engine.lanes import LANES
from mazega.engine.parts import Operator, Part, per_gene
from mazega.engine.random import (
    Generator,
    below,
    four_skips,
    local_generator,
    random_word,
    skip,
    skip_scale,
)
from mazega.engine.state import Array, Settings, State

DENSE = 1.5
"""From this many flips a word, drawing whole masks is quicker than skipping from flip to flip."""


@inline
def flip_bits(children: Array, rng: Generator, length: int, rate: float) -> None:
    """Flip each bit of each row with chance `rate`."""
    if rate * length >= DENSE * children.shape[1]:
        for row in range(len(children)):
            for word in range(children.shape[1]):
                children[row, word] ^= _random_mask(rng, rate) & ~tail_mask(length, word)
        return
    scale, position = skip_scale(rate), -1
    while True:
        skips = four_skips(rng, scale)
        for lane in range(LANES):
            position += 1 + int(skips[lane])
            if position >= len(children) * length:
                return
            child = int(np.int64(np.uint64(position) // np.uint64(length)))
            flip_bit(children, child, position - child * length)


@inline
def _random_mask(rng: Generator, rate: float) -> np.uint64:
    """Compare 64 uniform numbers with `rate` at once, a binary digit at a time."""
    mask, undecided = np.uint64(0), ALL
    digits = (np.int64(rate * 2.0**62) - (rate >= 1.0)) << 2
    while undecided:
        decided = undecided & random_word(rng)  # the numbers whose digit differs from the rate's
        mask |= decided & np.uint64(digits >> 63)
        undecided ^= decided
        digits <<= 1
    return mask


@inline
def reverse_stretch(children: Array, rng: Generator, row: int, length: int) -> None:
    """Reverse the bits from one random position to another."""
    first, second = below(rng, length), below(rng, length)
    low, high = min(first, second), max(first, second)
    for step in range((high - low + 1) // 2):
        if get_bit(children, row, low + step) != get_bit(children, row, high - step):
            flip_bit(children, row, low + step)
            flip_bit(children, row, high - step)


@kernel
def bit_flip(state: State) -> None:
    rng, rules = local_generator(random_word(state.rng)), state.rules
    flip_bits(state.children[: rules.brood], rng, rules.length, rules.mutation_rate)


@kernel
def inversion(state: State) -> None:
    rng = local_generator(random_word(state.rng))
    scale = skip_scale(state.rules.inversion_rate)
    row = skip(rng, scale)
    while row < state.rules.brood:
        reverse_stretch(state.children, rng, row, state.rules.length)
        row += 1 + skip(rng, scale)


def _any_inversion(settings: Settings) -> Sequence[Part]:
    return (inversion,) if settings["inversion_rate"] else ()


BIT_FLIP = Operator(
    "mutation",
    (bit_flip, _any_inversion),
    {"mutation_rate": per_gene(1), "inversion_rate": 0.0},
    ("bits",),
)
INVERSION = Operator("mutation", (inversion,), {"inversion_rate": 0.15}, ("bits",))
