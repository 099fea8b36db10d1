"""A hundred seeds of each rival, on the runner and statistics of `mazega bench`."""

from collections.abc import Generator, Sequence
from contextlib import closing
from typing import NamedTuple

import numpy as np

from mazega.engine.state import Array
from mazega.gui.compare.rivals import SEEDS
from mazega.study.bench.tables import interval, percent
from mazega.study.comparison import Verdict, compare
from mazega.study.machine import core_count
from mazega.study.running.cases import Case
from mazega.study.running.results import ROUTE_RATIO, Keep, Results, Span
from mazega.study.running.runner import Runner
from mazega.study.running.workers import Threads
from mazega.study.statistics import Summary, success_curve, summarise, wilson

_TURN = 2  # seeds of one rival before the next has its turn, so that all curves grow together
_MARKS = 200


class Standing(NamedTuple):
    """A rival's seeds so far. It has a verdict once every rival's are done."""

    results: Results
    summary: Summary
    marks: Array
    curve: Array  # the percentage solved at each mark, and the two edges of its interval
    verdict: Verdict | None

    @property
    def rate(self) -> str:
        return percent(self.summary.rate or 0).replace(".0", "")

    @property
    def interval(self) -> str:
        return interval(self.summary)

    @property
    def route_ratio(self) -> float | None:
        return self.summary.measures.get(ROUTE_RATIO)


def run_trials(
    cases: Sequence[Case | None], budget: int, seed: int
) -> Generator[tuple[dict[int, Standing], bool]]:
    """Yield the standings by rival as they grow, and whether they are final."""
    sound = {index: case for index, case in enumerate(cases) if case}
    results = [Results(SEEDS) for _ in sound]
    spans = [Span(n, first, _TURN) for first in range(0, SEEDS, _TURN) for n in range(len(sound))]
    workers = Threads(max(1, core_count() - 1))  # one core is the window's
    seeded = [case._replace(seed=seed) for case in sound.values()]
    runner = Runner(seeded, results, Keep(measures=True), workers)
    marks, standings = np.linspace(0, budget, _MARKS + 1), {}
    with closing(workers), closing(runner.run(spans)) as replies:
        for _ in replies:
            for index, each in zip(sound, results, strict=True):
                if each.done.any():
                    standings[index] = _standing(each, marks)
            yield dict(standings), False
    if len(standings) > 1:
        rivals = standings.values()
        verdicts = compare([each.results for each in rivals], [each.summary for each in rivals])
        for index, verdict in zip(list(standings), verdicts, strict=True):
            standings[index] = standings[index]._replace(verdict=verdict)
    yield standings, True


def _standing(results: Results, marks: Array) -> Standing:
    summary, solved = summarise(results), success_curve(results, marks)
    edges = np.array([wilson(count, summary.runs) for count in range(summary.runs + 1)])[solved]
    curve = 100 * np.vstack((solved / summary.runs, edges.T))
    return Standing(results, summary, marks, curve, None)
