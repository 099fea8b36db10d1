"""The test functions. Each kernel scores four points at a time; see `mazega.engine.lanes`."""

import math

from mazega.engine.jit import inline, kernel
from mazega.engine.lane_math import exp, sin, sin_pi
from mazega.engine.lanes import (
    LANES,
    Lanes,
    absolute,
    multiply_add,
    read_column,
    repeat,
    sqrt,
    write,
)
from mazega.engine.parts import Nothing
from mazega.engine.state import Array


@inline
def _sum_of_squares(points: Array, row: int) -> Lanes:
    total = repeat(0.0)
    for variable in range(points.shape[1]):
        x = read_column(points, row, variable)
        total += x * x
    return total


@kernel
def sphere(points: Array, scores: Array, data: Nothing) -> None:
    for row in range(0, len(points), LANES):
        write(scores, row, _sum_of_squares(points, row))


@kernel
def peak(points: Array, scores: Array, data: Nothing) -> None:
    for row in range(0, len(points), LANES):
        write(scores, row, repeat(1.0) / (_sum_of_squares(points, row) + 1.0))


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
        total = repeat(0.0)
        for variable in range(points.shape[1]):
            x = read_column(points, row, variable)
            total -= x * sin(sqrt(absolute(x)))
        write(scores, row, total)


@kernel
def ackley(points: Array, scores: Array, data: Nothing) -> None:
    """20 + e - 20·exp(-0.2·√mean(x²)) - exp(mean(cos 2πx)), with cos 2πx as 1 - 2·sin²(πx)."""
    size = points.shape[1]
    for row in range(0, len(points), LANES):
        squares = ripples = repeat(0.0)
        for variable in range(size):
            x = read_column(points, row, variable)
            wave = sin_pi(x)
            squares, ripples = multiply_add(x, x, squares), multiply_add(wave, wave, ripples)
        funnel = repeat(1.0) - exp(sqrt(squares * (1.0 / size)) * -0.2)
        roughness = repeat(1.0) - exp(ripples * (-2.0 / size))
        write(scores, row, funnel * 20.0 + roughness * math.e)
