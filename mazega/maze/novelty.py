"""Novelty search (Lehman and Stanley, 2011): the textbook GA, rewarding rare endings.

The score is still closeness to the exit, and says when the maze is solved. Selection never sees it.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazega.engine.algorithms.generational import CLASSIC
from mazega.engine.genome import Genome
from mazega.engine.jit import kernel
from mazega.engine.loop import RESCORING
from mazega.engine.parts import Context
from mazega.engine.state import Array, Settings, State
from mazega.maze.board import Board


class Tally(NamedTuple):
    endings: Array  # how many Bobs have ended in each cell
    ends: Array  # where each of the population ended


def _tally(genome: Genome, settings: Settings, board: Board) -> Tally:
    return Tally(np.zeros(len(board.doors)), np.zeros(settings["population"], np.uint32))


def _mutation_rate(genome: Genome) -> float:
    """16 flips a child. Corridors absorb most changes, and on generated mazes fewer did worse."""
    return min(0.05, 16 / genome.length)


@kernel
def forget_endings(state: State, context: Context) -> None:
    endings = context.memory.endings
    for cell in range(len(endings)):
        endings[cell] = 0


@kernel
def reward_rarity(state: State, context: Context) -> None:
    """Fitness is 1/n², where n Bobs have ended in the same cell so far."""
    endings, ends = context.memory
    for child in range(min(state.clock.wanted, len(ends))):
        cell = context.points[child, 0]
        if state.clock.routine != RESCORING or not endings[cell]:
            endings[cell] += 1
        if state.places[child] >= 0:
            ends[state.places[child]] = cell
    for row in range(len(ends)):
        state.fitness[row] = 1.0 / endings[ends[row]] ** 2


NOVELTY = replace(
    CLASSIC,
    settings={**CLASSIC.settings, "mutation_rate": _mutation_rate, "generations": 5000},
    opening=(forget_endings,),
    closing=(reward_rarity,),
    memory=_tally,
)
