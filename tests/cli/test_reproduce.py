import json
import os
import subprocess
import sys

import pytest

from mazega.study.report.findings import Claim, Figure, Findings, Table
from mazega.study.running.cases import Case


@pytest.fixture(autouse=True)
def small_experiment(monkeypatch):
    """The experiments have their own tests. This one stands in for them."""

    def reproduce(lab):
        (results,) = lab.run("Running", [Case("bob", {"generations": 100})], lab.runs(50))
        rate = results["solved"].mean()
        row = [len(results), results["seed"][0], Figure(rate, ".1%"), None]
        table = Table("Solved", ["Runs", "Seed", "Ours", "Published"], [row])
        claims = [Claim("Bob gets out.", rate > 0.5, ""), Claim("Always.", rate == 1, "Not so.")]
        return Findings("Bob", "The textbook's maze.", [table], claims)

    monkeypatch.setattr("mazega.study.experiments.examples.reproduce", reproduce)


def test_it_prints_figures_and_verdicts(cli):
    status, out, _ = cli("reproduce", "examples")
    assert status == 0
    assert ["holds", "Bob", "gets", "out."] in [line.split() for line in out.splitlines()]
    assert "does not hold" in out


def test_json_keeps_numbers(cli):
    found = json.loads(cli("reproduce", "examples", "--json", "--runs", 80, "--seed", 9)[1])
    runs, seed, rate, published = found["tables"][0]["rows"][0]
    assert (runs, seed, published) == (80, 9, None)
    assert 0.5 < rate < 1
    assert [claim["holds"] for claim in found["claims"]] == [True, False]


def test_a_report_is_not_overwritten_without_force(cli, tmp_path):
    words = "reproduce", "examples", "--out", tmp_path / "new/folder"
    assert cli(*words)[0] == 0
    names = {path.name for path in (tmp_path / "new/folder").iterdir()}
    assert names == {"report.html", "results.json", "table-1-solved.csv"}
    assert "--force" in cli(*words)[2]
    assert cli(*words, "--force")[0] == 0


def test_linear_algebra_is_kept_to_one_thread_before_numpy_loads():
    script = (
        "import os, sys; from mazega.cli import main;"
        "main(['reproduce', 'examples', '--data', '.']); main(['bench', '--runs', '0']);"
        "print(os.environ['OPENBLAS_NUM_THREADS'], 'numpy' in sys.modules)"
    )
    unset = {name: value for name, value in os.environ.items() if "THREADS" not in name}
    done = subprocess.run([sys.executable, "-c", script], env=unset, capture_output=True, text=True)
    assert done.stdout == "1 False\n"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("nothing", "invalid choice"),
        ("examples --data .", "takes no --data"),
        ("features --data nowhere.csv", "no file or folder"),
        ("examples --runs -1", "--runs must be"),
    ],
)
def test_bad_input(cli, words, message):
    status, _, err = cli("reproduce", *words.split())
    assert status == 2
    assert message in err
