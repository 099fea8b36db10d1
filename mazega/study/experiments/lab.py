"""What a published experiment is given to work with."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from mazega.errors import InputError
from mazega.study.machine import core_count
from mazega.study.running.cases import Case
from mazega.study.running.results import Keep, Results
from mazega.study.running.runner import run_cases

type Progress = Callable[[str, float], AbstractContextManager[Callable[[float], None]]]
"""Takes a title and a total, and yields a function that takes the amount done."""


def no_progress(title: str, total: float) -> AbstractContextManager[Callable[[float], None]]:
    return nullcontext(lambda done: None)


class Lab:
    """The user's choices, and the means to use every core."""

    def __init__(
        self,
        data: Path | None = None,
        seed: int = 0,
        runs: int | None = None,
        workers: int | None = None,
        progress: Progress = no_progress,
    ) -> None:
        self.data, self.seed, self.workers = data, seed, workers or core_count()
        self._runs, self._progress = runs, progress

    def runs(self, published: int) -> int:
        """Return the published number of runs, unless the user asked for another."""
        return self._runs or published

    def run(
        self, title: str, cases: Sequence[Case], runs: int, curves: bool = False
    ) -> list[Results]:
        """Run each case so many times. A failed run spoils an experiment, so it raises."""
        cases, keep = [case._replace(seed=self.seed) for case in cases], Keep(curves=runs * curves)
        with self._progress(title, len(cases) * runs) as progress:
            results = run_cases(cases, runs, workers=self.workers, keep=keep, progress=progress)
        for each in results:
            if error := each.refusal or next(iter(each.failures.values()), ""):
                raise InputError(error)
        return results

    def map[Item, Answer](
        self, title: str, function: Callable[[Item], Answer], items: Iterable[Item]
    ) -> list[Answer]:
        """Call a function on each item, in threads."""
        items, answers = list(items), []
        pool = ThreadPoolExecutor(self.workers)
        try:
            with self._progress(title, len(items)) as progress:
                for answer in pool.map(function, items):
                    answers.append(answer)
                    progress(len(answers))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        return answers
