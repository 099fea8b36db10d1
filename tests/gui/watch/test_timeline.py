import random

import numpy as np
import pytest

from mazega import api
from mazega.draw import snapshot
from mazega.engine.loop import Stop
from mazega.errors import InputError
from mazega.gui.watch import storing, timeline
from mazega.gui.watch.report import Wish
from mazega.gui.watch.worker import Worker
from mazega.maze.bundled import open_maze


def begin(name="bob", **settings):
    worker = Worker()
    worker.open(open_maze(name).maze, settings, 3)
    return worker


def state(run):
    return {name: array.tobytes() for name, array in run.arrays().items()}


def meddle(worker):
    """Run 120 generations with changes of rates and walls, and return every generation's state."""
    rate = "individual_rate" if snapshot.archive_of(worker.timeline.run) else "mutation_rate"
    changes = {
        0: lambda: worker.build([(1, 3)], True),
        7: lambda: worker.choose({rate: 0.05}),
        16: lambda: [worker.build([cell], True) for cell in ((2, 7), (4, 8))],
        17: lambda: [worker.build([(3, 5)], False), worker.choose({rate: 0.01})],
        90: worker.restore_walls,
    }
    states = []
    for generation in range(121):
        worker.timeline.seek(generation)
        changes.get(generation, list)()
        states.append(state(worker.timeline.run))
    return states


def test_a_watched_run_is_the_headless_run_and_pauses_where_that_stops():
    worker, headless = begin(), api.start("bob", {"seed": 3})
    assert headless.advance() == Stop.GOAL
    while not worker.report(Wish(layer="Heat map", inspect=True)).milestone:
        worker.seek(worker.timeline.generation + 5, playing=True)
    assert state(worker.timeline.run) == state(headless)


@pytest.mark.parametrize("room", [0, 3, 1000])
@pytest.mark.parametrize("algorithm", ["classic", "novelty", "elites"])
def test_any_generation_comes_back_exactly_with_the_changes_made_on_the_way(
    algorithm, room, monkeypatch
):
    monkeypatch.setattr(timeline, "MOST_CHECKPOINTS", room)
    worker = begin(algorithm=algorithm)
    states = meddle(worker)
    for generation in [0, 16, 17, 7, 120, 90, *random.Random(1).sample(range(121), 8)]:
        assert worker.timeline.seek(generation)
        assert state(worker.timeline.run) == states[generation]


@pytest.mark.parametrize(("budget", "generation"), [(1, 0), (140, 0), (420, 2), (421, 3)])
def test_it_pauses_in_the_generation_that_spends_the_evaluations(budget, generation):
    worker, unlimited = begin(evaluations=budget), begin()
    line = worker.timeline
    while not line.milestones:
        worker.seek(1000, playing=True)
    assert line.milestones == {generation: Stop.EVALUATIONS} and line.generation == generation
    assert "budget of evaluations" in worker.report(Wish()).milestone
    for each in (worker, unlimited):
        each.timeline.seek(5)
        each.build([(1, 3)], True)
        each.timeline.seek(8)
    assert state(line.run) == state(unlimited.timeline.run)
    assert line.history.tolist() == unlimited.timeline.history.tolist()


def test_memory_is_bounded_however_long_the_run(monkeypatch):
    monkeypatch.setattr(timeline, "MOST_CHECKPOINTS", 8)
    line = begin().timeline
    for generation in range(0, 20_001, 50):
        line.seek(generation)
    assert 4 <= len(line._checkpoints) <= 8
    assert max(np.diff([*line._checkpoints, 20_000])) < 8000
    assert timeline.MOST_ROWS / 2 <= len(line.history) <= timeline.MOST_ROWS


def test_a_change_in_the_past_forgets_the_future_and_a_refused_one_does_not():
    worker = begin()
    states = meddle(worker)
    worker.timeline.seek(10)
    with pytest.raises(InputError):
        worker.choose({"elite": 140})
    assert (worker.timeline.head, state(worker.timeline.run)) == (120, states[10])
    worker.choose({"elite": 2})
    report = worker.report(Wish())
    assert (report.span, report.changes) == ((0, 10), [0, 7, 10])
    assert report.history["generation"].tolist() == list(range(11))


def test_a_wall_dropped_and_lifted_in_one_generation_never_happened():
    worker = begin()
    worker.timeline.seek(5)
    before = state(worker.timeline.run)
    worker.build([(2, 1)], True)
    assert worker.report(Wish()).advice.kind == "closed"
    worker.build([(2, 1)], False)
    assert (state(worker.timeline.run), worker.timeline.script.changes) == (before, ())


@pytest.mark.parametrize("seconds", [5, 0])
@pytest.mark.parametrize("algorithm", ["classic", "elites"])
def test_a_saved_run_resumes_exactly_with_or_without_time_to_replay_its_past(
    algorithm, seconds, tmp_path, monkeypatch
):
    monkeypatch.setattr(storing, "_REPLAY_SECONDS", seconds)
    worker = begin(algorithm=algorithm)
    states = meddle(worker)
    worker.timeline.seek(40)
    storing.save_run(worker.timeline, tmp_path / "a.run")
    line = storing.load_run(tmp_path / "a.run")
    assert (line.generation, line.first) == (40, 0 if seconds else 40)
    for generation in (80, line.first, 60):
        line.seek(generation)
        assert state(line.run) == states[generation]


def test_the_history_file_has_every_generation_of_a_thinned_timeline(tmp_path, monkeypatch):
    monkeypatch.setattr(timeline, "MOST_ROWS", 16)
    worker = begin()
    meddle(worker)
    storing.save_history(worker.timeline.fork(), tmp_path / "a.csv")
    table, kept = (
        np.genfromtxt(tmp_path / "a.csv", delimiter=",", names=True),
        worker.timeline.history,
    )
    assert table["generation"].tolist() == list(range(121))
    assert table["mean"][kept["generation"].astype(int)].tolist() == kept["mean"].tolist()
