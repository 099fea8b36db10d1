"""One search from start to end: a run, and under `auto` the run that takes over if it fails."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from mazega import api
from mazega.catalog import AUTO, PROBLEMS
from mazega.engine.loop import Stop
from mazega.engine.problem import NO_SETTINGS
from mazega.engine.run import Run
from mazega.engine.state import NO_LIMIT, Array, Settings
from mazega.files import is_run_file
from mazega.maze.bundled import bundled_names
from mazega.maze.problem import MazeProblem
from mazega.maze.sizing import TEXTBOOK_BITS
from mazega.runfile import load_run, save_run
from mazega.settings import check_settings

_BUDGETS = ("generations", "evaluations")
_ENDINGS = {
    Stop.GOAL: "it reached the goal",
    Stop.FINISHED: "nothing was left to improve",
    Stop.EVALUATIONS: "its evaluations were used up",
    Stop.GENERATIONS: "its generations were used up",
    Stop.STALL: "it had stalled",
}


@dataclass
class Search:
    """A run, with what `auto` did before it. Its counts are those of both."""

    run: Run
    auto: bool = False
    budgets: dict[str, int] = field(default_factory=dict)  # the user's, which both runs share
    earlier: dict[str, int] = field(default_factory=dict)  # what a failed first run spent
    seconds: float = 0.0
    recorder: Callable[[Array], None] | None = None  # gets blocks of HISTORY, which may overlap

    @classmethod
    def start(cls, target: api.Target, settings: Settings = NO_SETTINGS) -> Search:
        """Begin a search, or resume one if the target is a saved run."""
        given = check_settings(settings)
        budgets = {key: given[key] for key in _BUDGETS if given.get(key) is not None}
        named = target in PROBLEMS or target in bundled_names()
        if not named and isinstance(target, str | Path) and is_run_file(Path(target)):
            return cls._resume(Path(target), given, budgets)
        run = api.start(target, given)
        chosen = given.get("algorithm", AUTO) != AUTO or given.get("preset") == "source"
        return cls(run, isinstance(run.plan.problem, MazeProblem) and not chosen, budgets)

    @classmethod
    def _resume(cls, path: Path, changes: Settings, budgets: dict[str, int]) -> Search:
        run, notes = load_run(path, changes)
        search = cls(run, **notes.get("search", {}))
        search.budgets |= budgets
        if search.earlier and budgets:
            search.run = run.changed(
                api.plan(run.plan.problem, {**run.plan.settings, **search._left()})
            )
        return search

    @property
    def generations(self) -> int:
        return self.earlier.get("generations", 0) + self.run.generation

    @property
    def evaluations(self) -> int:
        return self.earlier.get("evaluations", 0) + self.run.evaluations

    def advance(self, generations: int = NO_LIMIT, seconds: float = math.inf) -> Stop:
        """Advance as a run does, but go on to the next run, if there is one, before stopping."""
        if self.recorder:
            self.run.summary()  # compiles what a history needs, which is no part of the search
        began = time.perf_counter()
        try:
            if self.recorder is None:
                self.run.advance(generations, seconds)
            else:
                self.run.advance(0)
                rows = np.concatenate([self.run.summary(), self.run.record(generations, seconds)])
                rows["generation"] += self.earlier.get("generations", 0)
                rows["evaluations"] += self.earlier.get("evaluations", 0)
                self.recorder(rows)
        finally:
            self.seconds += time.perf_counter() - began
        return Stop(0) if self.run.stop and self._hand_over() else self.run.stop

    def finish(self) -> Stop:
        while not (stop := self.advance()):
            pass
        return stop

    def _left(self) -> dict[str, int]:
        return {key: max(1, limit - self.earlier[key]) for key, limit in self.budgets.items()}

    def _hand_over(self) -> bool:
        """Under `auto`, let elites take over from a classic run that has failed."""
        run = self.run
        spent = {"generations": run.generation, "evaluations": run.evaluations}
        if not self.auto or run.solved or run.plan.settings["algorithm"] == "elites":
            return False
        if any(spent[key] >= limit for key, limit in self.budgets.items()):
            return False
        self.earlier = spent
        self.run = Run(
            api.plan(run.plan.problem, {"algorithm": "elites", **self._left()}), run.seed
        )
        self.run.advance(0)
        return True

    def ending(self) -> str:
        """Say why the search has stopped."""
        return next(
            (text for stop, text in _ENDINGS.items() if stop & self.run.stop), "it was interrupted"
        )

    def reason(self) -> str | None:
        """Say why `auto` chose the algorithm that it did."""
        problem = self.run.plan.problem
        if not (self.auto and isinstance(problem, MazeProblem)):
            return None
        if self.earlier:
            return f"classic found no exit by generation {self.earlier['generations']:,}"
        fits = "fits" if problem.algorithm == "classic" else "is too long for"
        return f"a route of {problem.shortest:,} moves {fits} the textbook's {TEXTBOOK_BITS} bits"

    def result(self) -> dict[str, Any]:
        """Return the outcome in JSON's types."""
        run, problem = self.run, self.run.plan.problem
        settings = dict(run.plan.settings)
        return {
            "problem": problem.name,
            "algorithm": settings.pop("algorithm"),
            "reason": self.reason(),
            "seed": run.seed,
            "settings": {**problem.settings, **settings},
            "solved": run.solved,
            "ending": self.ending(),
            "generations": self.generations,
            "evaluations": self.evaluations,
            "nans": int(run.state.clock.nans),
            "seconds": self.seconds,
            "best": run.best_score,
            "solution": problem.solution(run.best),
        }

    def save(self, path: Path) -> None:
        kept = {key: getattr(self, key) for key in ("auto", "budgets", "earlier", "seconds")}
        save_run(self.run, path, {"search": kept})
