import pickle
from concurrent.futures import Executor, Future

import numpy as np
import pytest

import mazega
from mazega import api
from mazega.engine.run import Run
from mazega.errors import InputError
from mazega.maze.bundled import bundled_path
from mazega.study.running.cases import Case
from mazega.study.running.results import RUN, Keep, fill_curves
from mazega.study.running.runner import run_cases

EVERYTHING = Keep(measures=True, curves=1000)
EXACT = [name for name in RUN.names if name != "seconds"]


class Elsewhere(Executor):
    """Does each task at once, from a pickle, in another working folder."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.monkeypatch = folder, monkeypatch

    def submit(self, function, task):
        sent, future = pickle.dumps((function, task)), Future()
        with self.monkeypatch.context() as patch:
            patch.chdir(self.folder)
            function, task = pickle.loads(sent)
            future.set_result(pickle.loads(pickle.dumps(function(task))))
        return future


@pytest.mark.parametrize(
    "case",
    [
        Case("bob", {"generations": 25}),
        Case("bob", {"evaluations": 3001, "keep_going": True, "initial": ["01" * 35]}),
        Case("bob", {"algorithm": "elites"}),
        Case("bob", {"algorithm": "elites", "evaluations": 400}),
        Case(
            mazega.Function(lambda x: x.sum(), bits=12, optimum=1),
            {"keep_going": True, "generations": 9, "population": 8},
        ),
    ],
)
def test_each_run_is_the_one_that_its_seed_gives_alone(case):
    (results,) = run_cases([case._replace(seed=105)], 20, keep=EVERYTHING)
    plan = api.plan(case.target, case.settings)
    assert results["solved"].any()
    for index, row in enumerate(results.runs):
        run = Run(plan, 105 + index)
        run.advance()
        alone = run.seed, run.generation, run.evaluations, run.best_score, run.solved
        assert row[["seed", "generations", "evaluations", "best", "solved"]].item() == alone
        curve = fill_curves(run.state.curve[None])[0]
        assert (results.curves[index, : len(curve)] == curve).all()
        found = {name: values[index] for name, values in results.measures.items()}
        assert {k: v for k, v in found.items() if v == v} == plan.problem.measures(run.best)


def test_a_run_that_keeps_going_notes_when_it_reached_the_goal():
    cases = [Case("bob", {"generations": 60, "keep_going": going}) for going in (False, True)]
    stopping, going = run_cases(cases, 30)
    assert (going["generations"] == 60).all()
    assert (going["to_goal"] == stopping["evaluations"] * stopping["solved"]).all()


def test_results_do_not_depend_on_the_workers():
    cases = [Case("bob", {"generations": 20, "population": size}, 7) for size in (10, 50, 140)]
    one, five = (run_cases(cases, 300, workers=n, keep=EVERYTHING) for n in (1, 5))
    for a, b in zip(one, five, strict=True):
        assert (a.runs[EXACT] == b.runs[EXACT]).all()
        assert np.array_equal(a.curves, b.curves)
        assert (b["seconds"] > 0).all()


def test_an_executor_needs_no_shared_disk(tmp_path, monkeypatch):
    for name in ("here", "there"):
        (tmp_path / name).mkdir()
    (tmp_path / "here/mine.maze").write_bytes(bundled_path("bob").read_bytes())
    (tmp_path / "there/mine.maze").write_text("#S.E#")  # another maze of the same name
    monkeypatch.chdir(tmp_path / "here")
    cases = [Case(target, {"generations": 20}) for target in ("mine.maze", api.load("bob"))]
    sent = run_cases(cases, 20, executor=Elsewhere(tmp_path / "there", monkeypatch))
    (local,) = run_cases(cases[:1], 20)
    assert all((results.runs[EXACT] == local.runs[EXACT]).all() for results in sent)


def test_a_broken_executor_is_one_message():
    with pytest.raises(InputError, match="The workers failed"):
        run_cases([Case("bob")], 5, executor=Executor())


def test_a_failing_run_costs_only_itself():
    def fragile(x):
        return 1 / int(x.sum() != 3)

    case = Case(mazega.Function(fragile, bits=12), {"population": 6, "generations": 1})
    (results,) = run_cases([case], 40)
    assert results.done.all()
    assert 0 < len(results.failures) < 40
    assert all("ZeroDivisionError" in error for error in results.failures.values())
    assert sorted(results.failures) == np.flatnonzero(np.isnan(results["best"])).tolist()
