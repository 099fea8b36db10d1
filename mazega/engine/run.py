"""A run: a plan and a seed, which can be stepped, copied, changed and resumed exactly."""

import math
import time
from collections.abc import Mapping
from typing import Any

import numba
import numpy as np

from mazega.engine import loop
from mazega.engine.history import COLUMNS, HISTORY, summarise
from mazega.engine.linking import Link
from mazega.engine.loop import NO_HISTORY, Leash, Stop
from mazega.engine.parts import Context
from mazega.engine.plan import Plan
from mazega.engine.problem import Best
from mazega.engine.state import CLOCK, LASTING, NO_LIMIT, Array
from mazega.errors import InputError

SLICE = 0.02
"""Seconds that the compiled loop may keep Ctrl-C and progress bars waiting."""

BLANK_CLOCK = np.zeros(1, CLOCK)
BLANK_CLOCK["best_score"] = math.nan
BLANK_CLOCK["best_fitness"] = BLANK_CLOCK["gain_fitness"] = -math.inf


class Run:
    """One search. A new run has scored nothing: `advance(0)` brings it to generation 0.

    `ignored` holds the reasons to stop that do not count, and may be changed between calls.
    """

    def __init__(self, plan: Plan, seed: int) -> None:
        self.plan, self.ignored = plan, plan.ignored
        self.state = plan.allocate()
        self._clock = self.state.clock.base  # quicker than the record, in Python
        self._pace = 1  # generations that fit into a slice of time
        phases = [plan]
        while phases[-1].sequel:
            phases.append(phases[-1].sequel)
        # All at once, so that no search waits for the compiler.
        self._links = {each: Link(each, self.state._replace(rules=each.rules)) for each in phases}
        self._enter(plan)
        self._loop = loop.advance.entry(*self._link.loop_types)
        self.restart(seed)

    def restart(self, seed: int) -> None:
        """Begin again in the same arrays, which costs far less than a new run."""
        if self.phase is not self.plan:
            self._enter(self.plan)
        self.seed, self.stop = seed, Stop(0)
        self._clock[:] = BLANK_CLOCK
        self.state.rng[0] = seed
        self.state.curve.fill(math.nan)
        if given := len(self.plan.initial):
            self.state.children[:given] = self.plan.initial

    @property
    def generation(self) -> int:
        return int(self._clock["generation"][0])

    @property
    def evaluations(self) -> int:
        return int(self._clock["evaluations"][0])

    @property
    def best_score(self) -> float:
        return float(self._clock["best_score"][0])

    @property
    def solved(self) -> bool | None:
        """Whether the best score has reached the goal; None where no goal is known."""
        goal = self.plan.settings["goal"]
        if goal is None:
            return None
        reached = self.best_score >= goal if self.plan.problem.maximise else self.best_score <= goal
        return reached and self.phase.sequel is None

    @property
    def best(self) -> Best:
        """The best individual ever scored."""
        genes, objective = self.state.best.copy(), self.phase.objective
        point = self.decode(genes)[0]
        return Best(genes[0], point, self.best_score, objective, self.context.memory)

    def decode(self, genes: Array) -> Array:
        """Return the points that chromosomes stand for."""
        decoder = self.phase.objective.decoder
        if decoder is None:
            return genes
        points: Array = np.zeros((len(genes), decoder.width), decoder.dtype)
        decoder.decode(np.ascontiguousarray(genes), points, decoder.table)
        return points

    def advance(self, generations: int = NO_LIMIT, seconds: float = math.inf) -> Stop:
        """Breed until the run stops, or for so many generations or about so many seconds."""
        return self._advance(generations, seconds, None)

    def record(self, generations: int, seconds: float = math.inf) -> Array:
        """Advance likewise, and return a row of HISTORY for each new generation."""
        rows = [NO_HISTORY]
        self._advance(generations, seconds, rows)
        return np.concatenate(rows).view(HISTORY)[:, 0]

    def summary(self) -> Array:
        """Return the present generation's HISTORY, as an array of one row."""
        row = np.zeros(len(COLUMNS))
        summarise(self._link.state, row, self._summary_addresses()[1])
        return row.view(HISTORY)

    def step(self) -> Stop:
        """Run a single step of the algorithm, and score what it asks for."""
        return self._run(1, steps=1)

    def ask(self) -> Array:
        """Return the points that wait for scores, once `advance` has returned Stop.ASKING."""
        return self.context.points[self._waiting()].copy()

    def tell(self, scores: Array) -> Stop:
        """Give a score for each point of `ask`, and finish the generation if that is all of it."""
        waiting = self.state.child_scores[self._waiting()]
        if np.shape(scores) != waiting.shape:
            raise ValueError(f"{len(waiting)} points wait for scores, not {np.shape(scores)}.")
        waiting[:] = scores
        return self._run(0, told=len(waiting))

    def copy(self) -> Run:
        return self._rebuilt(self.plan)

    def changed(self, plan: Plan) -> Run:
        """Return a copy that goes on under a plan with the same algorithm and sizes.

        A generation under way is begun again if its steps have changed. If the problem is another
        object, the population and the best are scored again.
        """
        if plan.algorithm is not self.plan.algorithm:
            raise InputError("A run cannot change its algorithm. Start a new one.")
        if plan.objective.genome.length != self.plan.objective.genome.length:
            raise InputError("A run cannot change its chromosomes' length. Start a new one.")
        run = self._rebuilt(plan)
        if plan.problem is not self.plan.problem:
            run.rescore()
            run.advance(0)
        elif (
            self.state.clock.routine == loop.BREEDING and run.phase.breeding != self.phase.breeding
        ):
            run._begin(loop.BREEDING)
        return run

    def rescore(self) -> None:
        """Have the population and the best scored again before the next generation."""
        self._begin(loop.RESCORING)
        self._clock["finished"] = 0

    def arrays(self) -> dict[str, Array]:
        """Return all that the run has changed, by name and not copied. `restore` takes it back."""
        arrays = {name: getattr(self.state, name) for name in LASTING} | {"clock": self._clock}
        if self.phase.objective.decoder:
            arrays["points"] = self.context.points
        memory = self.context.memory._asdict().items()
        return arrays | {f"memory.{k}": v for k, v in memory if isinstance(v, np.ndarray)}

    def restore(self, arrays: Mapping[str, Array]) -> None:
        """Take over the `arrays` of a run with the same algorithm and sizes."""
        phase = self.plan
        for _ in range(int(arrays["clock"]["phase"][0])):
            phase = phase.sequel or phase
        if phase is not self.phase:
            self._enter(phase)
        for name, own in self.arrays().items():
            if name not in arrays or arrays[name].shape != own.shape:
                raise InputError("A run cannot change its sizes. Start a new one.")
            own[...] = arrays[name]

    def _begin(self, routine: int) -> None:
        self._clock["routine"] = routine
        for name in ("step", "cursor", "wanted", "scored"):
            self._clock[name] = 0

    def _rebuilt(self, plan: Plan) -> Run:
        run = Run(plan, self.seed)
        run.restore(self.arrays())
        run.ignored = self.ignored & ~self.plan.ignored | plan.ignored
        run.stop, run._pace = self.stop, self._pace
        return run

    def _enter(self, phase: Plan) -> None:
        """Work under this plan or one of its sequels from now on."""
        self.phase, self._link = phase, self._links[phase]
        self.state = self._link.state.value
        self.context: Context = self._link.context.value

    def _advance(self, generations: int, seconds: float, rows: list[Array] | None) -> Stop:
        now = time.perf_counter()
        end, deadline = self.generation + generations, now + seconds
        while True:
            first, began = self.generation, now
            count = min(self._pace, end - first)
            if rows is None:
                stop = self._run(count)
            else:
                history = np.zeros((count, len(COLUMNS)))
                stop = self._run(count, history=history)
                rows.append(history[: self.generation - first])
            if stop or self.generation >= end:
                return stop
            now = time.perf_counter()
            fitting = count * min(SLICE, seconds / 2) / max(now - began, 1e-6)
            self._pace = max(1, int(min(fitting, 32 * count)))
            if now >= deadline:
                return stop

    def _run(
        self, generations: int, steps: int = NO_LIMIT, told: int = 0, history: Array = NO_HISTORY
    ) -> Stop:
        """Call the compiled loop, and do for it what only Python can."""
        first, done = self.generation, 0
        addresses = self._summary_addresses() if len(history) else (0, 0)
        while True:
            ignored = int(self.ignored)
            if self.phase.sequel:  # the goal is the last phase's, and a stall leads there
                ignored = ignored & ~loop.STALL | loop.GOAL
            scorer = self._score  # kept alive until the loop returns
            in_python = self.phase.objective.score and not self._link.program.value.compiled
            helpers = id(scorer) if in_python else 0, *addresses
            leash = Leash(generations - done, steps, ignored, told, *helpers, history[done:])
            reasons, told = self._loop(self._link.state, self._link.program, leash), 0
            if reasons == loop.STALL and self.phase.sequel:
                self._enter(self.phase.sequel)
                self._clock["phase"] += 1
                self.rescore()
            elif reasons == loop.ALL_NAN:
                raise InputError(f"Every score in generation {self.generation} is NaN.")
            else:
                self.stop = Stop(reasons)
                return self.stop
            done = self.generation - first

    def _score(self, first: int, last: int) -> None:
        """The loop calls this when the objective is a Python function."""
        score: Any = self.phase.objective.score
        self.state.child_scores[first:last] = score(self.context.points[first:last])

    def _waiting(self) -> slice:
        """Return the children that wait for scores, as far as the budget has room for them."""
        first, last = int(self._clock["scored"][0]), int(self._clock["wanted"][0])
        budget = self.phase.settings["evaluations"]
        if budget is not None and not int(self.ignored) & loop.EVALUATIONS:
            last = min(last, first + budget - self.evaluations)
        return slice(first, last)

    def _summary_addresses(self) -> tuple[int, int]:
        state, row = self._link.state.type, numba.float64[::1]
        diversity = self.phase.objective.genome.diversity.address(state, row)
        return summarise.address(state, row, numba.int64), diversity
