import numpy as np
import pytest

from mazega.engine.jit import kernel
from mazega.engine.sorting import mark_best


@kernel
def best_of(values, count, marks):
    mark_best(values, count, marks)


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
