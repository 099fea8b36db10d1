"""Turning bit strings into numbers. A variable's first bit is its most significant."""

import math
from typing import NamedTuple

import numpy as np

from mazega.engine.jit import inline, kernel
from mazega.engine.lane_math import to_floats
from mazega.engine.lanes import (
    LANES,
    Lanes,
    at_most,
    multiply_add,
    read_column,
    repeat,
    write_column,
)
from mazega.engine.state import Array


class Layout(NamedTuple):
    """What each variable's bits stand for."""

    widths: Array
    scales: Array  # rows of the value of code 0, the step, the lower and the upper bound
    gray: bool


def lay_out(widths: Array, bounds: Array, scale: Array, gray: bool) -> Layout:
    """`scale` is the bounds themselves, or their logarithms."""
    steps = (scale[1] - scale[0]) / (2.0**widths - 1)
    return Layout(widths, np.array([scale[0], steps, bounds[0], bounds[1]]), gray)


@inline
def _read_word(genes: Array, row: int, word: int, gray: bool, before: Lanes) -> Lanes:
    """In Gray code, turn each bit into the XOR of all up to it. `before` is the last such word."""
    bits = read_column(genes, row, np.uint64(word))
    if gray:
        for shift in (1, 2, 4, 8, 16, 32):
            bits ^= bits >> shift
        bits ^= _spread_last_bit(before)
    return bits


@inline
def _spread_last_bit(bits: Lanes) -> Lanes:
    return repeat(np.uint64(0)) - (bits & 1)


@inline
def _decode(genes: Array, points: Array, layout: Layout, capped: bool) -> None:
    """Decode four chromosomes at a time.

    Gray code is undone a word at a time, as if the chromosome were one number. A variable's bits
    are then inverted if those before it have odd parity, and `parity` turns them back.
    """
    widths, scales, gray = layout
    for row in range(0, len(genes), LANES):
        parity = repeat(np.uint64(0))
        word, used, bits = 0, 0, _read_word(genes, row, 0, gray, parity)
        for variable in range(len(widths)):
            width, field = widths[variable], bits << used
            used += width
            if used >= 64 and word + 1 < genes.shape[1]:
                word, used = word + 1, used - 64
                bits = _read_word(genes, row, word, gray, bits)
                field |= bits >> (width - used)
            code = (field ^ parity) >> (64 - width)
            if gray:
                parity = _spread_last_bit(field >> (64 - width))
            value = multiply_add(to_floats(code), scales[1, variable], scales[0, variable])
            if capped:  # rounding can take the last code past the bound
                value = at_most(value, scales[3, variable])
            write_column(points, row, variable, value)


@kernel
def decode_linear(genes: Array, points: Array, layout: Layout) -> None:
    _decode(genes, points, layout, True)


@kernel
def decode_logarithmic(genes: Array, points: Array, layout: Layout) -> None:
    _decode(genes, points, layout, False)
    for row in range(len(genes)):
        for variable in range(points.shape[1]):
            low, high = layout.scales[2, variable], layout.scales[3, variable]
            value = math.copysign(math.exp(points[row, variable]), low)
            points[row, variable] = min(max(value, low), high)
