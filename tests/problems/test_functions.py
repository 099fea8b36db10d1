import json

import numpy as np
import pytest

from mazega import api
from mazega.engine.breeding import breed
from mazega.engine.parts import Nothing
from mazega.engine.run import Run

SHUBERT_MINIMA = [
    place
    for a in (-7.08350640765, -0.800321100472, 5.48286420671)
    for b in (-7.70831373550, -1.42512842832, 4.85805687886)
    for place in ([a, b], [b, a])
]


def shubert(x):
    return np.prod(sum(i * np.cos((i + 1) * x + i) for i in range(1, 6)), axis=1)


def ackley(x):
    funnel = np.exp(-0.2 * np.sqrt((x**2).mean(1)))
    return 20 + np.e - 20 * funnel - np.exp(np.cos(2 * np.pi * x).mean(1))


# The formula, the optimum and where it is.
FUNCTIONS = {
    "square": (lambda x: x[:, 0] ** 2, 961, [[31]]),
    "sine": (lambda x: (x * np.sin(10 * np.pi * x) + 2)[:, 0], 3.85027376677, [[1.85054746606]]),
    "xsinx-max": (lambda x: (x * np.sin(x) + 1)[:, 0], 2.81970574116, [[2.02875783811]]),
    "xsinx-min": (lambda x: (x * np.sin(x) + 1)[:, 0], -3.81446988971, [[4.91318043943]]),
    "peak": (lambda x: 1 / (1 + (x**2).sum(1)), 1, [[0] * 4]),
    "sphere": (lambda x: (x**2).sum(1), 0, [[0] * 20]),
    "shubert": (shubert, -186.730908831, SHUBERT_MINIMA),
    "schwefel": (
        lambda x: -(x * np.sin(np.sqrt(np.abs(x)))).sum(1),
        -837.965774545,
        [[420.968746360] * 2],
    ),
    "ackley": (ackley, 0, [[0, 0]]),
}


def evaluate(problem, points):
    scores = np.zeros(len(points))
    problem.formula(np.array(points, float), scores, Nothing())
    return scores


@pytest.mark.parametrize("name", FUNCTIONS)
def test_formula_and_optimum(name):
    formula, optimum, places = FUNCTIONS[name]
    problem = api.load(name)
    assert problem.optimum == pytest.approx(optimum, abs=1e-9)
    np.testing.assert_allclose(evaluate(problem, places), problem.optimum, rtol=1e-14, atol=0)
    points = np.random.default_rng(0).uniform(*problem.bounds, (5003, problem.dimensions))
    scores = evaluate(problem, points)
    np.testing.assert_allclose(scores, formula(points), atol=1e-14 * np.abs(scores).max(), rtol=0)
    assert np.all(scores <= optimum if problem.maximise else scores >= optimum)


@pytest.mark.parametrize("name", ["peak", "sphere", "schwefel", "ackley"])
@pytest.mark.parametrize("dimensions", [1, 13])
def test_other_dimensions(name, dimensions):
    run = api.start(name, {"dimensions": dimensions, "seed": 0})
    run.advance()
    assert run.solved
    assert FUNCTIONS[name][0](run.best.point[None]) == pytest.approx(run.best_score, abs=1e-10)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_defaults_solve_99_of_100_seeds(name):
    run, solved = Run(api.plan(name), 0), 0
    for seed in range(100):
        run.restart(seed)
        run.advance()
        solved += abs(run.best_score - FUNCTIONS[name][1]) <= 1e-3
    assert solved >= 99


@pytest.mark.parametrize(
    ("name", "best"),
    [("sine", 3.85027376559), ("sphere", 4.76838e-6), ("ackley", 1.2212e-4)],
)
def test_the_best_that_twenty_bits_can_hold(name, best):
    run = api.start(name, {"keep_going": True, "seed": 0})
    run.advance()
    assert run.best_score == pytest.approx(best, rel=1e-11 if name == "sine" else 1e-5)


def test_the_lectures_table():
    initial = "01101,11000,01000,10011"
    run = api.start("square", {"preset": "source", "initial": initial, "seed": 0})
    events = breed(run)
    assert run.decode(events.genes)[:, 0].tolist() == [13, 24, 8, 19]
    assert events.scores.tolist() == [169, 576, 64, 361]
    np.testing.assert_allclose(events.shares, [0.14, 0.49, 0.06, 0.31], atol=0.006)
    assert len(events.children) == 4 and set(events.places) == {-1, 0, 2}


@pytest.mark.parametrize(("name", "offset", "sign"), [("xsinx-max", 6, 1), ("xsinx-min", 4, -1)])
def test_the_sources_fitness_for_xsinx(name, offset, sign):
    run = api.start(name, {"preset": "source", "seed": 0})
    events = breed(run)
    x = run.decode(events.genes)[:, 0]
    fitness = offset + sign * x * np.sin(x)
    np.testing.assert_allclose(events.shares, fitness / fitness.sum())


def test_the_sources_sphere_breeds_36_of_40_for_500_generations():
    run = api.start("sphere", {"preset": "source", "keep_going": True})
    run.advance()
    assert run.evaluations == 40 + 36 * 500
    wanted = {"bits": 400, "encoding": "gray", "mutation_rate": 0.7 / 400, "crossover_rate": 0.7}
    assert wanted.items() <= run.plan.settings.items()


def test_solve_gives_the_value_the_place_and_the_gap(cli):
    status, text, _ = cli("solve", "square", "--seed", 1)
    assert status == 0 and "Best value: 961\nAt: x = 31\nGap: 0 from the maximum, 961" in text
    result = json.loads(cli("solve", "sphere", "--generations", 3, "--json")[1])
    assert np.sum(np.square(result["solution"]["x"])) == pytest.approx(result["best"])
    assert result["solved"] is False and result["solution"]["gap"] == result["best"]
