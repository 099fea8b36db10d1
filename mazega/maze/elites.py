"""Quality-diversity search, after MAP-Elites (Mouret and Clune) and Go-Explore (Ecoffet et al.).

Parents are chromosomes from the archive that have lately improved, the short ones first. A child
adds random moves to its parent, after perhaps losing the last few. Wherever it arrives in fewer
moves than the archive knew, it is archived. The run ends when no parent is left that could shorten
the route.
"""

import numpy as np

from mazega.engine.jit import inline, kernel
from mazega.engine.parts import Algorithm, Context
from mazega.engine.random import below, local_generator, random_word, uniform
from mazega.engine.replacement import admit_all, score_population
from mazega.engine.state import Settings, State, copy_row
from mazega.errors import InputError
from mazega.maze.archive import (
    CELL_MASK,
    EXTENSION,
    LAST_MOVE_SHIFT,
    NO_LENGTH,
    POOLED,
    TRIED,
    Archive,
    add_to_pool,
    cell_before,
    extension_move,
    new_archive,
)
from mazega.maze.board import Board, step

SLACK = 6
"""How much longer than the pool's shortest a parent may be. Longer ones would be bettered again."""

_SOUND = 128  # a mark, used only while the archive is being checked


@inline
def _empty_pool(archive: Archive) -> None:
    ledger = archive.ledger[0]
    ledger.pooled = ledger.cursor = ledger.bar = 0
    ledger.shortest = ledger.route = NO_LENGTH


@kernel
def open_archive(state: State, context: Context) -> None:
    """The archive begins with the empty chromosome, at the start."""
    archive, start = context.memory, context.data.start
    for cell in range(len(archive.lengths)):
        archive.lengths[cell] = archive.marks[cell] = 0
    _empty_pool(archive)
    archive.lengths[start] = 1
    add_to_pool(archive, start, 0)
    for child in range(len(state.genes)):
        state.children[child, 0] |= np.uint64(start)


@inline
def _is_spent(archive: Archive, cell: int) -> bool:
    too_long = archive.lengths[cell] + 1 >= archive.ledger[0].route
    return bool(archive.marks[cell] & TRIED == TRIED or too_long)


@inline
def _drop(archive: Archive, place: int) -> None:
    ledger = archive.ledger[0]
    archive.marks[archive.pool[place]] &= ~POOLED
    ledger.pooled -= 1
    archive.pool[place] = archive.pool[ledger.pooled]


@kernel
def breed_from_pool(state: State, context: Context) -> None:
    rng = local_generator(random_word(state.rng))
    board, archive = context.data, context.memory
    ledger, child, sweeps = archive.ledger[0], 0, 0
    while child < len(state.genes):
        cell = board.start  # for a run that is kept going with an empty pool
        if ledger.pooled:
            if ledger.cursor >= ledger.pooled:
                # With too few short parents to fill a generation, the bar rises.
                ledger.bar = ledger.shortest + SLACK + sweeps * sweeps
                ledger.cursor, ledger.shortest, sweeps = 0, NO_LENGTH, sweeps + 1
            cell = int(np.int64(archive.pool[ledger.cursor]))
            if _is_spent(archive, cell):
                _drop(archive, ledger.cursor)
                continue
            ledger.cursor += 1
            ledger.shortest = min(ledger.shortest, archive.lengths[cell])
            if archive.lengths[cell] > ledger.bar:
                continue
        if uniform(rng) < state.rules.individual_rate:
            for _lost in range(1 + below(rng, EXTENSION)):
                if cell != board.start:
                    cell = cell_before(board, archive, cell)
        state.children[child, 0] = random_word(rng) & ~CELL_MASK | np.uint64(cell)
        child += 1


@kernel
def file_children(state: State, context: Context) -> None:
    """Archive every prefix of a child that is the shortest known way to its cell."""
    board, archive = context.data, context.memory
    lengths, ledger = archive.lengths, archive.ledger[0]
    for child in range(len(state.genes)):
        word = state.genes[child, 0]
        cell = int(np.int64(word & CELL_MASK))
        for index in range(EXTENSION):
            move = extension_move(word, index)
            reached = step(board, cell, move)
            archive.marks[np.uint64(cell)] |= 1 << move
            length = lengths[np.uint64(cell)]
            if np.uint32(lengths[np.uint64(reached)] - 1) > length:  # 0 wraps round to the top
                lengths[reached] = length + 1
                add_to_pool(archive, reached, move)
            cell = reached
        if state.scores[child] == 1.0 and lengths[cell] < ledger.route:
            ledger.route = lengths[cell]
            copy_row(state.genes, child, state.best, 0)
            state.clock.gain_generation = state.clock.generation + 1
    while ledger.pooled and _is_spent(archive, archive.pool[ledger.pooled - 1]):
        _drop(archive, ledger.pooled - 1)
    state.clock.finished = ledger.pooled == 0


@inline
def _drop_broken(board: Board, archive: Archive) -> None:
    """Forget each chromosome that a new wall cuts. Every one is followed back only once."""
    lengths, marks = archive.lengths, archive.marks
    marks[board.start] |= _SOUND
    for first in range(len(lengths)):
        last = first
        while lengths[last] and not marks[last] & _SOUND:
            before = cell_before(board, archive, last)
            if step(board, before, marks[last] >> LAST_MOVE_SHIFT & 3) != last:
                lengths[last] = 0
            else:
                last = before
        cell = first
        while cell != last:
            if lengths[last]:
                marks[cell] |= _SOUND
            else:
                lengths[cell] = 0
            cell = cell_before(board, archive, cell)


@kernel
def mend_archive(state: State, context: Context) -> None:
    """After the maze has changed, keep what still holds, and breed again where that ends."""
    board, archive = context.data, context.memory
    lengths, ledger = archive.lengths, archive.ledger[0]
    _drop_broken(board, archive)
    _empty_pool(archive)
    for cell in range(len(lengths)):
        last_move = archive.marks[cell] >> LAST_MOVE_SHIFT & 3
        archive.marks[cell] = last_move << LAST_MOVE_SHIFT
        for move in range(4 if lengths[cell] else 0):
            if np.uint32(lengths[step(board, cell, move)] - 1) > lengths[cell]:
                add_to_pool(archive, cell, last_move)
        if 0 < lengths[cell] < ledger.route and not board.distances[cell]:
            ledger.route, state.best[0, 0] = lengths[cell], cell
    if ledger.route == NO_LENGTH:
        state.best[0, 0] = board.start
    for row in range(len(state.genes)):
        if not lengths[state.genes[row, 0] & CELL_MASK]:
            state.genes[row, 0] = state.genes[row, 0] & ~CELL_MASK | np.uint64(board.start)


def _check(settings: Settings) -> None:
    if settings["initial"]:
        raise InputError("--initial is not used by elites, whose archive starts empty.")


ELITES = Algorithm(
    "bits",
    {"population": 140, "individual_rate": 0.1},
    generation=(breed_from_pool, score_population, admit_all),
    opening=(open_archive,),
    closing=(file_children,),
    rescoring=(mend_archive,),
    memory=new_archive,
    stops_at_goal=False,
    check=_check,
)
