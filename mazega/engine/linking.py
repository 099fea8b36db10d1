"""Joining a plan's kernels to one state, so that the loop can run them."""

from typing import Any, NamedTuple

import numba
import numpy as np

from mazega.engine.jit import Kernel, call, kernel
from mazega.engine.loop import LEASH, Program
from mazega.engine.parts import Context, Nothing
from mazega.engine.pins import pin, repin, typeof
from mazega.engine.plan import Plan
from mazega.engine.state import Array, State


class Scoring(NamedTuple):
    """An objective at work on a state. The address of a kernel that it lacks is 0."""

    children: Array
    points: Array
    scores: Array
    decode: int
    table: Any
    score: int
    data: Any


@kernel
def evaluate(scoring: Scoring, first: int, last: int) -> None:
    points = scoring.points[first:last]
    if scoring.decode:
        call(scoring.decode, (scoring.children[first:last], points, scoring.table))
    if scoring.score:
        call(scoring.score, (points, scoring.scores[first:last], scoring.data))


class Link:
    """The pins of a state, its context and its program. Making it compiles or loads the kernels."""

    def __init__(self, plan: Plan, state: State) -> None:
        genome, _, data, decoder = plan.objective
        make, points = plan.algorithm.memory, state.children
        if decoder:
            points = np.zeros((len(points), decoder.width), decoder.dtype)
        memory = make(genome, plan.settings, data) if make else Nothing()
        self.state, self.context = pin(state), pin(Context(data, memory, points))
        self._scoring = pin(_scoring(plan, state, points))
        address = evaluate.address(self._scoring.type, numba.int64, numba.int64)
        compiled = isinstance(plan.objective.score, Kernel)
        steps = _steps(plan, self.state.type, self.context.type)
        self.program = pin(Program(steps, int(self.context), address, int(self._scoring), compiled))
        self.loop_types = self.state.type, self.program.type, LEASH

    def replace_data(self, data: Any) -> None:
        """Score with other data of the same numba type, which costs far less than a new link."""
        repin(self.context, data=data)
        repin(self._scoring, data=data)


def _scoring(plan: Plan, state: State, points: Array) -> Scoring:
    _, score, data, decoder = plan.objective
    children, scores, table = state.children, state.child_scores, decoder.table if decoder else 0
    decode = decoder.decode.address(*map(typeof, (children, points, table))) if decoder else 0
    compiled = isinstance(score, Kernel) and score.address(*map(typeof, (points, scores, data)))
    return Scoring(children, points, scores, decode, table, int(compiled), data)


def _steps(plan: Plan, *types: Any) -> Array:
    rows = [[s.step.address(*types[: s.step.arity]) for s in each] for each in plan.routines]
    width = max(map(len, rows)) + 1
    return np.array([row + [0] * (width - len(row)) for row in rows], np.int64)
