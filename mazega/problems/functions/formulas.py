"""The test functions, as kernels that score a row of `points` at a time."""

import math

from mazega.engine.jit import inline, kernel
from mazega.engine.parts import Nothing
from mazega.engine.state import Array


@inline
def _sum_of_squares(point: Array) -> float:
    total = 0.0
    for x in point:
        total += x * x
    return total


@kernel
def sphere(points: Array, scores: Array, data: Nothing) -> None:
    for row in range(len(points)):
        scores[row] = _sum_of_squares(points[row])


@kernel
def peak(points: Array, scores: Array, data: Nothing) -> None:
    for row in range(len(points)):
        scores[row] = 1.0 / (1.0 + _sum_of_squares(points[row]))


@kernel
def sine(points: Array, scores: Array, data: Nothing) -> None:
    for row in range(len(points)):
        scores[row] = points[row, 0] * math.sin(10.0 * math.pi * points[row, 0]) + 2.0


@kernel
def xsinx(points: Array, scores: Array, data: Nothing) -> None:
    for row in range(len(points)):
        scores[row] = points[row, 0] * math.sin(points[row, 0]) + 1.0


@kernel
def shubert(points: Array, scores: Array, data: Nothing) -> None:
    for row in range(len(points)):
        product = 1.0
        for x in points[row]:
            total = 0.0
            for i in range(1, 6):
                total += i * math.cos((i + 1) * x + i)
            product *= total
        scores[row] = product


@kernel
def schwefel(points: Array, scores: Array, data: Nothing) -> None:
    for row in range(len(points)):
        total = 0.0
        for x in points[row]:
            total -= x * math.sin(math.sqrt(abs(x)))
        scores[row] = total


@kernel
def ackley(points: Array, scores: Array, data: Nothing) -> None:
    size = points.shape[1]
    for row in range(len(points)):
        ripples = 0.0
        for x in points[row]:
            ripples += math.cos(2.0 * math.pi * x)
        funnel = math.exp(-0.2 * math.sqrt(_sum_of_squares(points[row]) / size))
        scores[row] = 20.0 * (1.0 - funnel) + (math.e - math.exp(ripples / size))
