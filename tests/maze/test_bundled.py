from pathlib import Path

import pytest

from mazega.errors import InputError
from mazega.maze.bundled import bundled_about, bundled_names, bundled_path, open_maze
from mazega.maze.route import shortest_route


def test_every_file_is_listed():
    assert {path.stem for path in bundled_path("bob").parent.glob("*.maze")} == set(bundled_names())


@pytest.mark.parametrize("name", bundled_names())
def test_each_is_described_solvable_and_wider_than_tall(name):
    reading = open_maze(name)
    assert reading.format == "maze"
    assert reading.maze.about == bundled_about(name) != ""
    assert reading.maze.cols > reading.maze.rows
    assert shortest_route(reading.maze) is not None


def test_bob_is_the_textbooks():
    maze = open_maze(bundled_names()[0]).maze
    assert (maze.start, maze.exits, len(shortest_route(maze))) == ((6, 14), ((2, 0),), 18)


def test_a_bundled_name_wins_over_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bob").write_text("S.E\n")
    assert [open_maze(name).maze.rows for name in ("bob", "./bob", Path("bob"))] == [9, 1, 1]
    with pytest.raises(InputError, match="spiral"):
        open_maze("spirals")


@pytest.mark.parametrize(("name", "status"), [("field", 0), ("trap", 1)])
def test_the_classic_ga_crosses_the_field_and_stays_in_the_trap(cli, name, status):
    runs = [cli("solve", name, "--algorithm", "classic", "--seed", seed)[0] for seed in range(5)]
    assert runs == [status] * 5
