"""Handing a study's runs to workers. A run depends on its seed alone, never on who makes it."""

import math
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, wait
from contextlib import closing, suppress
from pathlib import Path

from mazega.catalog import PROBLEMS
from mazega.engine.jit import Kernel
from mazega.engine.plan import Plan
from mazega.engine.run import Run
from mazega.errors import InputError
from mazega.maze.problem import MazeProblem
from mazega.problems.python.file import is_python_target
from mazega.settings import MAX_SEED
from mazega.study.machine import core_count
from mazega.study.running.cases import Case, Parcel, named_paths, pack
from mazega.study.running.compiling import Helpers
from mazega.study.running.results import Keep, Piece, Results, Span
from mazega.study.running.tasks import Reply, Task, Workshop, describe, failure, work
from mazega.study.running.workers import Cluster, Processes, Threads, Workers

_FEW_TARGETS = 3
_MOST_RUNS = 50_000  # in one task
_SENDING_SPEED = 5e6  # bytes of files that are worth sending for each second of work


def run_cases(
    cases: Sequence[Case],
    runs: int,
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    keep: Keep = Keep(),  # noqa: B008 (immutable)
    progress: Callable[[float], None] = lambda settled: None,
) -> list[Results]:
    """Run each case so many times. See `open_workers` for `workers` and `executor`."""
    check_seeds(max(case.seed for case in cases), runs)
    results, workshop = [Results(runs) for _ in cases], Workshop()
    with closing(open_workers(cases, workshop, workers, executor)) as pool:
        runner = Runner(cases, results, keep, pool, workshop)
        with closing(runner.run()) as replies:
            for _ in replies:
                progress(runner.settled)
    return results


def check_seeds(seed: int, runs: int) -> None:
    if seed + runs - 1 > MAX_SEED:
        raise InputError(f"With {runs:,} runs, --seed must be at most {MAX_SEED - runs + 1:,}.")


def open_workers(
    cases: Sequence[Case],
    workshop: Workshop,
    count: int | None = None,
    executor: Executor | None = None,
    cluster: str | None = None,
) -> Workers:
    """Take a cluster; an executor that does `count` tasks at once; or so many cores, or all."""
    if cluster is not None:
        return Cluster(cluster)
    if executor:
        return Workers(executor, count)
    if plan := _python_plan(cases, workshop):
        Run(plan, 0)  # compiles here, where the user is told, and not in every process
        return Processes(count or core_count())
    return Threads(count or core_count())


def _python_plan(cases: Sequence[Case], workshop: Workshop) -> Plan | None:
    """Find a plan that scores in plain Python, provided that processes can load every target."""
    if not all(isinstance(case.target, str | Path) for case in cases):
        return None
    # A built-in problem that scores in Python is not worth processes among many that do not.
    tried, few = set(), len({case.target for case in cases}) <= _FEW_TARGETS
    for case in cases:
        kind = case.target, case.settings.get("criterion")
        if kind not in tried and (
            is_python_target(case.target) or (few and case.target in PROBLEMS)
        ):
            with suppress(InputError):
                if not isinstance((plan := workshop.plan(case)).objective.score, Kernel):
                    return plan
                tried.add(kind)
    return None


class Runner:
    """Fills in each case's results, by tasks that are sized by how long the last ones took."""

    def __init__(
        self,
        cases: Sequence[Case],
        results: Sequence[Results],
        keep: Keep,
        workers: Workers,
        workshop: Workshop | None = None,
    ) -> None:
        self.settled = sum(int(each.done.sum()) for each in results)  # runs done or refused
        self._cases, self._results, self._keep = cases, results, keep
        self._workers, self._workshop = workers, workshop or Workshop()
        self._queue: deque[Span] = deque()
        self._waiting = 0  # runs in the queue
        self._offer = 1  # runs in the next task
        self._suspects = 0  # runs at the queue's head, one of which may have killed a worker
        self._flying: dict[Future[Reply], Task] = {}
        self._parcels: dict[tuple[Path, ...], Parcel] = {}

    def run(self, spans: Iterable[Span] | None = None) -> Generator[list[Piece]]:
        """Make these runs, or all that are missing. Closing the generator abandons the rest.

        It yields the pieces that have just been added to the results, or none for a while.
        """
        if spans is None:
            spans = (
                Span(n, *gap) for n, each in enumerate(self._results) for gap in each.missing()
            )
        self._put_back(list(spans))
        in_threads = isinstance(self._workers, Threads)
        helpers = Helpers(self._cases, self._workers.count() if in_threads else 1)
        try:
            while self._queue or self._flying:
                self._feed()
                finished, _ = wait(self._flying, 0.25, FIRST_COMPLETED)
                pieces = [piece for future in finished for piece in self._take(future)]
                for piece in pieces:
                    self._add(piece)
                yield pieces
        finally:
            self._workshop.halted = True
            helpers.close()
            for future in self._flying:
                future.cancel()

    def _add(self, piece: Piece) -> None:
        results = self._results[piece.case]
        self.settled += len(piece.runs)
        if not len(piece.runs):
            self.settled += 0 if results.refusal else int((~results.done).sum())
            while self._queue and self._queue[0].case == piece.case:  # what is left of it
                self._waiting -= self._queue.popleft().size
        results.add(piece)

    def _feed(self) -> None:
        room = 1 if self._suspects else 2 * self._workers.count()
        while self._queue and len(self._flying) < room:
            size = 1 if self._suspects else min(self._offer, math.ceil(self._waiting / room))
            task = self._task(self._next_spans(size))
            try:
                future = self._workers.executor.submit(work, task)
            except Exception as error:  # the pool broke a moment ago
                future = Future()
                future.set_exception(error)
            self._flying[future] = task

    def _next_spans(self, runs: int) -> list[Span]:
        spans = []
        while runs and self._queue:
            case, first, size = self._queue.popleft()
            if size > runs:
                self._queue.appendleft(Span(case, first + runs, size - runs))
                size = runs
            spans.append(Span(case, first, size))
            runs -= size
            self._waiting -= size
        return spans

    def _put_back(self, spans: list[Span]) -> None:
        self._queue.extendleft(reversed(spans))
        self._waiting += sum(span.size for span in spans)

    def _task(self, spans: list[Span]) -> Task:
        cases = {span.case: self._cases[span.case] for span in spans}
        parcels, seconds = {}, self._workers.task_seconds
        if not isinstance(self._workers, Threads):
            cases = {number: _portable(case) for number, case in cases.items()}
        if self._workers.needs_files:
            parcels = {number: self._parcel(case) for number, case in cases.items()}
            seconds += max(parcel.size for parcel in parcels.values()) / _SENDING_SPEED
        return Task(self._workshop, spans, cases, parcels, self._keep, seconds)

    def _parcel(self, case: Case) -> Parcel:
        key = tuple(named_paths(case).values())
        if key not in self._parcels:
            self._parcels[key] = Parcel({}, {})
            self._workshop.import_modules(case)
            with suppress(InputError):  # the worker will refuse the case too
                self._parcels[key] = pack(case)
        return self._parcels[key]

    def _take(self, future: Future[Reply]) -> list[Piece]:
        task = self._flying.pop(future, None)
        if task is None:  # lost together with another
            return []
        if error := CancelledError("a task was lost") if future.cancelled() else future.exception():
            return self._recover(task, error)
        pieces, rest, seconds = future.result()
        self._put_back(rest)
        made = sum(span.size for span in task.spans) - sum(span.size for span in rest)
        fitting = made * min(8, task.seconds / max(seconds, 1e-6))
        self._offer = min(max(1, int(fitting), 0 if rest else self._offer // 2), _MOST_RUNS)
        self._suspects = max(0, self._suspects - made)
        return pieces

    def _recover(self, task: Task, error: BaseException) -> list[Piece]:
        """After a worker's death, repeat the lost runs one by one, to find any that caused it."""
        if not self._workers.survives(error):
            raise InputError(f"The workers failed. {describe(error)}")
        self._workers.renew()
        if self._suspects:
            self._suspects = 0
            number, index, _ = task.spans[0]
            case = self._cases[number]
            plan = self._workshop.plan(case)
            return [failure(number, index, case.seed, plan, "It killed the process that ran it.")]
        lost = sorted(span for each in (task, *self._flying.values()) for span in each.spans)
        for future in self._flying:
            future.cancel()
        self._flying.clear()
        self._put_back(lost)
        self._suspects = sum(span.size for span in lost)
        return []


def _portable(case: Case) -> Case:
    """Return a case that can be pickled."""
    target = case.target.maze if isinstance(case.target, MazeProblem) else case.target
    return Case(target, dict(case.settings), case.seed)
