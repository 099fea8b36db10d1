"""Random numbers inside kernels: SplitMix64 (Steele, Lea and Flood, 2014).

A generator is one 64-bit counter, held in anything that can be indexed at 0. Its output is a hash
of the counter, so a loop of draws has no chain of dependencies and can be vectorised.
"""

import math
from typing import Any

import numba
import numpy as np
from numba.core import cgutils

from mazega.engine.jit import inline, primitive
from mazega.engine.lane_math import ONE, log
from mazega.engine.lanes import Lanes, at_most, join, reinterpret, repeat, split

Generator = Any


@inline
def mix(word: np.uint64) -> np.uint64:
    """Hash a word."""
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return word ^ (word >> np.uint64(31))


@inline
def random_word(rng: Generator) -> np.uint64:
    """Draw 64 fair bits."""
    rng[0] += np.uint64(0x9E3779B97F4A7C15)
    return mix(rng[0])


@primitive
def local_generator(typing: Any, counter: Any) -> Any:
    """Make a generator on the caller's stack, from where LLVM lifts it into a register.

    A step starts with `rng = local_generator(random_word(state.rng))`.
    """

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return cgutils.alloca_once_value(builder, values[0])

    return numba.types.CPointer(numba.uint64)(numba.uint64), emit


@inline
def uniform(rng: Generator) -> float:
    """Draw from [0, 1)."""
    return float(np.int64(random_word(rng) >> np.uint64(11)) * 2.0**-53)


@primitive
def scale_word(typing: Any, word: Any, count: Any) -> Any:
    """Return floor(word / 2**64 * count): the high half of a 128-bit product."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        narrow = values[0].type
        wide = type(narrow)(128)
        product = builder.mul(*(builder.zext(value, wide) for value in values))
        return builder.trunc(builder.lshr(product, wide(64)), narrow)

    return numba.int64(numba.uint64, numba.int64), emit


@inline
def below(rng: Generator, count: int) -> int:
    """Draw a whole number from 0 to count - 1."""
    return int(scale_word(random_word(rng), count))


@inline
def normal(rng: Generator) -> float:
    """Draw from the standard normal distribution (Box and Muller)."""
    return math.sqrt(-2.0 * math.log(1.0 - uniform(rng))) * math.cos(2.0 * math.pi * uniform(rng))


@inline
def skip_scale(rate: float) -> float:
    """Prepare `skip` for events that each happen with chance `rate`."""
    return 1.0 / math.log1p(-max(rate, 1e-300))


@inline
def log_uniforms(rng: Generator) -> Lanes:
    """Draw the logarithms of four numbers from (0, 1]."""
    words = join((random_word(rng), random_word(rng), random_word(rng), random_word(rng)))
    return log(repeat(2.0) - reinterpret(words >> 12 | ONE))


@inline
def four_skips(rng: Generator, scale: float) -> Any:
    """Draw four of `skip` for about the cost of one, as floats to be rounded down."""
    return split(at_most(log_uniforms(rng) * scale, 2.0**60))


@inline
def skip(rng: Generator, scale: float) -> int:
    """Draw how many trials pass before the next event: one draw an event, not one a trial."""
    return int(min(math.log(1.0 - uniform(rng)) * scale, 2.0**60))
