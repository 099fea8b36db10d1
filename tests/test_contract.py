"""What every algorithm promises on every problem that it fits. The catalog names them all."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from mazega import Function, api
from mazega.catalog import ALGORITHMS, PROBLEMS
from mazega.engine.bits import format_bits
from mazega.engine.jit import Kernel
from mazega.engine.loop import Stop
from mazega.engine.run import Run
from mazega.errors import InputError
from mazega.resolver import algorithms_for, fitting

GENERATIONS = 6
load = cache(api.load)
PAIRS = [(target, name) for target in ("bob", *PROBLEMS) for name in algorithms_for(load(target))]


@pytest.fixture(params=PAIRS, ids="-".join)
def plan(request):
    return make_plan(*request.param)


@cache
def make_plan(target, name, **settings):
    short = {"algorithm": name, "population": 13, "generations": GENERATIONS, "keep_going": True}
    return api.plan(load(target), short | settings)


def finished(plan, seed=1):
    run = Run(plan, seed)
    run.advance()
    return run


def outcome(run):
    names = "rng", "genes", "scores", "fitness", "best", "curve"
    arrays = run.arrays()
    return [run.state.clock.tolist(), *(arrays[name].tobytes() for name in names)]


def score(objective, points):
    if not isinstance(objective.score, Kernel):
        return objective.score(points)
    scores = np.zeros(len(points))
    objective.score(points, scores, objective.data)
    return scores


def told(plan):
    """Run by ask and tell. Return the run and all the points that it asked about."""
    run, asked = Run(replace(plan, objective=plan.objective._replace(score=None)), 1), []
    while run.advance() == Stop.ASKING:
        asked.append(run.ask())
        run.tell(score(plan.objective, asked[-1]))
    return run, np.concatenate(asked)


def test_a_seed_gives_one_run_even_in_used_arrays(plan):
    run = finished(plan, seed=2)
    other = outcome(run)
    run.restart(1)
    run.advance()
    assert outcome(run) == outcome(finished(plan)) != other


def test_a_copy_resumes_from_any_step(plan):
    run = Run(plan, 1)
    for _ in range(12):
        run.step()
        run = run.copy()
    run.advance()
    assert outcome(run) == outcome(finished(plan))


def test_ask_and_tell_is_the_compiled_run_and_stays_in_bounds(plan):
    run, points = told(plan)
    assert outcome(run) == outcome(finished(plan))
    assert run.state.genes.shape == (13, plan.objective.genome.width)
    if (bounds := getattr(plan.problem, "bounds", None)) is not None:
        assert np.all((bounds[0] <= points) & (points <= bounds[1]))


@pytest.mark.parametrize("pair", PAIRS, ids="-".join)
def test_the_budget_of_evaluations_is_exact(pair):
    for budget in (5, 47):
        run, points = told(make_plan(*pair, generations=None, evaluations=budget))
        assert run.evaluations == len(points) == budget and Stop.EVALUATIONS in run.stop


def test_reported_scores_are_true(plan):
    run = finished(plan)
    problem, objective = plan.problem, run.phase.objective
    if problem.family == "maze":  # an archive's best is longer than a row of its population
        bits = format_bits(problem.chromosome(run.best))
        alone = {"algorithm": "classic", "population": 1, "bits": len(bits), "initial": bits}
        again = Run(api.plan(problem, alone, interactive=True), 0)
        again.advance(0)
        assert again.best_score == run.best_score
    else:
        assert score(objective, run.best.point[None]) == run.best_score
    if plan.settings["algorithm"] != "elites":
        assert np.array_equal(score(objective, run.decode(run.state.genes)), run.state.scores)


SHAPES = {
    "one bit": {"bits": 1},
    "65 bits": {"bits": 65},
    "one gene": {"bounds": [(-1, 2)]},
    "equal bounds": {"bounds": [(3, 3), (0.1, 0.3), (0, 0), (-7, -7), (-1e-3, 1e9)]},
}


@pytest.mark.parametrize("rate", [0, 1])
@pytest.mark.parametrize(
    ("shape", "name"),
    [(key, name) for key in SHAPES for name in algorithms_for(Function(None, **SHAPES[key]))],
)
def test_tiny_populations_odd_genomes_and_extreme_rates(shape, name, rate):
    def total(points):
        low, high = (0, 1) if problem.bounds is None else problem.bounds
        assert np.all((low <= points) & (points <= high))
        return points.sum(1)

    problem = Function(total, batch=True, **SHAPES[shape])
    used = api.plan(problem, {"algorithm": name}).settings
    rates = {key: rate for key in used if key.endswith("_rate") and key != "insertion_rate"}
    for population in (1, 2, 3):
        settings = rates | {"algorithm": name, "population": population, "keep_going": True}
        elite = {"elite": min(used["elite"], population - 1)} if "elite" in used else {}
        run = finished(api.plan(problem, settings | elite | {"generations": GENERATIONS}))
        assert run.generation == GENERATIONS and len(run.state.genes) == population
        scores = score(run.plan.objective, run.decode(run.state.genes))
        assert np.array_equal(scores, run.state.scores)


def test_every_algorithm_fits_something_and_every_bit_algorithm_fits_mazes():
    assert {name for _, name in PAIRS} == set(ALGORITHMS)
    assert all(fitting(load("bob"), name) for name in algorithms_for(load("square")))


def test_a_misfit_is_refused_with_those_that_fit():
    with pytest.raises(InputError, match=r"pso cannot work on bob\. These can: classic, .*gaot"):
        api.plan("bob", {"algorithm": "pso"})
