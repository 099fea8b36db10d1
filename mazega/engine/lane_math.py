"""Sine, exponential and logarithm of lanes, each right to a few units in the last place."""

import math

import numpy as np

from mazega.engine.jit import inline
from mazega.engine.lanes import Lanes, multiply_add, nearest_whole, reinterpret, repeat

ROUNDER = 1.5 * 2.0**52
"""Adding this rounds a float of up to 2**51 to a whole number, in the sum's low bits."""

_SINE = (
    -2.1133714397960184e-05,
    0.0004659870919775173,
    -0.007370364352718201,
    0.08214587882077493,
    -0.5992645288256148,
    2.550164039861884,
    -5.167712780049786,
    3.1415926535897927,
)
"""sin(πr)/r in powers of r², for |r| ≤ 1/2: Taylor's series, shortened by Chebyshev's method."""
_EXPONENTIAL = tuple(1 / math.factorial(power) for power in range(13, -1, -1))
_LOGARITHM = tuple(2 / power for power in range(19, 0, -2))

_LN2 = math.log(2)
_LN2_HIGH, _LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10  # the first ends in 21 zero bits
_TWO_TO_52, ONE, _ROOT_HALF = np.array([2.0**52, 1.0, math.sqrt(0.5)]).view(np.uint64)


@inline
def _polynomial(x: Lanes, coefficients: tuple[float, ...]) -> Lanes:
    """Horner's rule on the odd and the even powers apart, so that the two can overlap in time."""
    odd, even, square = repeat(coefficients[0]), repeat(coefficients[1]), x * x
    for index in range(2, len(coefficients), 2):
        odd = multiply_add(odd, square, coefficients[index])
        even = multiply_add(even, square, coefficients[index + 1])
    return multiply_add(odd, x, even)


@inline
def to_floats(words: Lanes) -> Lanes:
    """Convert whole numbers below 2**52."""
    return reinterpret(words | _TWO_TO_52) - 2.0**52


@inline
def sin_pi_but_for_sign(x: Lanes) -> Lanes:
    """Return sin(πx), negated where the nearest whole number is odd."""
    rest = x - nearest_whole(x)
    return rest * _polynomial(rest * rest, _SINE)


@inline
def sin_pi(x: Lanes) -> Lanes:
    """Return sin(πx), for |x| below 2**51."""
    return reinterpret(reinterpret(sin_pi_but_for_sign(x)) ^ (reinterpret(x + ROUNDER) << 63))


@inline
def sin(x: Lanes) -> Lanes:
    """The error grows with x, as that of x itself does."""
    return sin_pi(x * (1.0 / math.pi))


@inline
def exp(x: Lanes) -> Lanes:
    """For |x| up to 700."""
    rounded = multiply_add(x, 1.0 / _LN2, ROUNDER)
    doublings = rounded - ROUNDER
    rest = multiply_add(doublings, -_LN2_LOW, multiply_add(doublings, -_LN2_HIGH, x))
    return reinterpret(reinterpret(_polynomial(rest, _EXPONENTIAL)) + (reinterpret(rounded) << 52))


@inline
def log(x: Lanes) -> Lanes:
    """For x from 1e-307 up. It is split into a power of 2 and a factor within √2 of 1."""
    bits = reinterpret(x) + (ONE - _ROOT_HALF)
    factor = reinterpret((bits & (2**52 - 1)) + _ROOT_HALF)
    ratio = (factor - 1.0) / (factor + 1.0)
    series = ratio * _polynomial(ratio * ratio, _LOGARITHM)
    return multiply_add(to_floats(bits >> 52) - 1023.0, _LN2, series)
