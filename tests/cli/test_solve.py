import csv
import json
import signal
import subprocess
import sys
import time

import pytest


def solve(cli, *words):
    status, out, _ = cli("solve", *words, "--json")
    return status, json.loads(out)


def test_the_report_shows_the_route_the_chromosome_and_the_lengths(cli):
    status, result = solve(cli, "bob", "--seed", 1)
    _, out, _ = cli("solve", "bob", "--seed", 1)
    solution = result["solution"]
    assert (status, result["solved"], result["best"]) == (0, True, 1)
    assert result["evaluations"] == 140 * (result["generations"] + 1)
    assert f"{len(solution['moves'])} moves; the shortest is 18" in out
    assert solution["chromosome"] in out and "\nE*" in out and "*S\n" in out


def test_a_drawn_seed_repeats_its_run(cli):
    first = solve(cli, "bob")[1]
    assert solve(cli, "bob", "--seed", first["seed"])[1]["solution"] == first["solution"]


def test_auto_hands_over_and_counts_both_runs(cli, tmp_path):
    status, result = solve(cli, "trap", "--seed", 1, "--history", tmp_path / "h.csv")
    assert (status, result["algorithm"]) == (0, "elites")
    assert "classic found no exit" in result["reason"]
    assert result["evaluations"] == 140 * (result["generations"] + 2) > 140_140
    with (tmp_path / "h.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert [int(row["evaluations"]) for row in rows] == [
        *range(140, result["evaluations"] + 1, 140)
    ]


@pytest.mark.parametrize("words", [("--algorithm", "classic"), ("--generations", 20)])
def test_an_explicit_algorithm_or_budget_is_kept(cli, words):
    status, result = solve(cli, "trap", "--seed", 1, *words)
    assert (status, result["algorithm"], result["solved"]) == (1, "classic", False)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("bob --population 0", "--population must be a whole number from 1"),
        ("bob --bits 35", "--bits must be at least 36"),
        ("bob --bits 71", "must be even"),
        ("labyrinth --bits 70", "--bits must be at least"),
        ("labyrinth --keep-going", "would never end"),
        ("bob --elite 140", "--elite 140 leaves no room"),
        ("bob --tournament-size 3", "only with --selection tournament"),
        ("bob --crossover arithmetic", "These can: one-point"),
        ("bob --algorithm pso", "These can: classic, novelty"),
        ("bob --dimensions 3", "--dimensions is not a setting of a maze"),
        ("bob --initial 0102", "chromosome 1"),
        ("bob --population 10000000 --bits 100000", "the limit is 2 GB"),
        ("bob --colour red", "--colour"),
        ("bob --picture a.jpg", "--picture must end in"),
        ("bob --save shut.maze", "--force"),
        ("nowhere.maze", "nowhere.maze"),
        ("shut.maze", "no route"),
    ],
)
def test_bad_input_gets_one_message(cli, tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "shut.maze").write_text("#####\n#S#E#\n#####\n")
    status, out, err = cli("solve", *words.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_the_trace_starts_from_the_lectures_table(cli):
    start = ("--preset", "source", "--initial", "01101,11000,01000,10011", "--seed", 1)
    _, out, _ = cli("solve", "square", *start, "--trace", "--generations", 2)
    assert [line.split()[1:] for line in out.splitlines()[2:6]] == [
        ["01101", "13", "169", "0.14"],
        ["11000", "24", "576", "0.49"],
        ["01000", "8", "64", "0.05"],
        ["10011", "19", "361", "0.31"],
    ]
    assert "parents" in out and "flips" in out
    assert (
        cli("solve", "square", *start, "--generations", 2)[1].splitlines()[:-1]
        == (out[out.index("square, by") :].splitlines()[:-1])
    )


def test_list_names_every_kind_of_thing(cli):
    listed = json.loads(cli("list", "--json")[1])
    assert (
        "bob" in listed["mazes"] and "auto" in listed["algorithms"] and "sus" in listed["selection"]
    )


@pytest.mark.parametrize(
    ("words", "unwanted"),
    [("--help", "numpy"), ("solve --help", "numpy"), ("list", "numba"), ("solve bob", "pygame")],
)
def test_commands_load_no_more_than_they_need(words, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "mazega", *words.split()]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0
    assert "mazega.cli" in done.stderr and f" {unwanted}" not in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_prints_the_best_so_far_and_saves_it(tmp_path):
    announce = (
        "import sys; from mazega.cli import main; from mazega.search import Search as S;"
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "a = S.advance; S.advance = lambda *x, **k: (a(*x, **k), print(file=sys.stderr))[0];"
        "sys.exit(main())"
    )
    words = ["solve", "trap", "--generations", "1e14", "--json", "--save", tmp_path / "a.run"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", announce, *words], **pipes) as process:
        process.stderr.readline()
        time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        out, _ = process.communicate(timeout=30)
    assert process.returncode == 130
    assert json.loads(out)["generations"] > 0 and (tmp_path / "a.run").exists()
