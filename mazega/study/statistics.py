"""The statistics of a study. scipy is slow to load, so only the tests of significance do so."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mazega.engine.state import Array
from mazega.study.results import Results

LEVEL = 0.05
_Z = 1.959963984540054  # the normal distribution's 97.5th percentile


def wilson(solved: int, runs: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a success rate."""
    centre = (solved + _Z**2 / 2) / (runs + _Z**2)
    half = _Z * math.sqrt(solved * (runs - solved) / runs + _Z**2 / 4) / (runs + _Z**2)
    return centre - half if solved else 0.0, centre + half if solved < runs else 1.0


def share_p_value(solved_a: int, runs_a: int, solved_b: int, runs_b: int) -> float:
    """Test two success rates for a difference, by Fisher's exact test."""
    from scipy.stats import fisher_exact

    counts = [[solved_a, runs_a - solved_a], [solved_b, runs_b - solved_b]]
    return float(fisher_exact(counts).pvalue)


def rank_test(a: ArrayLike, b: ArrayLike) -> tuple[float, bool]:
    """Return the p-value, and whether `a` is the one that tends to be larger."""
    from scipy.stats import mannwhitneyu

    if not np.size(a) or not np.size(b):
        return 1.0, False
    test = mannwhitneyu(a, b)
    larger = bool(2 * test.statistic > np.size(a) * np.size(b))
    return 1.0 if math.isnan(test.pvalue) else float(test.pvalue), larger


def holm(p_values: Sequence[float], family: int = 0) -> list[float]:
    """Correct p-values by Holm's method. They may be only some of a larger `family` of tests."""
    family, highest = max(family, len(p_values)), 0.0
    corrected = [1.0] * len(p_values)
    for rank, index in enumerate(np.argsort(p_values, kind="stable")):
        corrected[index] = highest = min(1.0, max(highest, (family - rank) * p_values[index]))
    return corrected


class Summary(NamedTuple):
    """The finished runs of one case. Figures that need a goal, or a success, are None without."""

    runs: int
    failed: int
    solved: int | None
    rate: float | None
    interval: tuple[float, float] | None
    expected_evaluations: float | None
    quartiles: tuple[float, float, float]  # of the best value
    measures: dict[str, float]  # means, over the runs that have each
    evaluations: int
    seconds: float  # added up over the runs


def summarise(results: Results) -> Summary:
    """Summarise a case that has at least one finished run."""
    done = results.done
    runs, best = int(done.sum()), results["best"][done]
    solved = rate = interval = expected = None
    if results.has_goal:
        solved = int(results["solved"].sum())
        rate, interval = solved / runs, wilson(solved, runs)
        spent = np.where(results["solved"], results["to_goal"], results["evaluations"])
        expected = int(spent.sum()) / solved if solved else None
    low, median, high = quartiles(best[~np.isnan(best)]).tolist()
    measures = {
        name: float(np.nanmean(values))
        for name, values in results.measures.items()
        if not np.isnan(values).all()
    }
    work = int(results["evaluations"].sum()), float(results["seconds"].sum())
    failed, spread = len(results.failures), (low, median, high)
    return Summary(runs, failed, solved, rate, interval, expected, spread, measures, *work)


def quartiles(values: Array) -> Array:
    """Return the three quartiles along the first axis."""
    if not len(values):
        return np.full((3, *values.shape[1:]), math.nan)
    # Nothing lies between a number and infinity, so such values are not interpolated.
    if np.isfinite(values).all():
        return np.quantile(values, (0.25, 0.5, 0.75), axis=0)
    return np.quantile(values, (0.25, 0.5, 0.75), axis=0, method="nearest")


def success_curve(results: Results, marks: Array) -> Array:
    """Return how many runs had succeeded by each of these numbers of evaluations."""
    return np.searchsorted(np.sort(results["to_goal"][results["solved"]]), marks, side="right")
