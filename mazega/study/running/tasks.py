"""What a worker is given and what it does. It may be a thread, a process or another machine."""

import math
import threading
import time
import uuid
from collections import defaultdict
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from mazega import api
from mazega.engine.loop import Stop
from mazega.engine.parts import Nothing
from mazega.engine.plan import Plan
from mazega.engine.problem import Best, Problem
from mazega.engine.run import SLICE, Run
from mazega.engine.state import Array
from mazega.errors import InputError
from mazega.maze.problem import MazeProblem
from mazega.problems.python.file import explain, is_python_target
from mazega.settings import PROBLEM, check_settings
from mazega.study.running.batch import Batch, is_compiled
from mazega.study.running.cases import Case, Parcel, unpack
from mazega.study.running.results import (
    NO_CURVES,
    NO_RUNS,
    ROUTE_RATIO,
    RUN,
    Keep,
    Piece,
    Span,
    fill_curves,
)
from mazega.study.running.routes import route_measure

_PROBLEMS_KEPT = 8
_BATCH_WORDS = 2**22  # the most that one batch's best chromosomes may take


class Halted(BaseException):
    """The study has been stopped, and nobody waits for the runs under way."""


class Workshop:
    """What the tasks of one study share within a process: loaded problems, and the word to stop."""

    def __init__(self, name: str = "") -> None:
        self.name = name or uuid.uuid4().hex
        self.halted = False
        self._problems: dict[Hashable, Problem] = {}
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return _workshop_named, (self.name,)

    def check(self) -> None:
        if self.halted:
            raise Halted

    def plan(self, case: Case, parcel: Parcel | None = None) -> Plan:
        """Resolve a case. Its problem is loaded once for all the settings that are tried on it."""
        if isinstance(case.target, Problem):
            return api.plan(case.target, case.settings)
        settings = check_settings(case.settings)
        own = {name: settings.pop(name) for name in PROBLEM if name in settings}
        key = case.target, *own.items()
        with self._lock:
            if key not in self._problems:
                loadable = Case(case.target, own)
                target, own_here, _ = unpack(loadable, parcel) if parcel else loadable
                self._problems[key] = api.load(target, own_here)
                if len(self._problems) > _PROBLEMS_KEPT:
                    del self._problems[next(iter(self._problems))]
            problem = self._problems[key]
        return api.plan(problem, settings)

    def import_modules(self, case: Case) -> None:
        """Load a Python file, so that `files_of` knows which modules it needs."""
        if is_python_target(case.target):
            with suppress(InputError):  # its rows will be refused
                self.plan(Case(case.target))


@lru_cache(maxsize=2)
def _workshop_named(name: str) -> Workshop:
    return Workshop(name)


class Task(NamedTuple):
    """Runs to make in order, for about so many seconds. The rest is handed back."""

    workshop: Workshop
    spans: list[Span]
    cases: dict[int, Case]
    parcels: dict[int, Parcel]
    keep: Keep
    seconds: float


class Reply(NamedTuple):
    pieces: list[Piece]
    rest: list[Span]
    seconds: float


def work(task: Task) -> Reply:
    """Do a task. Whatever goes wrong with a case or a run comes back as a piece with an error."""
    began = time.perf_counter()
    deadline, rest = began + task.seconds, task.spans[::-1]
    pieces: list[Piece] = []
    while rest and (not pieces or time.perf_counter() < deadline):
        number, first, size = span = rest.pop()
        case = task.cases[number]
        try:
            plan = task.workshop.plan(case, task.parcels.get(number))
            made = _make_runs(plan, span, case.seed, task.keep, deadline, task.workshop.check)
        except Exception as error:
            pieces.append(Piece(number, first, NO_RUNS, {}, True, {}, error=describe(error)))
            continue
        pieces += made
        if (count := sum(len(piece.runs) for piece in made)) < size:
            rest.append(Span(number, first + count, size - count))
    return Reply(pieces, rest[::-1], time.perf_counter() - began)


def describe(error: BaseException) -> str:
    """Say in a line why a run failed."""
    if isinstance(error, InputError):
        return str(error)
    return explain(error) or f"{type(error).__name__}: {error}"


def failure(case: int, index: int, seed: int, plan: Plan, error: str) -> Piece:
    """Return the piece of one failed run. `seed` is that of the case's run 0."""
    runs = np.zeros(1, RUN)
    runs["seed"], runs["best"] = seed + index, math.nan
    return Piece(case, index, runs, dict(plan.settings), plan.problem.maximise, {}, error=error)


def _make_runs(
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
            pieces.append(failure(span.case, index, seed, plan, describe(error)))
        if time.perf_counter() >= deadline:
            break
    return pieces


def _batched(
    plan: Plan, span: Span, seed: int, keep: Keep, deadline: float, check: Callable[[], None]
) -> list[Piece]:
    case, first, size = span
    problem = plan.problem
    size = min(size, max(1, _BATCH_WORDS // plan.objective.genome.width))
    seeds = range(seed + first, seed + first + size)
    curves = min(size, max(0, keep.curves - first))
    shortest = problem.shortest if keep.measures and isinstance(problem, MazeProblem) else None
    measure = route_measure(plan.settings["algorithm"]) if shortest else None
    batch, failed = Batch(plan, seeds, curves, measure), []
    try:
        batch.run(size, deadline, check)
    except Exception as error:
        failed.append(failure(case, first + batch.finished, seed, plan, describe(error)))
    if not batch.finished:
        return failed
    runs, genes, measured, changes = (rows[: batch.finished] for rows in batch.tally[:4])
    measures = {}
    if shortest:
        measures = {ROUTE_RATIO: measured / shortest}
    elif keep.measures and type(problem).measures is not Problem.measures:
        measures = _measure_each(plan, genes.view(plan.objective.genome.dtype), runs["best"])
    kept = fill_curves(changes) if curves else NO_CURVES
    return [
        Piece(case, first, runs, dict(plan.settings), problem.maximise, measures, kept),
        *failed,
    ]


def _measure_each(plan: Plan, genes: Array, scores: Array) -> dict[str, Array]:
    """An algorithm's memory is gone by now. Only mazes need it, and they have `route_measure`."""
    points = genes
    if decoder := plan.objective.decoder:
        points = np.zeros((len(genes), decoder.width), decoder.dtype)
        decoder.decode(genes, points, decoder.table)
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
        fill_curves(run.state.curve[None]) if index < keep.curves else NO_CURVES,
    )


def _finish(run: Run, check: Callable[[], None]) -> Stop:
    while not (stop := run.advance(seconds=5 * SLICE)):
        check()
    if stop & Stop.ASKING:
        raise InputError(f"{run.plan.problem.name} has no objective, so a study cannot score it.")
    return stop
