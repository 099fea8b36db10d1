"""The true events of one generation, read from the state between its steps."""

from itertools import takewhile
from typing import NamedTuple

import numpy as np

from mazega.engine.loop import Stop
from mazega.engine.run import Run
from mazega.engine.state import Array, State


class Breeding(NamedTuple):
    """Children 2k and 2k+1 are pair k's. Child c has parent c's genes where they were not swapped.

    The fields from `shares` on are None where the algorithm has no such step.
    """

    genes: Array  # the population that bred
    scores: Array
    fitness: Array
    shares: Array | None = None  # each individual's slice of the wheel
    parents: Array | None = None  # rows of `genes`
    cuts: Array | None = None  # as in State
    crossed: Array | None = None  # the children before mutation
    children: Array | None = None
    places: Array | None = None  # each child's row in the new population, or -1


def breed(run: Run) -> Breeding:
    """Advance a run by one generation, exactly as `advance(1)` would, and say what happened.

    A run that has stopped stays where it is, and gives only its population and shares.
    """
    stopped = run.advance(0)
    events = _population(run.state)
    roles = [staged.role for staged in run.phase.generation]
    if stopped:
        return events._replace(shares=_next_shares(run, roles))
    if not {"crossover", "copying"} & set(roles):
        run.advance(1)
        return events

    state, generation, phase = run.state, run.generation, run.phase
    brood = int(state.rules.brood)
    state.weights.fill(0)  # a tournament leaves them so
    while run.generation == generation and run.phase is phase and not stopped:
        index = int(state.clock.step)
        role = roles[index] if index < len(roles) else ""
        stopped = run.step()
        if role in ("crossover", "copying"):  # agents have changed their own genes by now
            pairs = (brood + 1) // 2
            events = _population(state)._replace(
                shares=_shares(state),
                parents=state.parents[: 2 * pairs].astype(np.int64),
                cuts=state.cuts[:pairs].copy(),
                crossed=state.children[:brood].copy(),
            )
        if role in ("crossover", "copying", "mutation"):
            events = events._replace(children=state.children[:brood].copy())
        elif role == "reinsertion":
            events = events._replace(places=state.places[:brood].copy())
    return events if run.generation > generation else events._replace(places=None)


def _population(state: State) -> Breeding:
    return Breeding(state.genes.copy(), state.scores.copy(), state.fitness.copy())


def _shares(state: State) -> Array | None:
    total = state.weights.sum()
    return state.weights / total if total else None


def _next_shares(run: Run, roles: list[str]) -> Array | None:
    """Let a copy of a stopped run make its selection."""
    if run.state.clock.step or run.state.clock.scored < run.state.clock.wanted:
        return None
    copy = run.copy()
    copy.ignored = ~Stop(0)
    copy.state.weights.fill(0)
    for _ in takewhile("selection".__eq__, roles):
        copy.step()
    return _shares(copy.state)
