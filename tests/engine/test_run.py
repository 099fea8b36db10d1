import itertools

import numba
import numpy as np
import pytest

from mazega import api
from mazega.engine.bits import unpack
from mazega.engine.breeding import breed
from mazega.engine.loop import Stop
from mazega.engine.random import random_word
from mazega.errors import InputError


def same(first, second):
    names = ("genes", "scores", "best", "rng", "clock")
    return all(first.arrays()[name].tobytes() == second.arrays()[name].tobytes() for name in names)


def test_the_generator_gives_splitmix64s_published_numbers():
    draw, rng = numba.njit(lambda rng: random_word(rng)), np.array([1234567], np.uint64)
    assert [draw(rng) for _ in range(2)] == [6457827717110365317, 3203168211198807973]


def test_watching_does_not_change_a_run(toy):
    plain, recorded, traced, stepped = (toy(generations=12, elite=2) for _ in range(4))
    assert plain.advance() == Stop.GENERATIONS
    recorded.record(100)
    while not traced.advance(0):
        traced = traced.copy()
        breed(traced)
    while not stepped.step():
        stepped.summary()
    assert same(plain, recorded) and same(plain, traced) and same(plain, stepped)


def test_restart_equals_a_new_run(toy):
    used, new = toy(seed=1, generations=5), toy(seed=2, generations=5)
    used.advance()
    used.restart(2)
    used.advance()
    new.advance()
    assert same(used, new)


@pytest.mark.parametrize("population", [1, 2, 3, 7])
@pytest.mark.parametrize("bits", [1, 2, 65])
def test_tiny_runs_keep_their_size_and_true_scores(toy, population, bits):
    crossovers = ("one-point", "two-point", "multi-point", "uniform")
    for crossover, rate, elite in itertools.product(crossovers, (0, 1), {0, population - 1}):
        rates = {"crossover_rate": rate, "mutation_rate": rate, "inversion_rate": rate}
        run = toy(population=population, bits=bits, crossover=crossover, elite=elite, **rates)
        run.advance(4)
        assert run.evaluations == population + 4 * (population - elite)
        assert (
            unpack(run.state.genes, 64 * run.state.genes.shape[1]).sum(1) == run.state.scores
        ).all()


@pytest.mark.parametrize("maximise", [True, False])
def test_the_best_ever_is_kept_in_the_problems_units(toy, maximise):
    seen = []

    def score(bits):
        seen.extend(scores := bits.sum(1) - 100.0)
        return scores

    run = toy(score, maximise, mutation_rate=0.5, generations=20)
    run.advance()
    assert run.best_score == (max if maximise else min)(seen)
    assert unpack(run.best.genes, 70).sum() - 100.0 == run.best_score
    assert run.state.clock.best_evaluation == seen.index(run.best_score) + 1


@pytest.mark.parametrize("budget", [1, 139, 140, 141, 1000])
def test_the_budget_is_exact_and_can_be_raised(toy, budget):
    scored = []
    run = toy(lambda bits: scored.append(len(bits)) or bits.sum(1), evaluations=budget)
    assert run.advance() == Stop.EVALUATIONS
    assert sum(scored) == run.evaluations == budget
    run, unbroken = (
        run.changed(api.plan(run.plan.problem, {"evaluations": 2000})),
        toy(evaluations=2000),
    )
    run.advance()
    unbroken.advance()
    assert same(run, unbroken)


def test_stall_goal_and_keep_going(toy):
    run = toy(lambda bits: np.ones(len(bits)), stall=7)
    assert (run.advance(), run.generation, run.solved) == (Stop.STALL, 7, None)
    run = toy(goal=50)
    assert run.advance() == Stop.GOAL and run.solved and run.best_score >= 50
    run = toy(goal=50, stall=1, generations=60, keep_going=True)
    assert (run.advance(), run.generation) == (Stop.GENERATIONS, 60)


def test_nan_is_counted_and_never_the_best(toy):
    run = toy(lambda bits: np.where(bits[:, 0], np.nan, bits.sum(1)), generations=0)
    assert run.state.clock.nans == np.isnan(run.state.scores).sum() > 0
    assert run.best_score == np.nanmax(run.state.scores)
    with pytest.raises(InputError, match="Every score in generation 0 is NaN"):
        toy(lambda bits: np.full(len(bits), np.nan))


@pytest.mark.parametrize("reinsertion", ["worst", "random"])
def test_the_elite_survive_and_the_best_children_enter(toy, reinsertion):
    weights = np.random.default_rng(0).random(70)
    settings = {"population": 40, "gap": 0.9, "insertion_rate": 0.5, "elite": 3}
    run = toy(lambda bits: bits @ weights, reinsertion=reinsertion, **settings)
    events = breed(run)
    entered = events.places >= 0
    assert (len(entered), entered.sum()) == (36, 18)
    scores = unpack(events.children, 70) @ weights
    assert scores[entered].min() >= scores[~entered].max()
    assert (run.state.genes[events.places[entered]] == events.children[entered]).all()
    survivors = set(range(40)) - set(events.places[entered])
    ranked = np.argsort(-events.scores)
    assert set(ranked[:3]) <= survivors
    assert (survivors == set(ranked[:22])) == (reinsertion == "worst")


def test_breeding_reports_the_true_events(toy):
    run = toy(mutation_rate=0.02)
    events = breed(run)
    parents = unpack(events.genes[events.parents], 70)
    tails = np.arange(70) >= np.repeat(events.cuts[:, :1], 2, axis=0)
    assert (
        unpack(events.crossed, 70) == np.where(tails, parents[np.arange(140) ^ 1], parents)
    ).all()
    assert (events.children == run.state.genes).all() and (events.children != events.crossed).any()
    assert events.shares == pytest.approx(events.scores / events.scores.sum())


@pytest.mark.parametrize("population", [3, 600])
def test_history_equals_numpys_figures(toy, population):
    run = toy(population=population)
    (row,) = run.record(1)
    ones, scores = unpack(run.state.genes, 70).mean(0), run.state.scores
    expected = 1, 2 * population, scores.max(), scores.mean(), run.best_score
    assert row.tolist() == pytest.approx((*expected, np.mean(4 * ones * (1 - ones))))


def test_new_scores_replace_the_stale_ones(toy):
    run = toy(elite=5)
    run.advance(30)
    other = toy(lambda bits: -1.0 * bits.sum(1), elite=5)
    changed = run.changed(other.plan)
    assert changed.generation == 30
    assert (changed.state.scores == -run.state.scores).all()
    assert changed.best_score == changed.state.scores.max()


def test_a_run_cannot_change_its_sizes(toy):
    for other in (toy(population=10), toy(bits=72)):
        with pytest.raises(InputError, match="Start a new one"):
            toy().changed(other.plan)
