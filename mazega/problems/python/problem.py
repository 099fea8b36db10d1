"""A user's own function, of numbers between bounds or of bits, as a problem for the engine."""

import reprlib
from collections.abc import Callable
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from mazega.engine.bits import Bits
from mazega.engine.coding import check_bounds, code_numbers, coding_defaults
from mazega.engine.genome import Genome
from mazega.engine.problem import NO_SETTINGS, Best, Objective, Problem
from mazega.engine.state import Array, Settings
from mazega.errors import InputError
from mazega.maze.printout import abridged
from mazega.problems.functions.report import coordinates, report_best
from mazega.problems.python.kernels import Width, compiled_scorer
from mazega.problems.python.scoring import as_points, python_scorer
from mazega.values import Number

MAX_UNPACKED = 250_000_000
"""Bits in a generation that Python scores. As int64 they take 2 GB."""

_BITS = Number(1, 1_000_000, whole=True)


class Box(Protocol):
    """Bounds as scipy and ioh keep them."""

    @property
    def lb(self) -> Any: ...
    @property
    def ub(self) -> Any: ...


type Bounds = ArrayLike | Box
"""A (low, high) pair for each variable, or an object with the arrays `lb` and `ub`."""


class Function(Problem):
    """A function to minimise or maximise, for `solve`, `Evolution` and `mazega solve FILE.py:NAME`.

    Args:
        function: Takes a point, as a 1-D array, and returns its score. A numba function is
            compiled into the search. None leaves the scoring to ask and tell.
        bounds: A (low, high) pair for each variable. Points are then float64.
        bits: In place of bounds, the number of bits. Points are then 0s and 1s, as int64.
        batch: The function takes a row for each point, and returns a score for each row.
        maximize: Higher scores are better.
        optimum: The best possible score, if it is known. A run stops when it gets there.
        tolerance: How close to the optimum counts as solved.
        name: What reports call the problem. By default it is the function's name.
    """

    family = "python"

    def __init__(
        self,
        function: Callable[[Any], Any] | None,
        bounds: Bounds | None = None,
        *,
        bits: int | None = None,
        batch: bool = False,
        maximize: bool = False,
        optimum: float | None = None,
        tolerance: float = 1e-3,
        name: str = "",
    ) -> None:
        if function is not None and not callable(function):
            raise InputError(f"The objective must be a function, not {reprlib.repr(function)}.")
        if (bounds is None) == (bits is None):
            raise InputError("Give either bounds, as a (low, high) pair a variable, or bits=N.")
        self.function, self.batch, self.maximise = function, bool(batch), bool(maximize)
        self.name = name or getattr(function, "__name__", "").strip("<>") or "the objective"
        self.optimum = None if optimum is None else _number("optimum", optimum, Number())
        self.tolerance = _number("tolerance", tolerance, Number(0))
        self.bounds = None if bounds is None else _read_bounds(bounds)
        self.bits = 0 if bits is None else int(_number("bits", bits, _BITS))
        self.dimensions = self.bits if self.bounds is None else self.bounds.shape[1]
        self.genomes = ("bits",) if self.bits else ("reals", "bits")
        self.algorithm = "sheffield" if self.bits else "refine"

    def coding(self, genome: str, algorithm: str) -> Settings:
        return NO_SETTINGS if self.bits else coding_defaults(genome, self.dimensions)

    def preset(self, algorithm: str, source: bool) -> Settings:
        """Give the default algorithm more generations for more variables."""
        wanted = self.dimensions * (5 if self.bits else 100)
        generations = min(max(wanted, 500), 5000)
        return {"generations": generations} if algorithm == self.algorithm else NO_SETTINGS

    def objective(self, genome: str, settings: Settings) -> Objective:
        coded: Genome = Bits(self.dimensions)
        decoder = None
        if self.bounds is not None:
            coded, decoder = code_numbers(self.bounds, genome, settings)
        if kernel := compiled_scorer(self.function, self.batch, bool(self.bits)):
            return Objective(coded, kernel, Width(self.dimensions), decoder)
        if settings["population"] * self.bits > MAX_UNPACKED:
            raise InputError(
                f"A generation may have {MAX_UNPACKED:,} bits in all. Lower --population or --bits."
            )
        if self.function is None:
            return Objective(coded, None, Width(self.dimensions), decoder)
        score = python_scorer(self.function, self.batch, self.bits, self.name)
        return Objective(coded, score, Width(self.dimensions), decoder)

    def solution(self, best: Best) -> dict[str, Any]:
        return {"x": as_points(best.point[None], self.bits)[0].tolist()}

    def report(self, best: Best) -> list[str]:
        genome = best.objective.genome
        place = abridged(genome.format(best.genes)) if self.bits else coordinates(best.point)
        return report_best(self, best, place)


def _number(name: str, value: Any, kind: Number) -> float:
    try:
        return kind.read(value)
    except TypeError, ValueError, OverflowError:
        raise InputError(f"{name} must be {kind.wanted}, not {reprlib.repr(value)}.") from None


def _read_bounds(bounds: Any) -> Array:
    """Return the lower and the upper bounds, as two rows."""
    try:
        if hasattr(bounds, "lb"):
            rows = np.array(np.broadcast_arrays(bounds.lb, bounds.ub), np.float64)
        else:
            rows = np.array(list(bounds), np.float64).T.copy()
    except TypeError, ValueError:
        rows = np.empty(0)
    if rows.ndim != 2 or len(rows) != 2 or not rows.size:
        raise InputError(
            "bounds must be a (low, high) pair for each variable, such as [(-5, 5)] * 3, "
            f"not {reprlib.repr(bounds)}."
        )
    check_bounds(rows)
    return rows
