"""Running a study, with or without a folder that lets it be stopped and taken up again.

A study has a row for each target and combination of settings, and each row is a case. The outcome
has their results and statistics, and becomes the tables and plots of the report.
"""

import time
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache
from pathlib import Path

from mazega.errors import InputError
from mazega.settings import draw_seed
from mazega.study.bench.folder import Folder, write_outcome
from mazega.study.bench.outcome import Outcome
from mazega.study.bench.rows import list_rows
from mazega.study.design import Study
from mazega.study.running.cases import Case
from mazega.study.running.results import Keep, Results
from mazega.study.running.runner import Runner, check_seeds, open_workers, run_cases
from mazega.study.running.tasks import Workshop, describe

CURVES_A_ROW = 500
"""Convergence bands are drawn from at most so many of a row's first runs."""

_CURVES = 20_000  # in a whole study, at some 2 kB each


def machine_speed() -> float:
    """Measure how many individuals one core breeds and scores in a second, on the textbook maze."""
    (results,) = run_cases([Case("bob", {"generations": 100})], 2000, workers=1)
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

    def _find_a_sound_row(self) -> None:
        errors = list(self.outcome.unlisted)
        for row in self.outcome.rows:
            try:
                self._workshop.plan(row.case(self.outcome.study))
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

        `progress` is told how many runs are settled, and `warn` of skipped rows and hold-ups.
        """
        outcome, warn = self.outcome, cache(warn)  # each message once
        with ExitStack() as stack:
            pool = open_workers(self._cases(), self._workshop, workers, executor, cluster)
            stack.callback(pool.close)
            folder = stack.enter_context(closing(Folder(self.out, outcome))) if self.out else None
            self._begin(folder)
            outcome.resumed, outcome.workers = outcome.finished, pool.count()
            for message in outcome.unlisted:
                warn(f"Skipped: {message}")

            curves = min(CURVES_A_ROW, max(5, _CURVES // len(outcome.rows))) if folder else 0
            keep, began = Keep(measures=True, curves=curves), time.perf_counter()
            runner = Runner(self._cases(), outcome.results, keep, pool, self._workshop)
            for pieces in stack.enter_context(closing(runner.run())):
                if folder and pieces:
                    folder.save(pieces)
                for refusal in (piece for piece in pieces if not len(piece.runs)):
                    warn(f"Skipped: {outcome.why_skipped(refusal.case, refusal.error)}")
                if pool.trouble:
                    warn(pool.trouble)
                outcome.seconds = time.perf_counter() - began
                progress(runner.settled)

            if not outcome.entries:
                raise InputError(outcome.skipped()[0])
            if folder:
                write_outcome(outcome, folder.path)
        return outcome

    def _begin(self, folder: Folder | None) -> None:
        """Settle the seed, and take up the runs that the folder holds."""
        study = self.outcome.study
        seeds = study.seed, folder.seed() if folder else None, draw_seed()
        self.outcome.study = replace(study, seed=next(seed for seed in seeds if seed is not None))
        if folder:
            for target in study.targets:
                self._workshop.import_modules(Case(target))
            folder.take_up()

    def _cases(self) -> list[Case]:
        return [row.case(self.outcome.study) for row in self.outcome.rows]
