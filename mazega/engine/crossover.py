"""Crossover of bit strings: steps that make two children from each pair of `state.parents`.

Each kind is a mask of the bits that the pair exchanges, applied a word at a time.
"""

import numpy as np

from mazega.engine.bits import pack, tail_mask
from mazega.engine.jit import inline, kernel
from mazega.engine.lanes import LANES, Lanes, load, store
from mazega.engine.parts import Operator
from mazega.engine.random import Generator, below, local_generator, random_word, scale_word, uniform
from mazega.engine.state import NO_LIMIT, State

SCATTERED = -1
"""In `state.cuts`: the pair was crossed, but not in one stretch."""

_TAILS = pack(np.arange(64 * LANES) >= np.arange(64 * LANES + 1)[:, None])
"""Row k is four words with all but their first k bits set."""


@inline
def pair_count(state: State) -> int:
    return int((state.rules.brood + 1) >> 1)


@inline
def exchange(state: State, mother: int, father: int, pair: int, word: int, mask: np.uint64) -> None:
    """Copy one word of both parents to their children, swapping the bits under the mask."""
    hers, his = state.genes[mother, word], state.genes[father, word]
    swapped = (hers ^ his) & mask
    state.children[2 * pair, word] = hers ^ swapped
    state.children[2 * pair + 1, word] = his ^ swapped


@inline
def draw_cut(rng: Generator, length: int, rate: float) -> int:
    """With chance `rate`, draw a cut after 1 to length - 1 genes; else return the length."""
    word = random_word(rng)  # its high half decides whether to cut, and its low half where
    cut = 1 + scale_word(word << np.uint64(32) | word >> np.uint64(32), length - 1)
    return int(length - (length - cut) * (np.int64(word >> np.uint64(11)) < int(rate * 2.0**53)))


@inline
def swap_stretch(state: State, pair: int, start: int, stop: int) -> None:
    """Make a pair's children by swapping the parents' bits from `start` up to `stop`."""
    width = state.genes.shape[1]
    # A short loop costs more than its body, unless its length is a constant and it is unrolled.
    if width == 1:
        _swap_words(state, pair, start, stop, 1)
    elif width == 2:
        _swap_words(state, pair, start, stop, 2)
    elif width == 3:
        _swap_words(state, pair, start, stop, 3)
    else:
        _swap_lanes(state, pair, start, stop)


@inline
def _swap_words(state: State, pair: int, start: int, stop: int, width: int) -> None:
    mother, father = state.parents[2 * pair], state.parents[2 * pair + 1]
    for word in range(width):
        mask = tail_mask(start, word) ^ tail_mask(stop, word)
        exchange(state, mother, father, pair, word, mask)


@inline
def _swap_lanes(state: State, pair: int, start: int, stop: int) -> None:
    mother, father = state.genes[state.parents[2 * pair]], state.genes[state.parents[2 * pair + 1]]
    for first in range(0, len(mother), LANES):
        word = min(first, len(mother) - LANES)  # the last four may overlap those before
        hers, his = load(mother, word), load(father, word)
        masks = _tail_masks(start, word)
        if stop != NO_LIMIT:
            masks ^= _tail_masks(stop, word)
        swapped = (hers ^ his) & masks
        store(state.children[2 * pair], word, hers ^ swapped)
        store(state.children[2 * pair + 1], word, his ^ swapped)


@inline
def _tail_masks(cut: int, word: int) -> Lanes:
    before = np.uint64(min(max(cut - 64 * word, 0), 64 * LANES))
    return load(_TAILS[before], 0)


@inline
def cross_one_point(state: State, rng: Generator, pair: int, length: int, rate: float) -> None:
    """Swap the tails after a random bit."""
    cut = draw_cut(rng, length, rate)
    state.cuts[pair, 0], state.cuts[pair, 1] = cut, length
    swap_stretch(state, pair, cut, NO_LIMIT)


@inline
def cross_uniformly(state: State, rng: Generator, pair: int, rate: float) -> None:
    """Swap each bit with chance one half."""
    crossed = np.int64(uniform(rng) < rate)
    state.cuts[pair, 0] = state.cuts[pair, 1] = SCATTERED * crossed
    mother, father = state.parents[2 * pair], state.parents[2 * pair + 1]
    for word in range(state.genes.shape[1]):
        exchange(state, mother, father, pair, word, random_word(rng) * np.uint64(crossed))


@inline
def cross_many_points(state: State, rng: Generator, pair: int, cuts: int, rate: float) -> None:
    """Swap every other stretch between random cuts. Two cuts in one place cancel."""
    crossed = uniform(rng) < rate
    state.cuts[pair, 0] = state.cuts[pair, 1] = SCATTERED * crossed
    masks = state.children[2 * pair]  # first marks the cuts; each word is read before it is set
    for word in range(len(masks)):
        masks[word] = 0
    for _ in range(cuts * crossed):
        cut = draw_cut(rng, state.rules.length, 1.0)
        if cut < state.rules.length:
            masks[cut >> 6] ^= tail_mask(cut, cut >> 6)
    mother, father = state.parents[2 * pair], state.parents[2 * pair + 1]
    carried = np.uint64(0)
    for word in range(len(masks)):
        mask = masks[word] ^ carried
        carried = np.uint64(0) - (mask & np.uint64(1))
        exchange(state, mother, father, pair, word, mask)


@kernel
def one_point(state: State) -> None:
    rng = local_generator(random_word(state.rng))
    length, rate = state.rules.length, state.rules.crossover_rate
    for pair in range(pair_count(state)):
        cross_one_point(state, rng, pair, length, rate)


@kernel
def two_point(state: State) -> None:
    """Swap the stretch between two different cuts."""
    rng = local_generator(random_word(state.rng))
    length, rate = state.rules.length, state.rules.crossover_rate
    for pair in range(pair_count(state)):
        first, second = 1 + below(rng, length - 1), 1 + below(rng, max(length - 2, 0))
        second += second >= first
        crossed = uniform(rng) < rate
        start, stop = min(first, second) * crossed, min(max(first, second), length) * crossed
        state.cuts[pair, 0], state.cuts[pair, 1] = start, stop
        swap_stretch(state, pair, start, stop)


@kernel
def multi_point(state: State) -> None:
    rng = local_generator(random_word(state.rng))
    for pair in range(pair_count(state)):
        cross_many_points(state, rng, pair, state.rules.cuts, state.rules.crossover_rate)


@kernel
def uniform_crossover(state: State) -> None:
    rng = local_generator(random_word(state.rng))
    rate = state.rules.crossover_rate
    for pair in range(pair_count(state)):
        cross_uniformly(state, rng, pair, rate)


_RATE = {"crossover_rate": 0.7}
ONE_POINT = Operator("crossover", (one_point,), _RATE, ("bits",))
TWO_POINT = Operator("crossover", (two_point,), _RATE, ("bits",))
MULTI_POINT = Operator("crossover", (multi_point,), _RATE | {"cuts": 4}, ("bits",))
UNIFORM = Operator("crossover", (uniform_crossover,), _RATE, ("bits",))
