import pytest

from mazega.errors import InputError
from mazega.maze.formats import Scenario, is_scenario_file, parse_maze, read_maze, read_scenarios

MAP = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n"


def test_g_and_s_are_floor_and_not_ends():
    maze = parse_maze(MAP, "test").maze
    assert maze.walls.astype(int).tolist() == [[0, 0, 0, 1], [1, 1, 1, 0]]
    assert (maze.start, maze.exits) == (None, ())
    assert parse_maze(MAP, "test", wall="@").maze.walls.sum() == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (MAP[:-2], "line 6: 3 cells"),
        (MAP[:-5], "line 5: 1 rows"),
        (MAP.replace("W", "?"), "line 6: cell 3"),
        (MAP.replace("2", "2000000000"), "limits"),
        (MAP.replace("width 4\n", ""), "width N"),
    ],
)
def test_faults_are_placed(text, expected):
    with pytest.raises(InputError, match=expected):
        parse_maze(text, "test")


@pytest.fixture
def scenario_file(tmp_path):
    (tmp_path / "my map.map").write_text(MAP)
    path = tmp_path / "runs.txt"
    path.write_text("version 1\n0\tmaps/x/my map.map\t4\t2\t0\t0\t2\t0\t2\n")
    return path


def test_a_scenario_finds_its_map_beside_it(scenario_file):
    map_path = scenario_file.with_name("my map.map")
    assert read_scenarios(scenario_file) == [Scenario(map_path, (0, 0), (0, 2), (2, 4))]
    assert read_maze(scenario_file).maze.exits == ((0, 2),)
    assert is_scenario_file(scenario_file)
    assert not is_scenario_file(map_path)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("my map", "lost", "line 2: cannot find"),
        ("\t2\t0\t2\n", "\t2", "line 2: expected"),
        ("\t2\t0\t2\n", "\t7\t0\t2\n", "line 2: an end is off"),
        ("\t2\t0\t2\n", "\t3\t0\t2\n", "0,3 is inside a wall"),
        ("\t4\t", "\t9\t", "another size"),
        ("my map.map", "runs.txt", "Not a Moving AI map"),
    ],
)
def test_bad_scenarios_are_refused(scenario_file, old, new, expected):
    scenario_file.write_text(scenario_file.read_text().replace(old, new))
    with pytest.raises(InputError, match=expected):
        read_maze(scenario_file)
