"""The true events of one generation, read from the state between its steps."""

from typing import NamedTuple

import numpy as np

from mazega.engine.run import Run
from mazega.engine.state import Array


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
    """Advance a run by one generation, exactly as `advance(1)` would, and say what happened."""
    stopped, state = run.advance(0), run.state
    events = Breeding(state.genes.copy(), state.scores.copy(), state.fitness.copy())
    roles = [staged.role for staged in run.phase.generation]
    if stopped or not {"selection", "crossover", "reinsertion"} <= set(roles):
        run.advance(1)
        return events

    brood, generation = int(state.rules.brood), run.generation
    state.weights.fill(0)  # a tournament leaves them so
    while run.generation == generation and not stopped:
        index = int(state.clock.step)
        role = roles[index] if index < len(roles) else ""
        stopped = run.step()
        if role == "selection" and (total := state.weights.sum()):
            events = events._replace(shares=state.weights / total)
        elif role == "crossover":
            pairs = (brood + 1) // 2
            events = events._replace(
                parents=state.parents[: 2 * pairs].astype(np.int64),
                cuts=state.cuts[:pairs].copy(),
                crossed=state.children[:brood].copy(),
            )
    places = state.places[:brood].copy() if run.generation > generation else None
    return events._replace(children=state.children[:brood].copy(), places=places)
