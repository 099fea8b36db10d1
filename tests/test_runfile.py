import json
import zipfile
from pathlib import Path

import pytest

from mazega import api
from mazega.errors import InputError
from mazega.files import is_run_file
from mazega.runfile import load_run, save_run
from mazega.search import Search


def outcome(search):
    search.finish()
    return search.result() | {"seconds": 0}


@pytest.mark.parametrize(
    ("target", "settings"),
    [
        ("bob", {"elite": 1}),
        ("trap", {}),
        ("trap", {"evaluations": 140_400}),
        ("labyrinth", {}),
        ("spiral", {"algorithm": "novelty", "generations": 30}),
        ("ackley", {"dimensions": 3, "algorithm": "real", "generations": 30}),
    ],
)
def test_a_saved_run_resumes_as_the_unbroken_one(tmp_path, target, settings):
    search, path = Search.start(target, {"seed": 5, **settings}), tmp_path / "a.run"
    search.advance(3)
    search.save(path)
    expected = outcome(search)
    assert outcome(Search.start(path)) == expected
    search.save(path)
    assert outcome(Search.start(path)) == expected


def test_a_budget_can_be_raised_but_a_size_cannot_change(tmp_path):
    settings, path = {"seed": 1, "algorithm": "classic", "generations": 5}, tmp_path / "a.run"
    search = Search.start("trap", settings)
    search.finish()
    search.save(path)
    longer = {"generations": 50}
    assert outcome(Search.start(path, longer)) == outcome(Search.start("trap", settings | longer))
    assert "fitness_offset" not in load_run(path, {"selection": "tournament"})[0].plan.settings
    with pytest.raises(InputError, match="--population cannot change"):
        load_run(path, {"population": 10})


@pytest.fixture
def saved(tmp_path):
    run = api.start("bob", {"seed": 1})
    run.advance(2)
    save_run(run, tmp_path / "a.run")
    return tmp_path / "a.run"


def test_damage_gets_a_message(saved):
    data = saved.read_bytes()
    middle = data.index(b"genes.npy") + 200
    for damaged in (data[:100], data[:-30], data[:middle] + b"\0" * 9 + data[middle + 9 :]):
        saved.write_bytes(damaged)
        assert is_run_file(saved)
        with pytest.raises(InputError, match="damaged"):
            load_run(saved)


@pytest.mark.parametrize(
    ("change", "message"),
    [({"format": 99, "mazega": "9.0"}, "newer mazega 9.0"), ({"seed": 2}, "has been edited")],
)
def test_a_newer_or_edited_file_is_refused(saved, change, message):
    with zipfile.ZipFile(saved) as file:
        members = {name: file.read(name) for name in file.namelist()}
    members["mazega-run.json"] = json.dumps(json.loads(members["mazega-run.json"]) | change)
    with zipfile.ZipFile(saved, "w") as file:
        for name, content in members.items():
            file.writestr(name, content)
    with pytest.raises(InputError, match=message):
        load_run(saved)


def test_a_saved_run_never_names_code(cli, tmp_path):
    (tmp_path / "mine.py").write_text("import mazega\nones = mazega.Function(sum, bits=8)\n")
    status, _, err = cli("solve", f"{tmp_path}/mine.py:ones", "--save", tmp_path / "a.run")
    assert status == 2 and "cannot be saved" in err


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("stored/*.run")), ids=lambda p: p.name
)
def test_stored_runs_open_whole(path):
    run, _ = load_run(path)
    with zipfile.ZipFile(path) as file:
        results = json.loads(file.read("mazega-run.json"))["results"]
    assert (run.generation, run.best_score) == (results["generations"], results["best"])
    assert run.plan.problem.solution(run.best) == results["solution"]
    run.advance()
    assert run.solved


def test_a_saved_run_where_a_problem_is_wanted_is_named_as_one():
    with pytest.raises(InputError, match="is a saved run"):
        api.load(next(Path(__file__).parent.glob("stored/*.run")))


@pytest.mark.parametrize("changes", [{"gap": 1}, {"selection": "tournament"}, {"elite": 80}])
def test_a_generation_cut_short_is_bred_again_under_other_steps(tmp_path, changes):
    run = api.start("sphere", {"seed": 1, "gap": 0.5, "evaluations": 1010})
    run.advance()
    save_run(run, tmp_path / "a.run")
    resumed, _ = load_run(tmp_path / "a.run", {"evaluations": 2000, **changes})
    resumed.advance(1)
    assert resumed.evaluations == 1010 + resumed.state.rules.brood
    assert resumed.state.scores.mean() < run.state.scores.mean()
    assert resumed.state.scores == pytest.approx((resumed.decode(resumed.state.genes) ** 2).sum(1))
