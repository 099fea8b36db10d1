"""Ten short runs on each of a thousand symptom sets, for each of many settings."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from mazega import api
from mazega.engine.linking import Link
from mazega.engine.state import NO_LIMIT, Array, Settings
from mazega.problems.diagnosis import DiagnosisProblem
from mazega.study.batch import Batch, run_seeds
from mazega.study.cases import Case
from mazega.study.lab import Lab
from mazega.study.runner import check_seeds

_RUNS_A_JOB = 2000


def solved_by_cases(
    lab: Lab, problems: Sequence[DiagnosisProblem], settings: Sequence[Settings], runs: int
) -> Array:
    """Return whether each [settings, problem, run] was solved. Each problem has its own seeds."""
    cases = [
        Case(problem, each, offset=runs * index)
        for each, (index, problem) in product(settings, enumerate(problems))
    ]
    solved = [results["solved"] for results in lab.run("Evolving", cases, runs)]
    return np.array(solved, bool).reshape(len(settings), len(problems), runs)


def solved_by_sweeps(
    lab: Lab, problems: Sequence[DiagnosisProblem], settings: Sequence[Settings], runs: int
) -> Array:
    """Make the very same runs on problems that have `products`, without a plan for each case.

    Resolving a plan takes about as long as its ten runs, and holds Python's lock meanwhile.
    """
    check_seeds(lab.seed, runs * len(problems))
    step = max(1, _RUNS_A_JOB // runs)

    def sweep(job: tuple[Settings, int]) -> Array:
        each, first = job
        some = problems[first : first + step]
        seed = lab.seed + runs * first
        batch = _Sweep(api.plan(some[0], each), range(seed, seed + runs * len(some)), 0, None)
        for problem in some:
            batch.solve(problem, runs)
        return np.array(batch.tally.runs["solved"], bool)

    solved = lab.map("Evolving", sweep, product(settings, range(0, len(problems), step)))
    return np.concatenate(solved).reshape(len(settings), len(problems), runs)


class _Sweep(Batch):
    """A batch whose plan is its own, so that it may change the goal between runs."""

    def solve(self, problem: DiagnosisProblem, runs: int) -> None:
        optimum: Any = problem.optimum
        self._state.rules.goal_fitness = optimum - problem.tolerance
        self.finished += runs
        objective = self._plan.objective._replace(data=problem.products)
        link = Link(replace(self._plan, objective=objective), self._state)
        run_seeds(link.state, link.program, self._tally, self.finished, NO_LIMIT)
