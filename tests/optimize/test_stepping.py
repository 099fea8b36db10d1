import numpy as np
import pytest

import mazega
from mazega import InputError

BOX = [(-5, 5)] * 3


def bowl(x):
    return (x * x).sum(axis=-1)


PROBLEM = mazega.Function(bowl, BOX, batch=True)


@pytest.mark.parametrize("algorithm", ["refine", "sheffield"])
def test_every_generation_is_shown_once_and_watching_changes_nothing(algorithm):
    settings, seen = {"seed": 1, "generations": 12, "algorithm": algorithm}, []
    watched = mazega.solve(PROBLEM, callback=seen.append, **settings)
    assert [generation.nit for generation in seen] == list(range(13))
    assert watched.fun == seen[-1].fun == mazega.solve(PROBLEM, **settings).fun
    assert [g.fun for g in mazega.Evolution(PROBLEM, **settings)] == [g.fun for g in seen]
    for generation in seen:
        assert bowl(generation.population) == pytest.approx(generation.scores)
        assert bowl(generation.x) == pytest.approx(generation.fun)


def test_a_callback_cannot_spoil_the_run():
    def spoil(generation):
        generation.x[:] = generation.population[:] = generation.scores[:] = 0
        return 7  # as `file.write` would

    result = mazega.solve(PROBLEM, callback=spoil, seed=1, generations=9)
    assert (result.nit, result.fun) == (9, mazega.solve(PROBLEM, seed=1, generations=9).fun)


@pytest.mark.parametrize("stop", [lambda: True, lambda: np.True_, lambda: next(iter(()))])
def test_a_callback_stops_the_run(stop):
    result = mazega.solve(PROBLEM, callback=lambda generation: generation.nit == 4 and stop())
    assert (result.nit, result.success) == (4, False)
    assert "callback" in result.message


@pytest.mark.parametrize(("budget", "shown"), [(5, []), (40, [40]), (100, [40, 79])])
def test_a_generation_that_is_cut_short_is_not_shown(budget, shown):
    evolution = mazega.Evolution(PROBLEM, evaluations=budget)
    assert [generation.nfev for generation in evolution] == shown
    assert evolution.result().nfev == budget


def test_an_exception_only_pauses_an_evolution():
    calls = []

    def flaky(points):
        calls.append(len(points))
        if len(calls) == 4:
            raise KeyboardInterrupt
        return bowl(points)

    evolution = mazega.Evolution(mazega.Function(flaky, BOX, batch=True), seed=1, generations=6)
    with pytest.raises(InputError, match="no result yet"):
        evolution.result()
    with pytest.raises(KeyboardInterrupt):
        list(evolution)
    assert (evolution.result().nit, evolution.result().success) == (2, False)
    assert [generation.nit for generation in evolution] == [3, 4, 5, 6]
    assert evolution.result().fun == mazega.solve(PROBLEM, seed=1, generations=6).fun


def test_generations_count_on_when_auto_hands_over():
    evolution = mazega.Evolution("trap", seed=1)
    numbers = [generation.nit for generation in evolution]
    assert numbers == list(range(evolution.result().nit + 1))
    assert evolution.result().settings["algorithm"] == "elites"
    assert evolution.result().success


def test_ask_and_tell_refuse_to_get_out_of_step():
    optimizer = mazega.Optimizer(bits=9, maximize=True, evaluations=50)
    with pytest.raises(InputError, match="before each"):
        optimizer.tell(np.zeros(40))
    points = optimizer.ask()
    assert np.array_equal(points, optimizer.ask())
    with pytest.raises(InputError, match="for 40 points"):
        optimizer.tell([1, 2])
    optimizer.tell(points.sum(axis=1).tolist())
    with pytest.raises(InputError, match="before each"):
        optimizer.tell(np.zeros(10))
    assert (optimizer.result().fun, optimizer.done) == (points.sum(axis=1).max(), False)
    optimizer.tell(optimizer.ask().sum(axis=1))
    assert (optimizer.result().nfev, optimizer.done) == (50, True)
    with pytest.raises(InputError, match="has ended"):
        optimizer.ask()


def test_ask_and_tell_go_on_after_a_generation_of_nan():
    optimizer = mazega.Optimizer(BOX, generations=3)
    with pytest.raises(InputError, match="NaN"):
        optimizer.tell(np.full(len(optimizer.ask()), np.nan))
    while not optimizer.done:
        optimizer.tell(bowl(optimizer.ask()))
    assert optimizer.result().success
