"""The Python API: solve a maze or problem, or minimise or maximise one's own function."""

from collections.abc import Callable
from typing import Any

from mazega.api import Target
from mazega.optimize.arguments import function_problem
from mazega.optimize.results import Generation, Result
from mazega.optimize.stepping import Callback, Evolution, Optimizer
from mazega.problems.python.problem import Bounds

__all__ = ["Evolution", "Generation", "Optimizer", "Result", "maximize", "minimize", "solve"]


def solve(target: Target, *, callback: Callback | None = None, **settings: Any) -> Result:
    """Make the run that `mazega solve` would.

    Args:
        target: A bundled maze's or problem's name, a maze file, a saved run, a `Maze` or a
            `Function`.
        callback: Is shown each `Generation`, and returns True to stop the search.
        **settings: Any of `mazega solve --help`, with underscores: `seed=1, mutation_rate=0.01`.

    Raises:
        InputError: For an unknown setting, a bad value or a bad file.
    """
    return Evolution(target, **settings).finish(callback)


def minimize(
    function: Callable[[Any], Any],
    bounds: Bounds | None = None,
    *,
    bits: int | None = None,
    batch: bool = False,
    callback: Callback | None = None,
    **settings: Any,
) -> Result:
    """Search for the point with the lowest score.

    Args:
        function: Takes a point, as a 1-D array, and returns its score. A numba function is
            compiled into the search. Whatever it raises reaches the caller.
        bounds: A (low, high) pair for each variable.
        bits: Without bounds, points are this many 0s and 1s. With bounds, it is the length of the
            chromosome that codes them, for an `algorithm` that works on bits.
        batch: The function takes a row for each point, and returns a score for each row.
        callback: Is shown each `Generation`, and returns True to stop the search.
        **settings: Any of `mazega solve --help`, with underscores. `evaluations=N` is an exact
            budget, `goal=SCORE` stops at that score, and `seed=N` repeats a run.

    Raises:
        InputError: For an unknown setting, a bad value, or a score that is not a number.
    """
    problem, settings = function_problem(function, bounds, bits, settings, batch=batch)
    return solve(problem, callback=callback, **settings)


def maximize(
    function: Callable[[Any], Any],
    bounds: Bounds | None = None,
    *,
    bits: int | None = None,
    batch: bool = False,
    callback: Callback | None = None,
    **settings: Any,
) -> Result:
    """Search for the point with the highest score. The arguments are those of `minimize`."""
    problem, settings = function_problem(
        function, bounds, bits, settings, batch=batch, maximize=True
    )
    return solve(problem, callback=callback, **settings)
