"""Making the runs of one plan, by whichever way suits it."""

import math
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np

from mazega.engine.loop import Stop
from mazega.engine.parts import Nothing
from mazega.engine.plan import Plan
from mazega.engine.problem import Best, Problem
from mazega.engine.run import SLICE, Run
from mazega.engine.state import Array
from mazega.errors import InputError
from mazega.maze.problem import MazeProblem
from mazega.problems.python_file import explain
from mazega.study.batch import Batch, is_compiled
from mazega.study.cases import Keep, Span
from mazega.study.results import NO_ROWS, ROUTE_RATIO, RUN, Piece, fill_curves
from mazega.study.routes import route_measure

_BATCH_WORDS = 2**22  # the most that one batch's best chromosomes may take


class Halted(BaseException):
    """The study has been stopped, and nobody waits for the runs under way."""


def describe(error: BaseException) -> str:
    """Say in a line why a run failed."""
    if isinstance(error, InputError):
        return str(error)
    return explain(error) or f"{type(error).__name__}: {error}"


def failure(case: int, index: int, seed: int, plan: Plan, error: str) -> Piece:
    runs = np.zeros(1, RUN)
    runs["seed"], runs["best"] = seed, math.nan
    return Piece(case, index, runs, dict(plan.settings), plan.problem.maximise, {}, error=error)


def make_pieces(
    plan: Plan, span: Span, seed: int, keep: Keep, deadline: float, check: Callable[[], None]
) -> list[Piece]:
    """Make the span's first runs: at least one, and more until the deadline.

    `seed` is that of the case's run 0. `check` is called often, and may raise Halted.
    """
    if is_compiled(plan):
        return _batched(plan, span, seed, keep, deadline, check)
    run, pieces = Run(plan, 0), []
    for index in range(span.first, span.first + span.size):
        try:
            run.restart(seed + index)
            pieces.append(_single(run, span.case, index, keep, check))
        except (Exception, SystemExit) as error:  # a user's objective may do anything
            pieces.append(failure(span.case, index, seed + index, plan, describe(error)))
        if time.perf_counter() >= deadline:
            break
    return pieces


def _batched(
    plan: Plan, span: Span, seed: int, keep: Keep, deadline: float, check: Callable[[], None]
) -> list[Piece]:
    case, first, size = span
    problem, (genome, _, _, decoder) = plan.problem, plan.objective
    size = min(size, max(1, _BATCH_WORDS // genome.width))
    seeds = range(seed + first, seed + first + size)
    curves = min(size, max(0, keep.curves - first))
    shortest = problem.shortest if keep.measures and isinstance(problem, MazeProblem) else None
    measure = route_measure(plan.settings["algorithm"]) if shortest else None
    batch, pieces = Batch(plan, seeds, curves, measure), []
    try:
        batch.run(deadline, check)
    except Exception as error:
        index = first + batch.finished
        pieces.append(failure(case, index, seed + index, plan, describe(error)))
    if not (count := batch.finished):
        return pieces
    runs, genes, measured, changes = (rows[:count] for rows in batch.tally[:4])
    each_alone = keep.measures and not shortest and type(problem).measures is not Problem.measures
    points = genes
    if decoder and (keep.points or each_alone):
        points = np.zeros((count, decoder.width), decoder.dtype)
        decoder.decode(genes, points, decoder.table)
    measures = {ROUTE_RATIO: measured / shortest} if shortest else {}
    if each_alone:
        measures = _measure_each(plan, genes, points, runs["best"])
    kept = points if keep.points else NO_ROWS, fill_curves(changes) if curves else NO_ROWS
    return [
        Piece(case, first, runs, dict(plan.settings), problem.maximise, measures, *kept),
        *pieces,
    ]


def _measure_each(plan: Plan, genes: Array, points: Array, scores: Array) -> dict[str, Array]:
    """An algorithm's memory is gone by now. Only mazes need it, and they have `route_measure`."""
    measures: dict[str, Array] = defaultdict(lambda: np.full(len(genes), math.nan))
    for index, score in enumerate(scores.tolist()):
        best = Best(genes[index], points[index], score, plan.objective, Nothing())
        for name, value in plan.problem.measures(best).items():
            measures[name][index] = value
    return dict(measures)


def _single(run: Run, case: int, index: int, keep: Keep, check: Callable[[], None]) -> Piece:
    plan, began = run.plan, time.perf_counter()
    run.ignored = plan.ignored & ~Stop.GOAL
    stop = _finish(run, check)
    to_goal = run.evaluations if run.solved else 0
    if not stop & ~plan.ignored:
        run.ignored = plan.ignored
        _finish(run, check)
    seconds, clock = time.perf_counter() - began, run.state.clock
    row: tuple[Any, ...] = run.seed, run.generation, run.evaluations, to_goal, run.best_score
    row += clock["best_generation"], clock["best_evaluation"], seconds, bool(run.solved)
    measures = plan.problem.measures(run.best) if keep.measures else {}
    return Piece(
        case,
        index,
        np.array([row], RUN),
        dict(plan.settings),
        plan.problem.maximise,
        {name: np.array([value], float) for name, value in measures.items()},
        run.best.point[None] if keep.points else NO_ROWS,
        fill_curves(run.state.curve[None]) if index < keep.curves else NO_ROWS,
    )


def _finish(run: Run, check: Callable[[], None]) -> Stop:
    while not (stop := run.advance(seconds=5 * SLICE)):
        check()
    if stop & Stop.ASKING:
        raise InputError(f"{run.plan.problem.name} has no objective, so a study cannot score it.")
    return stop
