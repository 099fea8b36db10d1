"""How an individual was bred: its generation is bred again, and the events are read off."""

from weakref import WeakKeyDictionary

import numpy as np

from mazega.catalog import ALGORITHMS
from mazega.draw import snapshot
from mazega.draw.scene import Snapshot
from mazega.engine.bits import unpack
from mazega.engine.breeding import Breeding, breed
from mazega.engine.loop import Stop
from mazega.engine.run import Run
from mazega.engine.state import Array
from mazega.gui.watch.report import Parent, Pedigree
from mazega.gui.watch.script import Script
from mazega.gui.watch.timeline import Timeline
from mazega.maze.decoding import moves_of

_EVENTS: WeakKeyDictionary[Script, dict[int, Breeding]] = WeakKeyDictionary()
"""Those of the generation last inspected. They go when the run is changed or given up."""


def trace_pedigree(timeline: Timeline, shown: Snapshot) -> Pedigree:
    """Explain Bob, who is of the timeline's present generation."""
    run, row = timeline.run, shown.row
    if row is None:
        return Pedigree(
            "This Bob is not one of the population. Click a walker or a row to see one."
        )
    if snapshot.archive_of(run):
        return _from_archive(run, shown)
    if run.generation == timeline.first:
        born = "in the saved run’s past" if run.generation else "at random: it has no parents"
        return Pedigree(f"Generation {run.generation:,} was made {born}. Step to the next one.")
    events = _events(timeline)
    genes = run.state.genes[row]
    found = np.flatnonzero(np.asarray(events.places) == row)
    if len(found) and events.children is not None and (events.children[found[0]] == genes).all():
        return _from_parents(run, events, int(found[0]))
    before, bits = _parent(run, events, row), _bits(run, genes)
    flips = np.flatnonzero(before.bits != bits).tolist()
    if not flips:
        return Pedigree("It survived from the generation before, unchanged.", [before], bits)
    name = run.plan.settings["algorithm"]
    story = (
        f"It differs in {_counted(len(flips))} from the one that had its place. "
        f"{name} has steps of its own: {ALGORITHMS[name].about}."
    )
    return Pedigree(story, [before], bits, flips=flips)


def _events(timeline: Timeline) -> Breeding:
    known = _EVENTS.get(timeline.script, {})
    if timeline.generation not in known:
        known = _EVENTS[timeline.script] = {timeline.generation: _breed_again(timeline)}
    return known[timeline.generation]


def _breed_again(timeline: Timeline) -> Breeding:
    twin = timeline.fork()
    twin.seek(timeline.generation - 1)
    run = twin.run
    if all(staged.role != "crossover" for staged in run.plan.generation):
        return Breeding(run.state.genes, run.state.scores, run.state.fitness)
    run.ignored = ~Stop(0)
    return breed(run)


def _from_parents(run: Run, events: Breeding, child: int) -> Pedigree:
    assert events.parents is not None and events.cuts is not None
    assert events.crossed is not None and events.children is not None
    first, second = (_parent(run, events, events.parents[place]) for place in (child, child ^ 1))
    crossed, bits = _bits(run, events.crossed[child]), _bits(run, events.children[child])
    start, end = events.cuts[child // 2].tolist()
    places = np.arange(len(bits))
    taken = crossed != first.bits if start < 0 else (places >= start) & (places < end)
    if start < 0:
        crossing = f"Crossover gave it {_counted(taken.sum())} of the second parent’s."
    elif start >= end:
        crossing = "The pair was not crossed, so it began as the first parent’s copy."
    elif end == len(bits):
        crossing = f"Cut after bit {start:,}: the first parent’s head, the second’s tail."
    else:
        crossing = f"Bits {start + 1:,} to {end:,} are the second parent’s, the rest the first’s."
    flips = np.flatnonzero(crossed != bits).tolist()
    listed = ", ".join(f"{flip + 1:,}" for flip in flips[:6])
    flipped = _counted(len(flips)) if len(flips) > 6 else f"bit{'s' * (len(flips) > 1)} {listed}"
    story = f"{crossing} Mutation flipped {flipped if flips else 'nothing'}."
    wheel = None if events.shares is None else events.shares[_ranking(events)]
    return Pedigree(story, [first, second], bits, taken, flips, wheel, start >= 0)


def _from_archive(run: Run, shown: Snapshot) -> Pedigree:
    moves, kept = shown.bob.moves, shown.inherited
    parent = snapshot.walk(snapshot.problem_of(run), moves[:kept])
    row, col = parent.cells[-1].tolist()
    story = (
        f"It follows the archive’s shortest chromosome to row {row}, column {col}, which has "
        f"{kept:,} moves, and adds {len(moves) - kept} random ones. There is no crossover. "
        "Wherever it arrives in fewer moves than any before it, the archive keeps it."
    )
    return Pedigree(story, [Parent(0, 0.0, moves[:0], parent)])


def _parent(run: Run, events: Breeding, row: int) -> Parent:
    bits = _bits(run, events.genes[row])
    rank = int(np.argmax(_ranking(events) == row))
    walk = snapshot.walk(snapshot.problem_of(run), moves_of(bits))
    return Parent(rank, float(events.fitness[row]), bits, walk)


def _ranking(events: Breeding) -> Array:
    return np.argsort(-events.fitness, kind="stable")


def _bits(run: Run, genes: Array) -> Array:
    return unpack(genes, run.plan.objective.genome.length)


def _counted(bits: int) -> str:
    return "1 bit" if bits == 1 else f"{bits:,} bits"
