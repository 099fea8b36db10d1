"""Many seeds of one plan in one compiled call, so that short runs neither pay for Python nor
queue for its lock. Each run is the very run that `Run(plan, seed).advance()` makes.
"""

import math
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numba
import numpy as np

from mazega.engine.jit import Kernel, call, inline
from mazega.engine.linking import Link
from mazega.engine.loop import ALL_NAN, GOAL, NO_HISTORY, Leash, Program, advance
from mazega.engine.pins import pin
from mazega.engine.plan import Plan
from mazega.engine.problem import Objective
from mazega.engine.run import BLANK_CLOCK, SLICE
from mazega.engine.state import NO_LIMIT, Array, State, any_genome, copy_row
from mazega.errors import InputError
from mazega.study.running.results import RUN

type Measure = Kernel[..., None] | None

_FIRST_WORK = 2**14  # words of chromosome to breed before the first look at the time
# A thread's own time leaves out its waits for Python's lock, but Windows counts it too coarsely.
_busy_time = time.perf_counter if sys.platform == "win32" else time.thread_time


class Tally(NamedTuple):
    """Where a batch stands, and a row for each of its runs."""

    runs: Array
    genes: Array  # each run's best, as 64-bit words whatever the genome
    measured: Array
    curves: Array  # of the first runs only
    place: Array  # the run under way, and whether it has begun
    clock: Array  # the bytes of `state.clock`
    blank: Array  # and those that a run starts with
    initial: Array
    first_seed: int
    ignored: int
    measure: int  # the address of a kernel (state, context, out) for solved runs, or 0
    history: Array
    advance: int  # the address of the loop


@any_genome
def run_seeds(state: State, program: Program, tally: Tally, end: int, generations: int) -> int:
    """Go on until run `end`, or for about so many generations. Return ALL_NAN if a run fails."""
    clock, place = state.clock, tally.place
    while place[0] < end and generations > 0:
        index = place[0]
        run = tally.runs[index]
        if not place[1]:
            place[1], run.seed = 1, tally.first_seed + index
            _restart(state, tally, run.seed)
        # A plan that goes on past its goal pauses there once, to note the cost of reaching it.
        ignored = tally.ignored if run.to_goal else tally.ignored & ~GOAL
        before = clock.generation
        leash = Leash(generations, NO_LIMIT, ignored, 0, 0, 0, 0, tally.history)
        reasons = call(tally.advance, (state, program, leash))
        generations -= clock.generation - before + 1
        if reasons == ALL_NAN:
            return ALL_NAN
        if reasons & GOAL:
            run.to_goal = clock.evaluations
        if reasons & ~tally.ignored:
            _note(state, tally, index)
            if tally.measure and run.solved:
                call(tally.measure, (state, program.context, tally.measured[index:]))
            place[0], place[1] = index + 1, 0
    return 0


@inline
def _restart(state: State, tally: Tally, seed: int) -> None:
    for byte in range(len(tally.blank)):
        tally.clock[byte] = tally.blank[byte]
    state.rng[0] = seed
    for mark in range(len(state.curve)):
        state.curve[mark] = math.nan
    for row in range(len(tally.initial)):
        copy_row(tally.initial, row, state.children, row)


@inline
def _note(state: State, tally: Tally, index: int) -> None:
    clock, run = state.clock, tally.runs[index]
    run.generations, run.evaluations = clock.generation, clock.evaluations
    run.best, run.solved = clock.best_score, run.to_goal > 0
    run.best_generation, run.best_evaluation = clock.best_generation, clock.best_evaluation
    copy_row(state.best, 0, tally.genes, index)
    if index < len(tally.curves):
        for mark in range(len(state.curve)):
            tally.curves[index, mark] = state.curve[mark]


def is_compiled(plan: Plan) -> bool:
    """Say whether a plan's runs need no help from Python."""
    return isinstance(plan.objective.score, Kernel) and plan.sequel is None


class Batch:
    """Runs with consecutive seeds, of which the first `finished` are in `tally`."""

    def __init__(self, plan: Plan, seeds: range, curves: int = 0, measure: Measure = None) -> None:
        self._plan, self._objective = replace(plan), plan.objective  # with rules of its own
        self._state = state = self._plan.allocate()
        self._link = link = Link(plan, state)
        self._pace = max(1, _FIRST_WORK // state.genes.size)  # generations in a call
        self.finished = 0
        types = link.state.type, link.context.type, numba.float64[::1]
        self.tally = Tally(
            runs=np.zeros(len(seeds), RUN),
            genes=np.zeros((len(seeds), state.best.shape[1]), np.uint64),
            measured=np.full(len(seeds), math.nan),
            curves=np.zeros((curves, len(state.curve))),
            place=np.zeros(2, np.int64),
            clock=state.clock.base.view(np.uint8, np.ndarray),
            blank=BLANK_CLOCK.view(np.uint8),
            initial=plan.initial.view(np.uint64),
            first_seed=seeds.start,
            ignored=int(plan.ignored),
            measure=measure.address(*types) if measure else 0,
            history=NO_HISTORY,
            advance=advance.address(*link.loop_types),
        )
        self._tally = pin(self.tally)
        # No runs yet, but a compilation that would otherwise count in the first one's time.
        run_seeds(link.state, link.program, self._tally, 0, 0)

    def switch(self, objective: Objective, goal: float) -> None:
        """Make the runs to come on another objective of as many genes, and to another goal."""
        self._state.rules["goal_fitness"] = self._state.rules["sign"] * goal
        old, self._objective = self._objective, objective
        if objective.score is old.score and not (objective.decoder or self._plan.algorithm.memory):
            self._link.replace_data(objective.data)
        else:
            self._link = Link(replace(self._plan, objective=objective), self._state)

    def run(
        self, count: int, deadline: float = math.inf, check: Callable[[], None] = lambda: None
    ) -> None:
        """Make so many more runs; after the deadline, no more than one. `check` is called often.

        If this raises, the run after the finished ones is the cause.
        """
        link, clock, tally = self._link, self._state.clock, self.tally
        least, end, unshared = self.finished + 1, self.finished + count, 0.0
        while self.finished < end:
            check()
            began = _busy_time()
            try:
                if run_seeds(link.state, link.program, self._tally, end, self._pace):
                    raise InputError(f"Every score in generation {clock.generation} is NaN.")
            finally:
                took, (reached, begun) = _busy_time() - began, tally.place.tolist()
                spent = int(clock["evaluations"]) if begun else 0
                ended = tally.runs[self.finished : reached]
                unshared = _share_time(ended, spent, unshared + took)
                self.finished = reached
            if reached < end:  # else the call ended early, and says nothing of the pace
                self._pace = max(1, int(self._pace * min(8, SLICE / max(took, 1e-6))))
            if time.perf_counter() >= deadline:
                end = min(end, max(least, reached + begun))


def _share_time(finished: Array, spent: int, seconds: float) -> float:
    """Kernels have no timer, so runs that end in one call share its time by their evaluations.

    Return the share of the run under way, which has `spent` so many.
    """
    evaluations = finished["evaluations"]
    each = seconds / max(1, int(evaluations.sum()) + spent)
    finished["seconds"] = evaluations * each
    return spent * each
