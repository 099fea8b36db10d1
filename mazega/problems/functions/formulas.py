"""The test functions. Each kernel scores four points at a time; see `mazega.engine.lanes`."""

import math

from mazega.engine.jit import inline, kernel
from mazega.engine.lane_math import exp, sin, sin_pi, sin_pi_but_for_sign
from mazega.engine.lanes import (
    LANES,
    Lanes,
    absolute,
    read_column,
    repeat,
    sqrt,
    sum_rows,
    write,
)
from mazega.engine.parts import Nothing
from mazega.engine.state import Array


@inline
def _square(x: Lanes) -> Lanes:
    return x * x


@inline
def _schwefel_term(x: Lanes) -> Lanes:
    return x * sin(sqrt(absolute(x)))


@inline
def _ripple(x: Lanes) -> Lanes:
    return _square(sin_pi_but_for_sign(x))


@kernel
def sphere(points: Array, scores: Array, data: Nothing) -> None:
    for row in range(0, len(points), LANES):
        write(scores, row, sum_rows(points, row, _square))


@kernel
def peak(points: Array, scores: Array, data: Nothing) -> None:
    for row in range(0, len(points), LANES):
        write(scores, row, repeat(1.0) / (sum_rows(points, row, _square) + 1.0))


@kernel
def sine(points: Array, scores: Array, data: Nothing) -> None:
    for row in range(0, len(points), LANES):
        x = read_column(points, row, 0)
        write(scores, row, x * sin_pi(x * 10.0) + 2.0)


@kernel
def xsinx(points: Array, scores: Array, data: Nothing) -> None:
    for row in range(0, len(points), LANES):
        x = read_column(points, row, 0)
        write(scores, row, x * sin(x) + 1.0)


@kernel
def shubert(points: Array, scores: Array, data: Nothing) -> None:
    """The product over variables of Σ i·cos((i + 1)x + i), for i from 1 to 5."""
    for row in range(0, len(points), LANES):
        product = repeat(1.0)
        for variable in range(points.shape[1]):
            x, total = read_column(points, row, variable), repeat(0.0)
            for i in range(1, 6):
                total += sin(x * (i + 1) + (i + math.pi / 2)) * i
            product *= total
        write(scores, row, product)


@kernel
def schwefel(points: Array, scores: Array, data: Nothing) -> None:
    for row in range(0, len(points), LANES):
        write(scores, row, repeat(0.0) - sum_rows(points, row, _schwefel_term))


@kernel
def ackley(points: Array, scores: Array, data: Nothing) -> None:
    """20 + e - 20·exp(-0.2·√mean(x²)) - exp(mean(cos 2πx)), with cos 2πx as 1 - 2·sin²(πx)."""
    size = points.shape[1]
    for row in range(0, len(points), LANES):
        squares, ripples = sum_rows(points, row, _square), sum_rows(points, row, _ripple)
        funnel = repeat(1.0) - exp(sqrt(squares * (1.0 / size)) * -0.2)
        roughness = repeat(1.0) - exp(ripples * (-2.0 / size))
        write(scores, row, funnel * 20.0 + roughness * math.e)
