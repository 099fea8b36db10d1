"""The race: one run for each rival, kept level in evaluations. It is worked off the main thread."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from mazega import api
from mazega.draw import maps, snapshot
from mazega.draw.layers import Layer
from mazega.draw.scene import Snapshot
from mazega.engine.loop import Stop
from mazega.engine.run import Run
from mazega.errors import InputError
from mazega.gui.compare.rivals import Rival
from mazega.maze.problem import MazeProblem
from mazega.maze.sizing import TEXTBOOK_BITS
from mazega.study.running.cases import Case

_PATIENCE = 0.15  # seconds after which slow runs are shown as far as they have got
_FIRST_STRIDE = 140  # evaluations


class Lane(NamedTuple):
    """What there is to see of a rival. It has no snapshot until its first generation is scored."""

    snapshot: Snapshot | None = None
    layer: Layer | None = None
    evaluations: int = 0
    distance: int = 0  # from the best ending to an exit
    trouble: str = ""  # why it cannot run

    @property
    def solved(self) -> bool:
        return self.snapshot is not None and not self.distance


def settings_of(problem: MazeProblem, rival: Rival) -> Rival:
    """Where the textbook's bits hold the route, novelty gets no more than the others.

    With its usual length it would often arrive in generation 0, by luck and not by novelty.
    """
    if rival["algorithm"] == "novelty" and problem.algorithm == "classic":
        return {"bits": TEXTBOOK_BITS} | rival
    return rival


class Race:
    """`cases` holds the same runs for the study runner, and None for a rival that cannot run."""

    def __init__(
        self, problem: MazeProblem, rivals: Sequence[Rival], budget: int, seed: int
    ) -> None:
        self.problem, self._budget = problem, budget
        self._level = 0  # evaluations that every run has been given
        self.cases: list[Case | None] = []
        self._runs: dict[int, Run] = {}
        self._lanes: list[Lane] = []
        for index, rival in enumerate(rivals):
            case = Case(
                problem, settings_of(problem, rival) | {"evaluations": budget, "stall": None}
            )
            try:
                plan = api.plan(problem, case.settings)
                if plan.settings["population"] > budget:
                    raise InputError("Its first generation alone costs more than the budget.")
            except InputError as error:
                self.cases.append(None)
                self._lanes.append(Lane(trouble=str(error)))
                continue
            run = self._runs[index] = Run(plan, seed)
            run.ignored = Stop.FINISHED  # every run ends at its first exit, and only there
            run.advance(0)
            self._lane(run)  # whatever this has to compile is done before the clock starts
            run.restart(seed)
            self.cases.append(case)
            self._lanes.append(Lane())

    def advance(self, evaluations: int) -> tuple[list[Lane], int]:
        """Bring each run to its last generation within so many evaluations, forward or back.

        Slow runs stop short together. Return the lanes, and the evaluations that they are at.
        """
        if evaluations < self._level:
            self._level = 0
            for run in self._runs.values():
                if run.evaluations > evaluations:
                    run.restart(run.seed)
        deadline, stride = time.perf_counter() + _PATIENCE, _FIRST_STRIDE
        while True:
            self._level = min(evaluations, self._level + stride)
            for run in self._runs.values():
                self._bring(run)
            if self._level == evaluations or time.perf_counter() > deadline:
                break
            stride *= 2
        for index, run in self._runs.items():
            if run.evaluations != self._lanes[index].evaluations:
                self._lanes[index] = self._lane(run) if run.evaluations else Lane()
        return list(self._lanes), self._level

    def _bring(self, run: Run) -> None:
        if self._level >= run.plan.settings["population"]:
            run.advance(0)
            while not run.stop and (generations := self._generations_left(run, self._level)):
                run.advance(generations)

    def _lane(self, run: Run) -> Lane:
        shot = snapshot.take(run, moves=snapshot.best_moves(run))
        layer = maps.make(run, maps.own(run))
        return Lane(shot, layer, run.evaluations, round(1 / run.best_score) - 1)

    def _generations_left(self, run: Run, evaluations: int) -> int:
        """Count the generations that fit, at the mean cost so far. The last may be cut short."""
        first = int(run.plan.settings["population"])
        if evaluations >= self._budget:
            return self._budget
        if not run.generation:
            return int(evaluations - run.evaluations >= run.plan.rules.brood)
        cost = max(1, (run.evaluations - first) / run.generation)
        return max(0, int((evaluations - run.evaluations) / cost))
