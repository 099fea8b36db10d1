"""What a picture of a finished run shows: its course over time, and the landscape under it."""

import math
import time
from typing import NamedTuple

import numpy as np

from mazega.engine.jit import Kernel
from mazega.engine.run import Run
from mazega.engine.state import CURVE_MARKS, Array

SAMPLES = 600
"""Generations whose figures are kept. A picture is too narrow for more."""

SURVEY_SECONDS = 2.0
"""About the longest that a slow objective is asked about its landscape."""


class Moment(NamedTuple):
    """The population of one generation."""

    generation: int
    points: Array
    scores: Array
    best: Array  # the best point so far
    best_score: float


class Course(NamedTuple):
    moments: list[Moment]
    history: Array | None  # None if the run cannot be replayed


def replay(run: Run) -> Course:
    """Run a finished run again from its seed, to see the generations that it did not keep.

    An objective in Python is not called again. A run whose settings changed on the way, or whose
    scores are noisy, does not repeat. Of such runs only the end is known.
    """
    only_the_end = Course([_moment(run)], None)
    if not isinstance(run.plan.objective.score, Kernel):
        return only_the_end
    again, last = Run(run.plan, run.seed), run.generation
    again.ignored = run.ignored
    again.advance(0)
    rows, moments = [again.summary()], [_moment(again)]
    for generation in np.unique(np.linspace(0, last, SAMPLES, dtype=int))[1:].tolist():
        again.advance(generation - again.generation - 1)
        rows.append(again.record(1))
        # Between the first and the last, show one in which the population is closing in.
        closing = 4 * generation >= last or np.any(2 * rows[-1]["diversity"] < rows[0]["diversity"])
        if generation == last or (closing and len(moments) == 1):
            moments.append(_moment(again))
    if again.evaluations < run.evaluations:  # the budget ran out within a generation
        again.advance(1)
    if (again.evaluations, again.best_score) != (run.evaluations, run.best_score):
        return only_the_end
    return Course(moments, np.concatenate(rows))


def _moment(run: Run) -> Moment:
    points, scores = run.decode(run.state.genes.copy()), run.state.scores.copy()
    if run.evaluations < len(points):  # the budget ended before there was a population
        points, scores = points[:0], scores[:0]
    return Moment(run.generation, points, scores, run.best.point, run.best_score)


def gains(run: Run) -> tuple[Array, Array]:
    """Return evaluations, and the best score after so many. Every run keeps these."""
    marked = ~np.isnan(run.state.curve)
    evaluations = np.minimum(CURVE_MARKS[marked], run.evaluations)
    return np.append(evaluations, run.evaluations), np.append(
        run.state.curve[marked], run.best_score
    )


def survey(run: Run, bounds: Array) -> tuple[list[Array], Array]:
    """Score a grid over one or two variables. Return its axes, and scores indexed [y, x]."""
    dimensions = bounds.shape[1]
    _score_grid(run, bounds, 1)  # it may compile
    began = time.perf_counter()
    probes = _score_grid(run, bounds, 3)[1].size
    affordable = SURVEY_SECONDS * probes / max(time.perf_counter() - began, 1e-9)
    finest = 2000 if dimensions == 1 else 450
    side = (
        finest if isinstance(run.phase.objective.score, Kernel) else affordable ** (1 / dimensions)
    )
    return _score_grid(run, bounds, int(np.clip(side, 3, finest)))


def _score_grid(run: Run, bounds: Array, side: int) -> tuple[list[Array], Array]:
    axes = [np.linspace(low, high, side) for low, high in bounds.T]
    points = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, len(axes))
    objective, scores = run.phase.objective, np.full(len(points), math.nan)
    if isinstance(objective.score, Kernel):
        objective.score(points, scores, objective.data)
    elif objective.score:
        scores[:] = objective.score(points)
    return axes, np.ma.masked_invalid(scores.reshape([side] * len(axes)))
