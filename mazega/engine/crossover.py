"""Crossover of bit strings: steps that make two children from each pair of `state.parents`.

Each kind is a mask of the bits that the pair exchanges, applied a word at a time.
"""

import numpy as np

from mazega.engine.bits import tail_mask
from mazega.engine.jit import inline, kernel
from mazega.engine.parts import Operator
from mazega.engine.random import Generator, below, local_generator, random_word, uniform
from mazega.engine.state import State

SCATTERED = -1
"""In `state.cuts`: the pair was crossed, but not in one stretch."""


@inline
def pair_count(state: State) -> int:
    return int((state.rules.brood + 1) >> 1)


@inline
def exchange(state: State, pair: int, word: int, mask: np.uint64) -> None:
    """Copy one word of both parents to their children, swapping the bits under the mask."""
    mother = state.genes[state.parents[2 * pair], word]
    father = state.genes[state.parents[2 * pair + 1], word]
    swapped = (mother ^ father) & mask
    state.children[2 * pair, word] = mother ^ swapped
    state.children[2 * pair + 1, word] = father ^ swapped


@inline
def draw_cut(rng: Generator, length: int, rate: float) -> int:
    """With chance `rate`, draw a cut after 1 to length - 1 genes; else return the length."""
    cut = 1 + below(rng, length - 1)
    return length - (length - cut) * (uniform(rng) < rate)


@inline
def cross_one_point(state: State, rng: Generator, pair: int, length: int, rate: float) -> None:
    """Swap the tails after a random bit."""
    cut = draw_cut(rng, length, rate)
    state.cuts[pair, 0], state.cuts[pair, 1] = cut, length
    for word in range(state.genes.shape[1]):
        exchange(state, pair, word, tail_mask(cut, word))


@inline
def cross_uniformly(state: State, rng: Generator, pair: int, rate: float) -> None:
    """Swap each bit with chance one half."""
    crossed = np.int64(uniform(rng) < rate)
    state.cuts[pair, 0] = state.cuts[pair, 1] = SCATTERED * crossed
    for word in range(state.genes.shape[1]):
        exchange(state, pair, word, random_word(rng) * np.uint64(crossed))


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
    carried = np.uint64(0)
    for word in range(len(masks)):
        mask = masks[word] ^ carried
        carried = np.uint64(0) - (mask & np.uint64(1))
        exchange(state, pair, word, mask)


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
        for word in range(state.genes.shape[1]):
            exchange(state, pair, word, tail_mask(start, word) ^ tail_mask(stop, word))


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
