import numpy as np
import pytest

from mazega.engine.jit import kernel
from mazega.engine.lane_math import exp, log, sin_pi
from mazega.engine.lanes import LANES, read, write
from mazega.engine.sorting import mark_best

PI = np.longdouble("3.14159265358979323846264338327950288")


@kernel
def tabulate(xs, sines, exponentials, logarithms):
    for index in range(0, len(xs), LANES):
        write(sines, index, sin_pi(read(xs, index)))
        write(exponentials, index, exp(read(xs, index)))
        write(logarithms, index, log(read(xs, index)))


@kernel
def best_of(values, count, marks):
    mark_best(values, count, marks)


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


def awkward(size, seed):
    rng = np.random.default_rng(seed)
    return rng.choice([-np.inf, np.inf, 0.0, *rng.normal(size=size)], size)


@pytest.mark.parametrize("size", [1, 2, 5, 40, 128, 129, 700])
def test_sorting_is_numpys_stable_sort(toy, size):
    run = toy(population=size, selection="rank")
    run.state.fitness[:] = fitness = awkward(size, size)
    run.step()
    assert np.array_equal(run.state.order, np.argsort(-fitness, kind="stable"))


@pytest.mark.parametrize("count", range(8))
def test_the_best_are_those_that_a_stable_sort_puts_first(count):
    for seed in range(40):
        values = awkward(count + seed % 9, seed)
        marks = np.full(len(values), 7)
        best_of(values, count, marks)
        best = np.argsort(-values, kind="stable")[:count]
        assert np.array_equal(marks, np.isin(np.arange(len(values)), best))


@pytest.mark.parametrize("stale", [False, True])
def test_survivors_are_the_same_whether_or_not_the_ranking_still_holds(toy, apply, stale):
    run = toy(population=20, selection="rank", gap=0.7)
    state, sort, reinsert = run.state, apply(run, "selection"), apply(run, "reinsertion")
    for seed in range(30):
        state.fitness[:] = awkward(20, seed)
        sort()
        if stale:
            state.fitness[seed % 20] = state.fitness[7]
        replaced = np.argsort(-state.fitness, kind="stable")[6:]
        reinsert()
        assert state.places[:14].tolist() == sorted(replaced)
