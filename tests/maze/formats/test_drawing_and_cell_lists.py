"""Drawings, mms lists and pyamaze tables of one maze of 2 × 3 cells."""

import pytest

from mazega.errors import InputError
from mazega.maze.formats import parse_maze

WALLS = ["#######", "#...#.#", "#.#.#.#", "#.#...#", "#######"]
MOUSE = """\
o---o---o---o
|       | G |
o   o   o   o
| S |       |
o---o---o---o
"""
MMS = "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 0 1 1\n1 1 1 1 0 0\n2 0 0 1 1 0\n2 1 1 1 0 1\n"
PYAMAZE = """\
  cell  ,E,W,N,S
"(1, 1)",1,0,0,1
"(2, 1)",0,0,1,0
"(1, 2)",0,1,0,1
"(2, 2)",1,0,1,0
"(1, 3)",0,0,0,1
"(2, 3)",0,1,1,0
"""
MARKED, CENTRE = ((3, 1), ((1, 5),)), ((3, 1), ((1, 3), (3, 3)))


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        (MOUSE, MARKED),
        ("Final, 1981\n\n" + MOUSE.lower().replace("\n", " \r\n") + "by the club\n", MARKED),
        (MOUSE.replace("S", " ").replace("G", " "), CENTRE),
        ("+--+--+--+\n|     |E |\n+  +  +  +\n|S |     |\n+--+--+--+\n", MARKED),
        ("  +-+-+-+\n  |   |B|\n  + + + +\n  |A|   |\n  +-+-+-+\n", MARKED),
        ("┌───────┬───┐\n│       │ E │\n│   ╷   ╵   │\n│ S │       │\n└───┴───────┘\n", MARKED),
        (MOUSE.replace("o", "."), MARKED),
        (MOUSE.replace("G", "X"), MARKED),
        ("maze = [\n" + "".join(f'  "{row}",\n' for row in MOUSE.splitlines()) + "]\n", MARKED),
        (" _ _ _\n|   | |\n|_|_ _|\n", CENTRE),
        (MMS, CENTRE),
        ("My maze\n" + MMS.replace(" ", "\t"), CENTRE),
        (PYAMAZE, ((3, 5), ((1, 1),))),
        (PYAMAZE.replace(",1", ",1.0").replace("\n", ",note\n"), ((3, 5), ((1, 1),))),
        (PYAMAZE.replace('",', '";').replace("\n", "\n\n"), ((3, 5), ((1, 1),))),
    ],
)
def test_thin_walls_become_blocks(text, ends):
    maze = parse_maze(text, "test").maze
    assert ["".join(".#"[wall] for wall in row) for row in maze.walls.tolist()] == WALLS
    assert (maze.start, maze.exits) == ends


def test_two_gaps_in_a_drawing_are_its_ends():
    maze = parse_maze("+  +--+\n|     |\n+--+  +\n|      \n+--+--+\n", "test").maze
    assert (maze.start, maze.exits) == ((0, 1), ((3, 4),))


def test_six_columns_of_digits_are_not_an_mms_list():
    rows = "0 0 1 1 1 1\n0 1 1 0 0 1\n1 0 0 0 1 1\n1 1 1 0 0 0\n1 1 1 1 1 1\n"
    assert parse_maze(rows, "test").format == "digits"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (MOUSE[:-20], "line 4"),
        (MOUSE[:-5], "line 5"),
        (MOUSE.replace("| S |", "| S  |"), "line 4"),
        (MOUSE.replace("G", "S"), "more than one start"),
        (MOUSE.replace("G", "?"), "line 2: cell 11"),
        (MMS[:-5], "line 6"),
        (MMS[:-12], "2 1 is missing"),
        (PYAMAZE[:-3], "line 7"),
        (PYAMAZE[:-17], r"\(2, 3\) is missing"),
        (PYAMAZE.replace("(2, 3)", "(1, 3)"), r"\(1, 3\) is listed more than once"),
        (PYAMAZE.replace("(2, 3)", "(90000, 90000)"), "limits"),
        (PYAMAZE[:17], "no cells"),
    ],
)
def test_faults_are_placed(text, expected):
    with pytest.raises(InputError, match=expected):
        parse_maze(text, "test")
