import weakref

import numpy as np
import pytest

from mazega.engine.bits import unpack
from mazega.gui.watch.report import Wish
from mazega.gui.watch.worker import Worker
from mazega.maze.bundled import open_maze


def at_generation(generation, **settings):
    worker = Worker()
    worker.open(open_maze("bob").maze, settings, 5)
    worker.timeline.seek(generation)
    return worker


@pytest.mark.parametrize("crossover", ["one-point", "uniform"])
def test_parents_cut_and_flips_make_up_each_child(crossover):
    worker = at_generation(3, crossover=crossover, mutation_rate=0.02, population=30, elite=2)
    state = worker.timeline.run.state
    elders, fitness = unpack(state.genes, 70), state.fitness.copy()
    worker.timeline.seek(4)
    stories = [worker.report(Wish(row=row, inspect=True)).pedigree for row in range(30)]
    assert sum("survived" in pedigree.story for pedigree in stories) == 2
    for pedigree, child in zip(stories, unpack(state.genes, 70), strict=True):
        bits = pedigree.parents[0].bits.copy()
        if pedigree.from_second is not None:
            bits[pedigree.from_second] = pedigree.parents[1].bits[pedigree.from_second]
            for parent in pedigree.parents:
                (row, *_) = np.flatnonzero((elders == parent.bits).all(axis=1))
                assert pedigree.wheel[parent.rank] == pytest.approx(fitness[row] / fitness.sum())
        bits[list(pedigree.flips)] ^= 1
        assert (bits == child).all()


def test_a_child_of_the_archive_walks_on_from_its_parent():
    report = at_generation(2, algorithm="elites").report(Wish(row=9, inspect=True))
    shown, (parent,) = report.snapshot, report.pedigree.parents
    (rank,) = np.flatnonzero(shown.rows == 9)
    assert (shown.crowd.cells[rank, 0] == parent.walk.cells[-1]).all()
    assert (shown.crowd.cells[rank, -1] == shown.bob.cells[-1]).all()


def test_an_inspected_run_is_freed_when_it_is_given_up():
    worker = at_generation(3)
    worker.report(Wish(inspect=True))
    old = weakref.ref(worker.timeline)
    worker.restart(6)
    assert old() is None
