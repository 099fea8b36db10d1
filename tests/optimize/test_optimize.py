import pickle
import subprocess
import sys
from fractions import Fraction

import numba
import numpy as np
import pytest

import mazega
from mazega import InputError
from mazega.engine.jit import Kernel

BOX = [(-5, 5), (1, 2), (3, 3)]
SHORT = {"seed": 3, "generations": 20}


class MineError(Exception):
    pass


def bowl(x):
    return x[0] * x[0] + x[1] * x[1] + x[2]


def bowls(points):
    return bowl(points.T)


@numba.njit
def spoiling_bowl(x):
    if x[2] == 4:
        raise MineError("four", x[2])
    score = x[0] * x[0] + x[1] * x[1] + x[2]
    x[0] = 99
    return score


@numba.njit
def spoiling_bowls(points):
    scores = np.zeros(len(points) - (points[0, 2] == 4))
    for row in range(len(scores)):
        scores[row] = points[row, 0] ** 2 + points[row, 1] ** 2 + points[row, 2]
        points[row, 0] = 99
    return scores


@numba.njit
def weigh(points):
    scores = np.zeros(len(points))
    for row in range(len(points)):
        for bit in range(points.shape[1]):
            scores[row] += points[row, bit] * (bit % 7 - 3)
    return scores


def same(first, second):
    return (first.fun, first.nfev, first.x.tolist()) == (second.fun, second.nfev, second.x.tolist())


def test_import_loads_nothing_heavy():
    code = "import sys, mazega; print({'numpy', 'numba'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_every_public_name_is_there_and_documented():
    for name in mazega.__all__:
        assert name in dir(mazega)
        assert getattr(mazega, name).__name__ == name
        assert getattr(mazega, name).__doc__
    assert not hasattr(mazega, "minimise")


def test_minimize_and_maximize_report_in_the_objective_s_own_sign():
    low, high = mazega.minimize(bowl, BOX, seed=1), mazega.maximize(bowl, BOX, seed=1)
    assert (low.fun, high.fun) == pytest.approx((4, 32), abs=1e-3)
    assert (bowl(low.x), bowl(high.x)) == (low.fun, high.fun)
    assert low.success


def test_a_result_repeats_pickles_and_prints():
    first = mazega.minimize(bowl, BOX, generations=5)
    assert same(first, mazega.minimize(bowl, BOX, seed=first.seed, **first.settings))
    assert same(first, pickle.loads(pickle.dumps(first)))
    assert f"nfev: {first.nfev}" in repr(first)


def test_bits_are_safe_to_do_sums_with():
    result = mazega.minimize(lambda bits: -(1000 * bits - 1).sum(), bits=70, seed=1)
    assert result.x.tolist() == [1] * 70
    assert result.fun == -70 * 999


@pytest.mark.parametrize("bits", [1, 64, 333])
def test_numba_sees_the_bits_that_python_sees(bits):
    expected = mazega.maximize(weigh.py_func, bits=bits, batch=True, **SHORT)
    assert same(expected, mazega.maximize(weigh, bits=bits, batch=True, **SHORT))
    assert expected.x.tolist() == expected.solution["x"]
    assert weigh.py_func(expected.x[None]) == [expected.fun]


def test_bits_beside_bounds_code_the_numbers():
    result = mazega.maximize(lambda x: x[0], [(0, 7)], bits=3, algorithm="sheffield", **SHORT)
    assert (result.x.tolist(), result.settings["bits"]) == ([7], 3)


def test_every_form_of_objective_gives_one_run_even_if_it_spoils_its_argument():
    expected = mazega.minimize(bowl, BOX, **SHORT)
    for function, batch in (spoiling_bowl, False), (spoiling_bowls, True):
        problem = mazega.Function(function, BOX, batch=batch)
        assert isinstance(problem.objective("reals", {}).score, Kernel)
        assert same(expected, mazega.solve(problem, **SHORT))
        assert same(expected, mazega.minimize(function.py_func, BOX, batch=batch, **SHORT))
    optimizer = mazega.Optimizer(BOX, **SHORT)
    while not optimizer.done:
        optimizer.tell(spoiling_bowls.py_func(optimizer.ask()))
    assert same(expected, optimizer.result())


@pytest.mark.parametrize("budget", [1, 39, 40, 41, 1234])
def test_a_budget_is_exact_and_points_are_inside_the_bounds(budget):
    seen = []
    result = mazega.minimize(lambda x: seen.append(x) or bowl(x), BOX, evaluations=budget)
    assert len(seen) == result.nfev == budget
    assert result.fun == min(map(bowl, seen))
    low, high = np.transpose(BOX)
    assert ((low <= seen) & (seen <= high)).all()


def test_a_goal_decides_success():
    assert mazega.minimize(bowl, BOX, goal=5, **SHORT).success
    assert not mazega.minimize(bowl, BOX, goal=3, **SHORT).success
    assert not mazega.minimize(lambda x: np.inf, BOX, **SHORT).success


def test_initial_points_are_scored_exactly():
    start = np.array([1 / 3, 1.1, 3])
    assert mazega.minimize(bowl, BOX, initial=[start], evaluations=1).x.tolist() == start.tolist()


@pytest.mark.parametrize(
    "error", [MineError(1), ValueError(), StopIteration(), InputError("--seed")]
)
@pytest.mark.parametrize("batch", [False, True])
def test_an_exception_arrives_intact(error, batch):
    def failing(x):
        raise error

    arguments = error.args
    with pytest.raises(type(error)) as caught:
        mazega.minimize(failing, BOX, batch=batch, callback=print)
    assert caught.value is error
    assert error.args == arguments


def test_numba_s_exceptions_arrive_too():
    with pytest.raises(MineError) as caught:
        mazega.minimize(spoiling_bowl, [(4, 4)] * 3)
    assert caught.value.args == ("four", 4.0)
    with pytest.raises(InputError, match="one score for each row"):
        mazega.minimize(spoiling_bowls, [(4, 4)] * 3, batch=True)
    with pytest.raises(numba.TypingError, match="nonsense"):
        mazega.minimize(numba.njit(lambda x: x.nonsense), BOX)
    with pytest.raises(InputError, match=r"shape \(3,\)"):
        mazega.minimize(numba.njit(lambda x: x), BOX)


@pytest.mark.parametrize("junk", [None, "1.5", 1j, np.complex128(1), [1, 2], {}, [[1], 2]])
def test_junk_is_refused(junk):
    with pytest.raises(InputError, match="lambda returned"):
        mazega.minimize(lambda x: junk, BOX)
    with pytest.raises(InputError, match="lambda returned"):
        mazega.minimize(lambda points: [junk] * len(points), BOX, batch=True)


@pytest.mark.parametrize("score", [1, True, np.float32(1), np.ones(1), (1.0,), Fraction(1)])
def test_any_one_real_number_is_a_score(score):
    assert mazega.minimize(lambda x: score, BOX, generations=1).fun == 1
    assert mazega.minimize(lambda p: [score] * len(p), BOX, batch=True, generations=1).fun == 1


def test_a_batch_that_forgot_its_axis_is_refused():
    with pytest.raises(InputError, match="for 40 points"):
        mazega.minimize(np.sum, BOX, batch=True)


def test_nan_ranks_last_and_is_counted():
    result = mazega.minimize(lambda x: bowl(x) if x[0] > 1 else np.nan, BOX, **SHORT)
    assert result.x[0] > 1
    assert 0 < result.nans < result.nfev
    with pytest.raises(InputError, match="NaN"):
        mazega.minimize(lambda x: np.nan, BOX)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"bounds": BOX, "populaton": 5}, "Did you mean population"),
        ({"bounds": BOX, "mutation_rate": 2}, "^mutation_rate must be"),
        ({"bounds": BOX, "inertia": 0.5, "algorithm": "real"}, "^inertia is not used"),
        ({"bounds": BOX, "dimensions": 3}, "^dimensions is not a setting"),
        ({"bounds": BOX, "callback": 3}, "callback must be"),
        ({"bits": 8, "algorithm": "pso"}, "These can"),
        ({"bits": 10**6, "population": 1000}, "Lower population or bits"),
        ({"bits": 0}, "^bits must be"),
        ({}, "either bounds"),
        ({"bounds": (-5, 5)}, "pair for each"),
        ({"bounds": []}, "pair for each"),
        ({"bounds": [(0, 1), (0,)]}, "pair for each"),
        ({"bounds": [(0, 1), (2, 1)]}, "variable 2"),
        ({"bounds": [(0, None)]}, "finite"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        mazega.minimize(bowl, **arguments)


def test_solve_is_the_command_s_run(cli):
    result = mazega.solve("bob", seed=7)
    assert result.success
    assert "".join(map(str, result.x)) == result.solution["chromosome"]
    assert result.solution["chromosome"] in cli("solve", "bob", "--seed", 7, "--json")[1]
    with pytest.raises(InputError, match="use minimize"):
        mazega.solve(bowl)


def test_a_maze_may_be_built_from_lists():
    maze = mazega.Maze([[0, 0], [1, 0]], [0, 0], [[1, 1]])
    assert mazega.solve(maze).solution["moves"][-2:] == "ES"


@pytest.mark.parametrize(
    "maze",
    [
        mazega.Maze([0, 0], (0, 0), ((0, 1),)),
        mazega.Maze([[0, 0], [0]], (0, 0), ((0, 1),)),
        mazega.Maze([[0, 2]], (0, 0), ((0, 1),)),
        mazega.Maze([[0, 0]], (0, 0), ((0, 9),)),
        mazega.Maze([[0, 0]], (0, -1), ((0, 1),)),
        mazega.Maze([[0, 0]]),
    ],
)
def test_an_unsound_maze_is_refused(maze):
    with pytest.raises(InputError):
        mazega.solve(maze)


@pytest.mark.parametrize("batch", [False, True])
def test_a_masked_score_counts_as_nan(batch):
    def root(x):
        return np.ma.sqrt(x[..., 0]) + 1

    result = mazega.minimize(root, [(-1, 1)], batch=batch, seed=1, generations=20)
    assert result.nans and result.fun == root(result.x) >= 1


def test_a_recompiled_numba_function_is_the_one_that_runs():
    centre = np.array([0.25])

    @numba.njit
    def distance(x):
        return abs(x[0] - centre[0])

    for value in (0.25, -0.5):
        centre[0] = value
        distance.recompile()
        assert mazega.minimize(distance, [(-1, 1)], seed=1).x == pytest.approx(centre, abs=1e-3)
