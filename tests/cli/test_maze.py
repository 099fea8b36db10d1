import json
import subprocess
import sys

import pytest

KEYS = ("rows", "cols", "start", "exits", "shortest")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def info(cli, *words):
    status, output, _ = cli("maze", "info", *words, "--json")
    assert status == 0
    return [json.loads(output)[key] for key in KEYS]


def test_info_describes_bob(cli):
    assert info(cli, "bob") == [9, 15, [6, 14], [[2, 0]], 18]
    assert "18 moves" in cli("maze", "info", "bob")[1]


def test_no_route_is_not_an_error(cli, tmp_path):
    (tmp_path / "a.txt").write_text("S#E\n.#.\n")
    assert info(cli, "a.txt")[-1] is None


def test_info_asks_for_ends_that_a_file_does_not_mark(cli, tmp_path):
    (tmp_path / "a.txt").write_text("#####\n#...#\n#####\n")
    status, output, error = cli("maze", "info", "a.txt", "--json")
    assert (status, output) == (2, "")
    assert all(part in error for part in ("a.txt", "3 × 5", "--start", "--exit"))
    options = ("--start", "1,1", "--exit", "1,3", "--exit", "1,2")
    assert info(cli, "a.txt", *options) == [3, 5, [1, 1], [[1, 3], [1, 2]], 1]


def test_info_describes_an_unfinished_draft(cli, tmp_path):
    (tmp_path / "a.maze").write_text("name: \x1b[2JDraft\n\n#####\n.....\n#####\n")
    assert info(cli, "a.maze") == [3, 5, None, [], None]
    assert "\x1b" not in cli("maze", "info", "a.maze")[1]


@pytest.mark.parametrize("name", ["a.maze", "a.csv", "a.map", "a.PNG"])
def test_convert_reads_back_the_same(cli, name):
    assert cli("maze", "convert", "exits", name)[0] == 0
    assert info(cli, name) == info(cli, "exits")


def test_new_shows_the_seed_that_repeats_it(cli, tmp_path):
    options = ("--kind", "rooms", "--size", "20x40")
    seed = json.loads(cli("maze", "new", "a.maze", *options, "--json")[1])["seed"]
    assert f"seed {seed}" in cli("maze", "new", "b.maze", *options, "--seed", seed)[1]
    assert (tmp_path / "a.maze").read_text() == (tmp_path / "b.maze").read_text()
    assert info(cli, "a.maze")[:2] == [20, 40]


@pytest.mark.parametrize("words", [("new",), ("convert", "bob")])
@pytest.mark.parametrize(("target", "existing"), [("a.maze", "a.maze"), ("a.map", "a.map.scen")])
def test_nothing_is_overwritten_without_force(cli, tmp_path, words, target, existing):
    (tmp_path / existing).write_text("mine")
    status, _, error = cli("maze", *words, target)
    assert (status, "--force" in error) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    assert cli("maze", *words, target, "--force")[0] == 0
    assert (tmp_path / existing).read_text() != "mine"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ((), "info"),
        (("info", "lost.txt"), "lost.txt"),
        (("info", "."), "Cannot read"),
        (("info", "bob", "--start", "3"), "--start"),
        (("new", "a.maze", "--size", "big"), "--size"),
        (("new", "a.maze", "--size", "9000x9000"), "5,000"),
        (("new", "a.maze", "--kind", "caves"), "braided"),
        (("new", "a.pdf"), ".png"),
        (("convert", "bob", "no/a.csv"), "no folder"),
        (("convert", "bob", "x" * 300 + ".csv"), "too long"),
    ],
)
def test_bad_input_gets_one_message_and_writes_nothing(cli, tmp_path, words, expected):
    status, output, error = cli("maze", *words)
    assert (status, output, error.count("\n")) == (2, "", 1)
    assert expected in error
    assert not list(tmp_path.iterdir())


def test_describing_text_loads_neither_numba_nor_pillow():
    program = (
        "import sys; from mazega.cli import main; main(['maze', 'info', 'bob']);"
        "sys.exit('numba' in sys.modules or 'PIL' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0
