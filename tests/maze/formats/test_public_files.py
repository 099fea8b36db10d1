"""Other people's files, against the readings that a separate reader and search gave."""

import csv

from mazega.maze.formats import read_maze, read_scenarios
from mazega.maze.route import shortest_route


def cell(text):
    return tuple(map(int, text.split(",")))


def test_every_expected_reading(shared):
    with (shared / "mazes/expected.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    expected, found = {}, {}
    for row in rows:
        words = row["options"].split()
        options = dict(zip(words[::2], words[1::2], strict=True))
        maze = read_maze(
            shared / "mazes" / row["file"],
            start=cell(options["--start"]) if "--start" in options else None,
            exits=[cell(options["--exit"])] if "--exit" in options else (),
            wall=options.get("--wall"),
        ).maze
        route = shortest_route(maze)
        length = "" if route is None else str(len(route))
        found[row["file"]] = (maze.rows, maze.cols, maze.start, len(maze.exits), length)
        size = int(row["rows"]), int(row["cols"])
        expected[row["file"]] = (*size, cell(row["start"]), int(row["exits"]), row["shortest"])
    assert len(found) > 70
    assert found == expected


def test_scenarios_give_rows_then_columns_and_find_their_map(shared):
    folder = shared / "mazes/movingai"
    first = read_scenarios(folder / "den312d.map.scen")[0]
    assert (first.map_path, first.start, first.exit) == (folder / "den312d.map", (11, 10), (12, 13))
    reading = read_maze(folder / "maze-32-32-2-even-1.scen")
    assert (reading.maze.start, reading.maze.exits) == ((21, 17), ((16, 15),))
    assert "first of" in reading.note


def test_a_map_does_not_pick_one_of_many_scenarios(shared):
    reading = read_maze(shared / "mazes/movingai/arena.map")
    assert reading.maze.start is None
    assert "arena.map.scen" in reading.note
