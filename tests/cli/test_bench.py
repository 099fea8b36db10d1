import csv
import json
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

import mazega
from mazega import api
from mazega.maze.bundled import bundled_path
from mazega.study.bench import Bench
from mazega.study.bench.checkpoint import Checkpoint
from mazega.study.design import Study

MAP = "type octile\nheight 3\nwidth 5\nmap\n.....\n.@@@.\n.....\n"
SCENARIOS = "version 1\n0\tring.map\t5\t3\t0\t0\t4\t2\t6\n0\tring.map\t5\t3\t4\t0\t0\t1\t5\n"
FRAGILE = """
import os
import mazega

def score(x):
    print("noise")
    if x[:6].all():
        os._exit(1)
    return float(x.sum())

problem = mazega.Function(score, bits=12)
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def no_pictures(monkeypatch):
    """Drawing is most of a small study's time."""
    monkeypatch.setattr("mazega.study.report.page.render", lambda plot: {".svg": b""})


@pytest.fixture
def bench(cli):
    def run(*words):
        status, out, err = cli("bench", *words, "--json")
        assert status == 0, err
        return json.loads(out)

    return run


def runs_of(folder):
    """Return the lines of runs.csv, without the times."""
    with Path(folder, "runs.csv").open(newline="") as file:
        return [line | {"seconds": ""} for line in csv.DictReader(file)]


def test_the_textbook_solves_bob_as_often_as_a_plain_implementation(bench):
    (row,) = bench("bob", "--runs", 10_000, "--generations", 100, "--seed", 0)["rows"]
    assert (row["problem"], row["algorithm"], row["runs"]) == ("bob", "classic", 10_000)
    assert row["solved"] / 10_000 == pytest.approx(0.889, abs=0.0135)  # 3 errors of a difference


def test_without_a_target_it_runs_the_suite_and_gives_the_speed(cli, monkeypatch):
    monkeypatch.setattr("mazega.study.design.SUITE", ("bob", "fork"))  # all would compile for long
    status, out, _ = cli("bench")
    assert status == 0
    assert {"bob", "fork"} <= {line.split()[0] for line in out.splitlines() if line}
    assert "This machine's speed" in " ".join(out.split())


def test_a_grid_is_compared_and_reported(cli):
    varied = "--vary", "mutation-rate=0.01,0.3", "--vary", "population=20,140"
    status, out, _ = cli("bench", "bob", *varied, "--evaluations", 9000, "--seed", 1, "--out", "o")
    assert status == 0
    assert sum(line.rstrip().endswith("  best") for line in out.splitlines()) == 1
    assert out.count("solves fewer") >= 2
    plots = " ".join(path.name for path in Path("o/plots").glob("*.png"))
    assert all(name in plots for name in ("success-against", "convergence", "expected"))
    assert len(Path("o/summary.csv").read_text().splitlines()) == 5
    assert "[made_with]" in Path("o/study.toml").read_text()


def test_solve_repeats_every_row_and_the_study_file_repeats_them_all(cli, bench, no_pictures):
    Path("ring.map").write_text(MAP)
    Path("ring.map.scen").write_text(SCENARIOS)
    varied = "--vary", "algorithm=classic,elites", "--vary", "generations=3,30"
    bench("trap", "ring.map.scen", *varied, "--population", 12, "--runs", 2, "--out", "first")
    lines = runs_of("first")
    assert len(lines) == 3 * 4 * 2
    for line in lines:
        names = "algorithm", "seed", "population", "start", "exit", "max_generations"
        options = [f"--{name.removeprefix('max_')}={line[name]}" for name in names if line[name]]
        alone = json.loads(cli("solve", line["problem"], *options, "--json")[1])
        fields = "solved", "generations", "evaluations", "best"
        assert [json.loads(line[field]) for field in fields] == [alone[field] for field in fields]
    bench("first/study.toml", "--out", "second", "--workers", 1)
    assert runs_of("second") == lines


def test_one_bad_maze_or_row_does_not_end_the_study(cli, no_pictures):
    Path("mazes/deep").mkdir(parents=True)
    Path("mazes/deep/=good.maze").write_bytes(bundled_path("bob").read_bytes())
    Path("mazes/bad.maze").write_bytes(b"\0\1")
    Path("mazes/README.md").write_text("Not a maze.")
    Path("mazes/ring.map").write_text(MAP)
    Path("mazes/ring.map.scen").write_text(SCENARIOS)
    words = "bench", "mazes", "--vary", "bits=20,70", "--runs", 3, "--json", "--out", "mazes"
    status, out, err = cli(*words)
    found = json.loads(out)
    assert status == 0
    assert len(found["rows"]) == 2 * 2 + 1
    assert len(found["skipped"]) == err.count("mazega: Skipped: ") == len(err.splitlines()) == 2
    assert "bad.maze" in err
    assert "cannot reach the exit" in err
    assert json.loads(cli(*words)[1])["resumed"] == 15  # its own files are no new targets


def test_ctrl_c_loses_nothing(cli, bench, no_pictures):
    def interrupt(done):
        if done:
            raise KeyboardInterrupt

    stopped = Bench(Study(["bob"], {"generations": 20}, runs=500), "part")
    with pytest.raises(KeyboardInterrupt):
        stopped.run(progress=interrupt)
    words = "bob", "--generations", 20, "--runs", 500
    found = bench(*words, "--out", "part")
    assert 0 < found["resumed"] == stopped.outcome.finished < 500
    assert found["seed"] == stopped.outcome.study.seed
    bench(*words, "--out", "whole", "--seed", found["seed"])
    assert runs_of("part") == runs_of("whole")


def test_a_killed_study_goes_on_to_the_same_results(bench, no_pictures):
    words = "bob", "--runs", "4000", "--generations", "30"
    log = Path("part/runs.csv")
    with subprocess.Popen([sys.executable, "-m", "mazega", "bench", *words, "--out=part"]) as child:
        while child.poll() is None and not (log.exists() and log.stat().st_size > 1000):
            time.sleep(0.002)
        child.kill()
    with log.open("a") as file:
        file.write("bob,cla")  # as if it had died in the middle of a line
    found = bench(*words, "--out", "part")
    assert found["resumed"] > 0
    bench(*words, "--out", "whole", "--seed", found["seed"])
    assert runs_of("part") == runs_of("whole")


def test_a_folder_belongs_to_one_study(cli, bench, no_pictures):
    Path("a.maze").write_text("#S.E#")
    words = "a.maze", "--runs", 2, "--out", "o"
    bench(*words, "--seed", 4)
    before = {path: path.read_bytes() for path in Path("o").glob("*.*")}

    def refusal(*more):
        status, _, err = cli("bench", *words, *more)
        assert status == 2
        return err

    assert "has the seed 4" in refusal("--seed", 5)
    assert "has 2 runs a row" in refusal("--runs", 3)
    assert "other settings" in refusal("--population", 10)
    with closing(Checkpoint(Path("o/checkpoint.sqlite"))):
        assert "Another study is running" in refusal()
    Path("a.maze").write_text("#S..E#")
    assert "changed" in refusal()
    assert before == {path: path.read_bytes() for path in Path("o").glob("*.*")}
    Path("o/checkpoint.sqlite").write_text("Something else entirely. " * 9)
    assert "Cannot use" in refusal()
    Path("o/checkpoint.sqlite").unlink()
    assert "not from this study" in refusal()


def test_python_runs_in_processes_and_a_crash_costs_one_run(capfd, no_pictures):
    Path("fragile.py").write_text(FRAGILE)
    settings = {"population": 4, "generations": 0}

    def crashes(seed):
        run = api.start(
            mazega.Function(lambda x: x[:6].all(), bits=12, maximize=True),
            settings | {"seed": seed},
        )
        run.advance()
        return run.best_score == 1

    seed = next(s for s in range(999) if [*map(crashes, range(s, s + 3))] == [False, True, False])
    outcome = Bench(Study(["fragile.py:problem"], settings, runs=3, seed=seed), "o").run(1)
    assert [bool(line["error"]) for line in runs_of("o")] == [False, True, False]
    assert f"seed {seed + 1}" in outcome.failures()[0]
    assert not capfd.readouterr().out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("bob --vary population", "NAME=A,B"),
        ("bob --vary populaton=1,2", "Did you mean population"),
        ("bob --vary population=10,many", "--population must be"),
        ("bob --vary start=1,2", "study file"),
        ("bob --vary bits=70,80 --bits 70", "both set and varied"),
        ("bob --runs 0", "--runs must be"),
        ("bob --workers none", "--workers must be"),
        ("bob --runs 9000000 --vary population=10,20,30", "27,000,000 runs"),
        (f"bob --seed {2**63 - 1}", "--seed must be at most"),
        ("bob --algorithm elites --bits 70", "--bits is not used"),
        ("nowhere", "no file, maze or problem"),
        (".", "holds no maze"),
        ("bob study.toml", "whole study"),
    ],
)
def test_bad_input_is_one_message_and_writes_nothing(cli, words, message):
    status, out, err = cli("bench", *words.split(), "--out", "o")
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert message in err
    assert not Path("o").exists()
