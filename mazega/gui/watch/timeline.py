"""Any generation of a watched run, exactly, in bounded memory.

A run is deterministic, so the past need not be kept. Some checkpoints are, and a generation is
bred again from the one before it, with the script's changes made where they first were. Whenever
there are too many checkpoints or rows of history, every other one is dropped.
"""

import copy
import math
import time
from collections.abc import Iterator

import numpy as np

from mazega import api
from mazega.engine.loop import Stop
from mazega.engine.plan import Plan
from mazega.engine.problem import Problem
from mazega.engine.run import Run
from mazega.engine.state import NO_LIMIT, Array
from mazega.gui.watch.script import Change, Script

CHECKPOINT_BYTES = 128_000_000
MOST_CHECKPOINTS = 1024
MOST_ROWS = 2048
_LEAST_SPACING = 16
_LONGEST_STRETCH = 0.03
"""Seconds of breeding between two chances of a checkpoint."""


class Timeline:
    """`run` is at the generation last sought, with that generation's change made."""

    def __init__(self, script: Script, problem: Problem, resumed: Run | None = None) -> None:
        """Begin on the problem of the script's maze: at generation 0, or where `resumed` stands."""
        self.script, self._made = script, script.at(-1)
        plan = api.plan(problem, script.settings, interactive=True)
        self.run = Run(plan, script.seed)
        if resumed:
            self.run.restore(resumed.arrays())
        # Defaults follow the shortest route, but must not move when a wall does.
        self._fixed = {k: plan.settings[k] for k in ("algorithm", "bits") if k in plan.settings}
        reasons = self._reasons()
        self.first = self.head = self.run.generation
        self.history = self.run.summary()
        self.milestones: dict[int, Stop] = {}
        """The generations in which a reason to stop first held."""
        self._note(reasons)
        self._stride, self._spacing = 1, _LEAST_SPACING
        size = sum(array.nbytes for array in self.run.arrays().values())
        self._room = min(MOST_CHECKPOINTS, CHECKPOINT_BYTES // size)
        self._checkpoints = {self.first: _saved(self.run)} if resumed or self._room else {}
        self._unchanged = self.run
        self._make_change()

    @property
    def generation(self) -> int:
        return self.run.generation

    def seek(self, target: int, seconds: float = math.inf, heed: bool = False) -> bool:
        """Go towards a generation for about so long, and return whether the journey is over.

        With `heed`, it also ends at the next milestone.
        """
        deadline, start = time.perf_counter() + seconds, self.generation
        target = max(target, self.first)
        if heed:
            target = min([target, *(place for place in self.milestones if place > start)])
        nearest = max((place for place in self._checkpoints if place <= target), default=0)
        if target < start or nearest > start:
            self._restore(nearest)
        while self.generation < target:
            self._breed(target, max(deadline - time.perf_counter(), 0.002))
            if heed and self.generation in self.milestones:
                return True
            if time.perf_counter() >= deadline:
                break
        return self.generation == target

    def amend(self, change: Change) -> None:
        """Make a change in the present generation. What came after it is forgotten."""
        here, before = self.generation, self.script.at(self.generation - 1)
        plan = self._plan(change)  # a refusal must leave everything as it was
        earlier = self._reasons() & ~self.milestones.get(here, Stop(0))
        self.script, self.head = self.script.amended(change), here
        self.run, self._made = self._unchanged, before
        self._make_change(plan if change.toggled != before.toggled else None)
        self._checkpoints = {g: saved for g, saved in self._checkpoints.items() if g <= here}
        self.milestones = {g: why for g, why in self.milestones.items() if g < here}
        self._note(self._reasons() & ~earlier)
        kept = self.history[self.history["generation"] < here]
        self.history = np.concatenate((kept, self.run.summary()))
        self._stride = 1 << ((here - self.first) // MOST_ROWS).bit_length()
        self._spacing = max(_LEAST_SPACING, (here - self.first) // max(1, self._room))

    def replay(self) -> Iterator[Array]:
        """Go through the whole timeline again, and yield every generation's history, in blocks."""
        self._restore(self.first)
        yield self.run.summary()
        while (here := self.generation) < self.head:
            self.run.ignored = ~Stop(0)
            rows = self.run.record(min(self._next_mark() - here, MOST_ROWS))
            self._make_change()
            yield np.concatenate((rows[:-1], self.run.summary()))

    def fork(self) -> Timeline:
        """Return a timeline that can roam, in another thread too, without moving this one."""
        twin = copy.copy(self)
        twin.milestones, twin._checkpoints = dict(self.milestones), dict(self._checkpoints)
        twin.run = self.run.copy()
        twin._unchanged = twin.run if self._unchanged is self.run else self._unchanged.copy()
        return twin

    def _breed(self, target: int, seconds: float) -> None:
        """Go on to the target or to the first generation before it that needs attention."""
        here, run = self.generation, self.run
        count, seconds = min(target, self._next_mark()) - here, min(seconds, _LONGEST_STRETCH)
        if here < self.head:
            run.ignored = ~Stop(0)
            run.advance(count, seconds)
        else:
            held = self._reasons()
            run.ignored = held | self._unheeded()
            rows = run.record(count, seconds)
            reasons = self._reasons() & ~held
            if run.generation > here + len(rows):  # the evaluations ran out within a generation
                rows = np.concatenate((rows, run.summary()))
            self._remember(rows)
            self.head = run.generation
            self._note(reasons)
            self._keep_checkpoint()
        self._make_change()

    def _next_mark(self) -> int:
        """Return the next generation that has a change, or is the latest so far."""
        marks = (self.head, *(change.generation for change in self.script.changes))
        return min((mark for mark in marks if mark > self.generation), default=NO_LIMIT)

    def _make_change(self, plan: Plan | None = None) -> None:
        """Bring a run that has just reached its generation into line with the script."""
        self._unchanged, change = self.run, self.script.at(self.generation)
        if change.generation == self.generation:
            self.run = self.run.changed(plan or self._plan(change))
        self._made = change

    def _plan(self, change: Change) -> Plan:
        # The same problem spares the run a rescoring, so it is kept while the walls are the same.
        same = change.toggled == self._made.toggled
        if same and change.settings == self._made.settings:
            return self.run.plan
        target = self.run.plan.problem if same else self.script.maze_with(change.toggled)
        return api.plan(target, {**change.settings, **self._fixed}, interactive=True)

    def _restore(self, generation: int) -> None:
        before = self.script.at(generation - 1)
        self.run, self._made = Run(self._plan(before), self.script.seed), before
        if generation in self._checkpoints:
            self.run.restore(self._checkpoints[generation])
        self._reasons()
        self._make_change()

    def _keep_checkpoint(self) -> None:
        """Keep the head, before its change is made, if it is far enough from the last one kept."""
        if self._room < 2 or self.head - max(self._checkpoints) < self._spacing:
            return
        if len(self._checkpoints) >= self._room:
            self._checkpoints = dict(list(self._checkpoints.items())[::2])
            self._spacing = (self.head - self.first) // (len(self._checkpoints) + 1)
        self._checkpoints[self.head] = _saved(self.run)

    def _remember(self, rows: Array) -> None:
        rows = np.concatenate((self.history, rows[rows["generation"] % self._stride == 0]))
        while len(rows) > MOST_ROWS:
            self._stride *= 2
            rows = rows[rows["generation"] % self._stride == 0]
        self.history = rows

    def _unheeded(self) -> Stop:
        """An arrival always counts."""
        return self.run.plan.ignored & ~Stop.GOAL

    def _reasons(self) -> Stop:
        """Finish any generation that is under way, and return the reasons to stop that hold now.

        A budget of evaluations would stop within a generation, which the window cannot show. So
        the run ignores it, but while `_breed` looks out for it.
        """
        self.run.ignored = ~Stop(0)
        self.run.advance(0)
        self.run.ignored = self._unheeded()
        reasons = self.run.advance(0)
        self.run.ignored |= Stop.EVALUATIONS
        return reasons

    def _note(self, reasons: Stop) -> None:
        if reasons:
            self.milestones[self.generation] = reasons


def _saved(run: Run) -> dict[str, Array]:
    return {name: array.copy() for name, array in run.arrays().items()}
