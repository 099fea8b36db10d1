import numpy as np
import pytest

from mazega.engine.jit import inline, kernel
from mazega.engine.lane_math import exp, log, sin_pi
from mazega.engine.lanes import LANES, read, sum_rows, write

PI = np.longdouble("3.14159265358979323846264338327950288")


@kernel
def tabulate(xs, sines, exponentials, logarithms):
    for index in range(0, len(xs), LANES):
        write(sines, index, sin_pi(read(xs, index)))
        write(exponentials, index, exp(read(xs, index)))
        write(logarithms, index, log(read(xs, index)))


def table(xs):
    columns = np.zeros((3, len(xs)))
    tabulate(xs, *columns)
    return columns


def ulps(ours, true):
    return np.max(np.abs(ours - true) / np.spacing(np.abs(true).astype(float)))


def test_sine_exponential_and_logarithm_are_right_to_a_few_ulps():
    rng = np.random.default_rng(0)
    xs = rng.uniform(-1, 1, 50_001) * 10.0 ** rng.uniform(-6, np.log10(700), 50_001)
    sines, exponentials, _ = table(xs)
    wide = xs.astype(np.longdouble)
    assert ulps(sines, (-1) ** np.rint(xs) * np.sin(PI * (wide - np.rint(xs)))) < 6
    assert ulps(exponentials, np.exp(wide)) < 3
    xs = np.concatenate([rng.random(20_000), 10.0 ** rng.uniform(-300, 300, 20_000)])
    assert ulps(table(xs)[2], np.log(xs.astype(np.longdouble))) < 4


def test_exact_values():
    sines, exponentials, logarithms = table(np.array([0.0, 1.0, -32.0]))
    assert not sines.any() and exponentials[0] == 1 and logarithms[1] == 0


@inline
def cube(x):
    return x * x * x


@kernel
def add_cubes(rows, sums):
    for row in range(0, len(rows), LANES):
        write(sums, row, sum_rows(rows, row, cube))


@pytest.mark.parametrize("shape", [(1, 1), (3, 4), (4, 3), (5, 9), (10, 30)])
def test_sums_of_rows_of_any_shape(shape):
    rows, sums = np.random.default_rng(0).integers(-9, 9, shape).astype(float), np.zeros(shape[0])
    add_cubes(rows, sums)
    assert np.array_equal(sums, (rows**3).sum(1))
