"""The one compiled loop. It calls an algorithm's steps in turn and scores what they ask for."""

import math
from enum import IntFlag
from typing import NamedTuple

import numpy as np

from mazega.engine.history import COLUMNS
from mazega.engine.jit import call, call_python, inline
from mazega.engine.pins import typeof
from mazega.engine.state import CURVE_STEPS, LOWEST, Array, State, any_genome, copy_row

OPENING, BREEDING, RESCORING = range(3)
GOAL, GENERATIONS, EVALUATIONS, STALL, FINISHED, ASKING, ALL_NAN = (1 << k for k in range(7))


class Stop(IntFlag):
    """Why a run cannot go on. It is empty, and false, when the run has only paused."""

    GOAL = GOAL
    GENERATIONS = GENERATIONS
    EVALUATIONS = EVALUATIONS
    STALL = STALL
    FINISHED = FINISHED  # by the algorithm's own rule
    ASKING = ASKING  # for scores, which `tell` gives


class Program(NamedTuple):
    """The addresses of a plan's kernels and of their pins, so that one loop serves every plan."""

    steps: Array  # [routine, step], with a 0 after each routine's last
    context: int
    evaluate: int  # a kernel (scoring, first, last) that decodes children, and may score them
    scoring: int
    compiled: bool  # whether it does


class Leash(NamedTuple):
    """How far one call of the loop may go."""

    generations: int
    steps: int
    ignored: int  # reasons to stop that do not count
    told: int  # how many scores Python has just written into child_scores
    scorer: int  # the id of a Python function (first, last) that writes them, or 0
    summarise: int  # the address of a kernel (state, row, diversity) that fills the history
    diversity: int
    history: Array


NO_HISTORY = np.zeros((0, len(COLUMNS)))
LEASH = typeof(Leash(0, 0, 0, 0, 0, 0, 0, NO_HISTORY))


@any_genome
def advance(state: State, program: Program, leash: Leash) -> int:
    """Run until the leash ends, and return 0; or until there are reasons to stop, and return them.

    The position is all in `state.clock`, so the loop can leave and come back between any two steps.
    """
    clock, generations, steps, told = state.clock, 0, 0, leash.told
    while True:
        if clock.scored < clock.wanted:
            if not told:
                count = scorable(state, leash.ignored)
                if count <= 0:
                    return EVALUATIONS | reasons_to_stop(state) & GOAL & ~leash.ignored
                first, last = clock.scored, clock.scored + count
                call(program.evaluate, (program.scoring, first, last))
                if leash.scorer:
                    call_python(leash.scorer, first, last)
                elif not program.compiled:
                    return ASKING
                told = count
            _take_scores(state, told)
            told = 0
            continue

        address = program.steps[clock.routine, clock.step]
        if not address:
            if clock.routine == BREEDING:
                clock.generation += 1
                if leash.summarise:
                    call(leash.summarise, (state, leash.history[generations], leash.diversity))
                generations += 1
            clock.routine, clock.step = BREEDING, 0
            if clock.nans and _all_nan(state.scores):
                return ALL_NAN
            continue

        if clock.routine == BREEDING and clock.step == 0 and clock.cursor == 0:
            reasons = reasons_to_stop(state) & ~leash.ignored
            if reasons or generations >= leash.generations:
                return reasons
        if steps >= leash.steps:
            return 0
        steps += 1
        call(address, (state, program.context))  # a step may leave out its last parameter
        if clock.cursor == 0:
            clock.step += 1


@inline
def scorable(state: State, ignored: int) -> int:
    """Return how many of the waiting children the budget of evaluations has room for."""
    waiting: int = state.clock.wanted - state.clock.scored
    if ignored & EVALUATIONS:
        return waiting
    return int(min(waiting, state.rules.evaluations - state.clock.evaluations))


@inline
def reasons_to_stop(state: State) -> int:
    clock, rules = state.clock, state.rules
    return int(
        GOAL * (clock.best_fitness >= rules.goal_fitness)
        | GENERATIONS * (clock.generation >= rules.generations)
        | EVALUATIONS * (clock.evaluations >= rules.evaluations)
        | STALL * (clock.generation - clock.gain_generation >= rules.stall)
        | FINISHED * (clock.finished != 0)
    )


@inline
def _take_scores(state: State, count: int) -> None:
    """Turn new scores into fitness, count them, and keep the best individual."""
    clock = state.clock
    first, sign, best = clock.scored, state.rules.sign, clock.best_fitness
    scores, fitness = state.child_scores[first:], state.child_fitness[first:]
    nans = better = 0
    for child in range(count):  # only counts, so that it vectorises; gains are rare
        score = scores[child]
        value = max(sign * score, LOWEST) if score == score else -math.inf
        fitness[child] = value
        nans += score != score
        better += value > best
    if better:
        for child in range(count):
            if fitness[child] > best:
                best = fitness[child]
                copy_row(state.children, first + child, state.best, 0)
                note_gain(state, scores[child], best, clock.evaluations + child + 1)
    clock.nans += nans
    clock.evaluations += count
    clock.scored += count


@inline
def note_gain(state: State, score: float, fitness: float, evaluation: int) -> None:
    """Record a new best score."""
    clock = state.clock
    clock.best_score, clock.best_fitness, clock.best_evaluation = score, fitness, evaluation
    clock.best_generation = clock.generation + (clock.routine == BREEDING)
    if fitness > clock.gain_fitness + state.rules.least_gain:
        clock.gain_fitness, clock.gain_generation = fitness, clock.best_generation
    mark = math.ceil(np.log2(float(evaluation)) * CURVE_STEPS)
    state.curve[min(mark, len(state.curve) - 1)] = score


@inline
def _all_nan(scores: Array) -> bool:
    for score in scores:  # noqa: SIM110 (numba has no generator expressions)
        if score == score:
            return False
    return True
