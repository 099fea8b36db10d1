"""Running a study, with or without a folder that lets it be stopped and taken up again."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

import numpy as np

from mazega.errors import InputError
from mazega.settings import draw_seed
from mazega.study.cases import Case, Keep, Span
from mazega.study.design import Study
from mazega.study.outcome import Outcome
from mazega.study.pieces import describe
from mazega.study.results import Piece, Results
from mazega.study.rows import list_rows
from mazega.study.runner import Runner, check_seeds, local_workers, run_cases
from mazega.study.tasks import Workshop
from mazega.study.workers import Workers

CURVES_A_ROW = 500
"""Convergence bands are drawn from at most so many of a row's first runs."""

_CURVES = 20_000  # in a whole study, at some 2 kB each


def machine_speed() -> float:
    """Measure how many individuals one core breeds and scores in a second, on the textbook maze."""
    (results,) = run_cases([Case("bob", {"generations": 100})], 2000, 0, workers=1)
    return float(results["evaluations"].sum() / results["seconds"].sum())


class Bench:
    """One study. `outcome` holds whatever has finished, even after an interruption."""

    def __init__(self, study: Study, out: str | Path | None = None) -> None:
        """Refuse a study in which nothing can be run, before anything is written."""
        study = study.checked()
        rows, skipped = list_rows(study)
        self.outcome = Outcome(study, rows, [], skipped)
        self.out = None if out is None else Path(out)
        self._workshop = Workshop()
        check_seeds(max(study.vary.get("seed", [study.seed or 0])), study.runs)
        self._find_a_sound_row()
        self.outcome.results += [Results(study.runs) for _ in rows]
        self._save: Callable[[list[Piece]], None] = lambda pieces: None

    def _find_a_sound_row(self) -> None:
        errors = list(self.outcome.unlisted)
        for row in self.outcome.rows:
            try:
                self._workshop.plan(row.case(self.outcome.study, 0))
                return
            except Exception as error:
                errors.append(describe(error))
        raise InputError(errors[0])

    def run(
        self,
        workers: int | None = None,
        *,
        executor: Executor | None = None,
        cluster: str | None = None,
        progress: Callable[[float], None] = lambda done: None,
        warn: Callable[[str], None] = lambda message: None,
    ) -> Outcome:
        """Make the runs that are missing, on this machine's cores, an executor or a Dask cluster.

        `progress` is told how many runs are settled, and `warn` of each row that is skipped.
        """
        outcome = self.outcome
        with ExitStack() as stack:
            pool = self._workers(workers, executor, cluster)
            stack.callback(pool.close)
            seed = self._open_folder(stack, self.out) if self.out else self._settle_seed(None)
            outcome.resumed, outcome.workers = outcome.finished, pool.count()
            for message in outcome.unlisted:
                warn(message)
            curves = min(CURVES_A_ROW, max(5, _CURVES // len(outcome.rows)))
            keep = Keep(measures=True, curves=curves if self.out else 0)
            runner = Runner(self._cases(seed), seed, keep, pool, self._workshop)
            self._collect(stack.enter_context(closing(runner.run(self._missing()))), progress, warn)
            if not outcome.entries:
                raise InputError(outcome.skipped()[0])
            if self.out:
                from mazega.study.bench_report import write_outcome

                write_outcome(outcome, self.out)
        return outcome

    def _cases(self, seed: int) -> list[Case]:
        return [row.case(self.outcome.study, seed) for row in self.outcome.rows]

    def _workers(
        self, count: int | None, executor: Executor | None, address: str | None
    ) -> Workers:
        if address is not None:
            from mazega.study.cluster import Cluster

            return Cluster(address)
        if executor:
            return Workers(executor, count)
        return local_workers(self._cases(0), count, self._workshop)

    def _settle_seed(self, held: int | None) -> int:
        seed = next(s for s in (self.outcome.study.seed, held, draw_seed()) if s is not None)
        self.outcome.study = replace(self.outcome.study, seed=seed)
        return seed

    def _open_folder(self, stack: ExitStack, folder: Path) -> int:
        """Take up what the folder holds, save into it from now on, and return the seed."""
        from mazega.study.folder import claim, open_checkpoint
        from mazega.study.run_log import RunLog

        outcome, checkpoint = self.outcome, stack.enter_context(closing(open_checkpoint(folder)))
        seed = self._settle_seed((checkpoint.identity() or {}).get("seed"))
        for target in outcome.study.targets:
            self._workshop.import_modules(Case(target))
        claim(folder, checkpoint, outcome.study, outcome.rows)
        for piece in checkpoint.pieces():
            outcome.results[piece.case].add(piece)
        log = RunLog(folder / "runs.csv", outcome.study, outcome.rows, outcome.results)
        log.update()

        def save(pieces: list[Piece]) -> None:
            checkpoint.add(pieces)
            log.update(pieces)

        self._save = save
        return seed

    def _missing(self) -> Iterator[Span]:
        for case, results in enumerate(self.outcome.results):
            edges = np.flatnonzero(np.diff(~results.done, prepend=False, append=False))
            for first, end in edges.reshape(-1, 2).tolist():
                yield Span(case, first, end - first)

    def _collect(
        self,
        batches: Iterator[list[Piece]],
        progress: Callable[[float], None],
        warn: Callable[[str], None],
    ) -> None:
        outcome, began = self.outcome, time.perf_counter()
        settled = outcome.resumed
        for pieces in batches:
            for piece in pieces:
                results = outcome.results[piece.case]
                if not len(piece.runs) and not results.refusal:
                    warn(outcome.why_skipped(piece.case, piece.error))
                    settled += int((~results.done).sum())
                results.add(piece)
                settled += len(piece.runs)
            if pieces:
                self._save(pieces)
            outcome.seconds = time.perf_counter() - began
            progress(settled)
