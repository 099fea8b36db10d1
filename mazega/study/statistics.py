"""What one case's runs come to."""

import math
from typing import NamedTuple

import numpy as np

from mazega.engine.state import Array
from mazega.study.running.results import Results

_Z = 1.959963984540054  # the normal distribution's 97.5th percentile


def wilson(solved: int, runs: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a success rate."""
    centre = (solved + _Z**2 / 2) / (runs + _Z**2)
    half = _Z * math.sqrt(solved * (runs - solved) / runs + _Z**2 / 4) / (runs + _Z**2)
    return centre - half if solved else 0.0, centre + half if solved < runs else 1.0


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
