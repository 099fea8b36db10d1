"""One small maze, typed and exported in the ways that people do."""

import json

import pytest

from mazega.errors import InputError
from mazega.maze.formats import WallsUnclear, format_maze, parse_maze

ROWS = ["#######", "S...#.#", "#.#...#", "#.#.#.E", "#######"]
GRID = "\n".join(ROWS) + "\n"


def spelled(symbols, between="", row="{}"):
    table = dict(zip("#.SE", symbols, strict=True))
    return "".join(row.format(between.join(table[s] for s in line)) + "\n" for line in ROWS)


def grid_of(text, **options):
    return format_maze(parse_maze(text, "test", **options).maze).split("\n\n")[1]


DIGITS = spelled("1058", ",")
NUMBERS = [[int(digit) for digit in line.split(",")] for line in DIGITS.split()]
NESTED = spelled("1058", ", ", "    [{}],")
LABELLED = "".join(f"{index},{line}\n" for index, line in enumerate(DIGITS.split()))
SAME = {
    "blank floor": spelled("# SE"),
    "x and o": spelled("XOAB"),
    "lower case": spelled("xosg"),
    "stars": spelled("*-SF"),
    "blocks": spelled("█ SE"),
    "emoji": spelled(["⬛\ufe0f", "⬜", "S", "E"]),
    "full width": spelled("＃\u3000ＳＥ"),
    "no-break spaces": spelled("#\xa0SE"),
    "gaps": spelled("#   "),
    "spaced": spelled("#.SE", " "),
    "spaced with blank floor": spelled("# SE", " "),
    "spaced above a remark": spelled("# SE", " ") + "thirteen long\n",
    "spaced with gaps": spelled("#   ", " "),
    "indented": spelled("# SE", row="    {}"),
    "first line not indented": spelled("#.SE", row="  {}").lstrip(),
    "trailing blanks": spelled("#.SE", row="{} \t"),
    "double spaced": spelled("# SE", row="{}\r\r"),
    "old mac": GRID.replace("\n", "\r"),
    "stray blank line": spelled("# SE").replace("#\n", "#\n\n", 1),
    "no last line break": GRID.rstrip(),
    "title": "Base\n\n" + GRID,
    "title as long as a row": "My maze\n" + GRID,
    "underlined title": "My maze\n-------\n" + GRID,
    "banner": "#### Easy ####\n" + GRID,
    "comments": "# A maze for lab 3\n#\n" + GRID + "# the end\n",
    "legend": GRID + "\nS = start\nE = exit\n# = wall\n",
    "size": "5 7\n" + GRID,
    "size and places": "7x5\n1 0\n3 6\n" + GRID,
    "fenced": "Here it is:\n```text\n" + GRID + "```\n",
    "triple quotes": 'maze = """' + GRID.rstrip() + '"""\n',
    "strings": "maze = [\n" + spelled("# SE", row='  "{}",') + "]\n",
    "bare strings": spelled("# SE", row='"{}",'),
    "first column of a sheet": spelled("XOSE", row="{};;"),
    "c strings": "char *maze[5] = {\n" + spelled("#.SE", row='  "{}",') + "};\n",
    "json strings": json.dumps({"maze": ROWS, "size": [5, 7]}),
    "json characters": json.dumps([list(row.replace(".", " ")) for row in ROWS]),
    "python characters": repr([list(row) for row in ROWS]),
    "digits": spelled("1058"),
    "digits under a size": "10\n" + spelled("1023"),
    "digits under two sizes": "5 7\n" + spelled("1023"),
    "digits under a size of their own digits": "11 15\n" + spelled("1023"),
    "digits and letters": spelled("10SE", " "),
    "digits and gaps": spelled("1000", " "),
    "unevenly spaced": spelled("1058", " ").replace("1 0", "1  0", 1),
    "tabs": spelled("1058", "\t"),
    "bars": spelled("1058", " | ", "| {} |"),
    "semicolons": "Lab 3;;;;;;\n;;;;;;\n" + spelled("1058", ";"),
    "quoted": spelled(['"1"', '"0"', '"5"', '"8"'], ","),
    "quoted rows": spelled("1058", ",", '"{}"'),
    "trailing commas": spelled("1058", ",", "{},"),
    "empty first column": spelled("1058", ",", ",{}"),
    "empty cells": spelled(["x", "", "S", "E"], ","),
    "ones and empty cells": spelled(["1", "", "", ""], ","),
    "decimals": spelled(["1.0", "0.0", "5.0", "8.0"], ","),
    "savetxt": spelled([f"{n:.18e}" for n in (1, 0, 5, 8)], " "),
    "data frame": ",0,1,2,3,4,5,6\n" + LABELLED,
    "column letters": "A,B,C,D,E,F,G\n" + DIGITS,
    "python": "# walls (1)\nmaze = [\n" + NESTED + "]\nstart = (1, 0)\nprint(maze[0][1])\n",
    "python with remarks": "maze = [\n" + spelled("1058", ",", "[{}],  # a row (here)") + "]\n",
    "tuples": repr(tuple(map(tuple, NUMBERS))),
    "json on one line": json.dumps(NUMBERS),
    "json a cell a line": json.dumps({"grid": NUMBERS}, indent=2),
    "booleans": json.dumps([[cell == 1 for cell in row] for row in NUMBERS]),
    "numpy print": "[" + spelled("1058", " ", " [{}]").strip() + "]\n",
    "numpy array": "np.array([\n" + NESTED + "], dtype=int)\n",
    "rows in brackets": spelled("1058", ", ", "[{}]"),
    "c": "int m[5][7] = { /* a\nmaze */\n" + spelled("1058", ",", "{{{}}}, // row") + "};\n",
    "flat c": "int m[5][7] = {" + spelled("1058", ", ", "{},").rstrip(",\n") + "};\n",
    "c sharp": "var m = new[] {\n" + spelled("1058", ",", "new int[] {{{}}},") + "};\n",
    "matlab": "G = [" + spelled("1058", " ", "{};").replace("\n", " ") + "];\n",
    "minus one": spelled(["-1", "0", "2", "3"], ","),
    "minus one in columns": spelled([" -1", "  0", "  S", "  E"]),
    "minus one by savetxt": spelled([f"{n:.18e}" for n in (-1, 0, 5, 8)], " "),
    "two and nine": spelled("1029", ","),
    "walls of w": spelled("W.SE"),
    "walls of two": spelled("2000", ","),
    "walls of strokes": "+-----+\nS...|.|\n|.#...|\n|.|.|.E\n+-----+\n",
    "x marks the spot": spelled("#.SX"),
    "target": spelled("# ST"),
    "player": spelled("#.@E"),
    "a statement a row": "char *m[5];\n" + spelled("# SE", row='add(m, "{}");'),
    "appended": "m = []\n" + spelled("1058", ", ", "m.append([{}])"),
    "pacman": spelled("% P."),
    "full stop after a row": GRID.replace("#.#...#", "#.#...#."),
    "remarks beside rows": spelled("XOAB", row="{},checked"),
    "remarks beside some cells": spelled("1058", ";", "{};").replace(";\n", ";Top row\n", 1),
}


@pytest.mark.parametrize("form", SAME)
def test_reads_like_the_clean_file(form):
    assert grid_of(SAME[form]) == GRID


REFUSED = {
    "empty": ("\n \n", "no maze"),
    "empty strings": ("a = ', '", "no maze"),
    "prose": ("Dear class,\nplease bring a maze.\n", "line"),
    "one row": ("#######\n", "line 1: a single row"),
    "two starts": (GRID.replace("E", "S"), "at 1,0 and at 3,6"),
    "stranger": (GRID.replace("#.#...#", "#.#.k.#"), "line 3: cell 5 holds 'K'"),
    "stranger on top": ("###?###\n" + GRID[8:], "line 1: cell 4 holds '?'"),
    "remark inside": (GRID[:16] + "more here\n" + GRID[16:], "line 3"),
    "cut short": (GRID[:-12], "line 4: the file stops after 4"),
    "digits cut short": (DIGITS[:-11], "line 5"),
    "short row": (DIGITS.replace("5,0,", "5,"), "line 2: cell 7 is missing"),
    "short first row": (DIGITS[2:], "line 1: cell 7 is missing"),
    "long row": (DIGITS.replace("5,0,", "5,0,0,"), "line 2: cell 8 is extra"),
    "long row of characters": (GRID.replace("#.#...#", "#..#...#"), "line 3: cell 8 is extra"),
    "empty cell": (DIGITS.replace("5,0,", "5,,"), "line 2: cell 2 is missing"),
    "number": (DIGITS.replace("5,0,", "5,10,"), "line 2: cell 2 holds more than one"),
    "minus one and one": (spelled(["-1", "1", "5", "8"], " "), "line 1: cell 1 holds '-1'"),
    "tabs for blanks": (GRID.replace("#.#...#", "#.#\t#"), "spaces in place of tabs"),
    "two marks beside the start": (GRID.replace("E", "T").replace("#...#", "#.K.#"), "--wall"),
    "two mazes with no titles": (f"{GRID}\n{spelled('#...')}", "line 7: a second grid"),
    "open array": ("[\n" + NESTED[:-12], "line 5: the array breaks off"),
    "computed row": ("[\n[1] * 7,\n" + NESTED + "]", "line 3: the array breaks off"),
    "two arrays": (f"a = [\n{NESTED}]\nb = [\n{NESTED}]\n", "line 9: a second grid"),
    "two mazes": (f"Level one\n{GRID}\nLevel two\n{GRID}", "line 8"),
    "rows missing": ("9 7\n" + GRID, "line 1: the size is given as 7 by 9"),
    "huge size": ("900000 900000\n" + GRID, "line 1: the size"),
    "two kinds of exit": (GRID.replace("#.#...#", "#.#.G.#"), "--exit"),
    "later format": ("format: 2\n\n" + GRID, "Upgrade"),
    "header alone": ("name: Lost\n", "no maze"),
    "too wide": (("#" * 5001 + "\n") * 3, "5,000"),
    "too tall": ("#.#\n" * 5001, "5,000"),
    "far too tall": ("#.#\n" * 100_000, "5,000"),
    "array too tall": (repr([[1, 0, 1]] * 5001), "5,000"),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_refusal_names_the_place(fault):
    text, expected = REFUSED[fault]
    with pytest.raises(InputError, match=r"^test[,:] ") as caught:
        parse_maze(text, "test")
    assert expected in str(caught.value)


@pytest.mark.parametrize(
    ("text", "wall"),
    [
        (spelled("0111"), "0"),
        (spelled("0   "), "0"),
        (spelled("# OX"), "#"),
        (spelled("#*SE").replace("*#*#\n", "*#.#\n"), "#"),
    ],
)
def test_unclear_walls_are_asked_for(text, wall):
    with pytest.raises(WallsUnclear, match="--wall") as caught:
        parse_maze(text, "test")
    assert wall in caught.value.choices
    assert grid_of(text, wall=wall) == GRID


def test_any_symbol_can_be_named_a_wall():
    assert grid_of(spelled("wrSE", ","), wall="w") == GRID
    with pytest.raises(InputError, match="names no symbol"):
        parse_maze(GRID, "test", wall="0")


def test_a_border_of_zeros_is_settled_by_the_route_or_else_asked_about():
    only_zero = "0000000\n0111110\n0121310\n0111110\n0000000\n"
    only_one = "0000000\n0201030\n0001000\n0000000\n"
    both = "0000000\n0211130\n0000000\n"
    assert parse_maze(only_zero, "test").maze.walls[0].all()
    assert not parse_maze(only_one, "test").maze.walls[0].any()
    with pytest.raises(WallsUnclear):
        parse_maze(both, "test")


def test_a_blocked_maze_is_not_turned_inside_out():
    assert parse_maze("11111\n50108\n11111\n", "test").maze.walls[0].all()


def test_short_rows_are_padded_and_the_note_says_so():
    reading = parse_maze("Title\n#####\nS  #\n## E#\n#####\n", "test")
    assert not reading.maze.walls[1, 4]
    assert "grid: line 1" in reading.note
    assert "floor: line 3" in reading.note


def test_a_row_may_stick_out_to_an_end_and_the_note_names_what_is_cut():
    assert parse_maze(GRID.replace(".E", "..E"), "test").maze.exits == ((3, 7),)
    assert "the end of line 3" in parse_maze(SAME["full stop after a row"], "test").note


def test_a_last_row_that_ends_in_blanks_is_not_cut_short():
    assert parse_maze("######\n#S  E#\n##    ", "test").maze.walls[-1].sum() == 2


def test_an_empty_line_is_floor_where_no_wall_runs_down_the_side():
    assert parse_maze("####\n    \n####\n", "test").maze.start == (1, 0)
    assert parse_maze("S #\n  #\n\n  #\n  #\n #E\n", "test").maze.rows == 6


def test_pacman_food_is_the_exit_and_ghosts_are_floor():
    maze = parse_maze("%%%%%%%\n%P Go.%\n%1%%%.%\n%%%%%%%\n", "test").maze
    assert (maze.start, maze.exits, maze.walls[1].sum()) == ((1, 1), ((1, 5), (2, 5)), 2)


def test_gaps_are_ends_only_without_a_header_and_only_if_there_are_two():
    unmarked = spelled("#...")
    assert parse_maze("name: Draft\n\n" + unmarked, "test").maze.start is None
    assert parse_maze("###.###\n" + unmarked[8:], "test").maze.start is None
    assert parse_maze(spelled("#.S."), "test").maze.exits == ()


def test_labels_and_stated_places_say_which_gap_is_the_start():
    unmarked = spelled("#...")
    for text in ("Exit\n" + unmarked, unmarked + "  Start\n", "5 7\n3 6\n1 0\n" + unmarked):
        assert parse_maze(text, "test").maze.start == (3, 6)
    assert parse_maze("from x=7 y=4\nto x=1 y=2\n" + unmarked, "test").maze.start == (3, 6)
    assert parse_maze("start 1,1\nend 3,3\n" + unmarked, "test").maze.start is None


def test_ones_that_may_be_the_path_are_asked_about():
    with pytest.raises(WallsUnclear):
        parse_maze("1 0 0 1\n1 1 0 1\n0 1 0 0\n1 1 1 1\n", "test", start=(0, 0), exits=[(3, 3)])


def test_minus_one_can_be_named_the_wall():
    assert grid_of(spelled(["-1", "1", "S", "E"], ","), wall="-1") == GRID


def test_options_overrule_marks_and_gaps():
    maze = parse_maze(GRID, "test", start=(1, 5), exits=[(3, 1), (3, 3)]).maze
    assert (maze.start, maze.exits) == ((1, 5), ((3, 1), (3, 3)))
    assert parse_maze(spelled("#..."), "test", start=(3, 6)).maze.exits == ((1, 0),)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"start": (0, 0)}, "start 0,0 is inside a wall"),
        ({"exits": [(5, 0)]}, "exit 5,0 is off the grid"),
        ({"start": (-1, 1)}, "start -1,1 is off the grid"),
        ({"start": (3, 6)}, "also an exit"),
    ],
)
def test_impossible_ends_are_refused(options, expected):
    with pytest.raises(InputError, match=expected):
        parse_maze(GRID, "test", **options)


def test_only_a_file_that_saving_would_not_change_in_kind_is_called_maze():
    assert parse_maze("Name: A\nabout: b: c\n" + GRID, "test").maze.about == "b: c"
    assert parse_maze("name: A\n" + GRID, "test").format == "maze"
    assert parse_maze("name: A\nauthor: me\n" + GRID, "test").format == "characters"
    assert parse_maze("name: A\n" + DIGITS, "test").format == "digits"
    assert parse_maze(GRID, "test").format == "characters"
