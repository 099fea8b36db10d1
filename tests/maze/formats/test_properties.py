"""Whatever is written reads back the same, and whatever is read gives a maze or a message."""

import contextlib
import os
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageOps

from mazega.errors import InputError
from mazega.maze.formats import parse_maze, read_maze, write_maze
from mazega.maze.generators import generate
from mazega.maze.grid import Maze, check_ends
from tests.maze.formats.test_drawing_and_cell_lists import MMS, MOUSE, PYAMAZE
from tests.maze.formats.test_grids import SAME
from tests.maze.formats.test_movingai import MAP
from tests.maze.formats.test_pictures import blocks

EXAMPLES = int(os.environ.get("MAZEGA_EXAMPLES", "150"))
quickly = settings(max_examples=EXAMPLES, derandomize=True, deadline=None, database=None)
SYMBOLS = "#.SEG01258 \n\t,;[]{}()\"'+-|oP%/*:x█，ß²٣\0"
SAMPLES = [*SAME.values(), *[MAP, MMS, MOUSE, PYAMAZE] * 10]


@st.composite
def mazes(draw):
    rows, cols = draw(st.integers(1, 14)), draw(st.integers(1, 14))
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    walls = random.random((rows, cols)) < draw(st.sampled_from([0, 0.1, 0.5, 0.9, 1]))
    if draw(st.booleans()):
        walls[[0, -1]] = walls[:, [0, -1]] = draw(st.booleans())
    places = random.permutation(rows * cols)[: draw(st.integers(0, 4))].tolist()
    ends = [divmod(place, cols) for place in places]
    for cell in ends:
        walls[cell] = False
    start = ends.pop() if len(ends) > 1 else None
    return Maze(walls, start, tuple(sorted(ends)) if start else ())


@pytest.mark.parametrize("suffix", [".maze", ".csv", ".map", ".png"])
@quickly
@given(maze=mazes())
def test_each_format_reads_back_the_same(tmp_path_factory, suffix, maze):
    path = tmp_path_factory.getbasetemp() / f"round trip{suffix}"
    write_maze(maze, path)
    again = read_maze(path).maze
    assert np.array_equal(again.walls, maze.walls)
    assert (again.start, again.exits) == (maze.start, maze.exits)


@pytest.mark.parametrize("suffix", [".maze", ".png"])
def test_name_and_description_are_kept(tmp_path, suffix):
    maze = Maze(np.eye(2, dtype=bool), name="迷宫 [1, 2]: “x²”", about="# S, E | +--+")
    write_maze(maze, tmp_path / f"a{suffix}")
    again = read_maze(tmp_path / f"a{suffix}").maze
    assert (again.name, again.about) == (maze.name, maze.about)


@contextlib.contextmanager
def only_input_errors():
    with warnings.catch_warnings(action="error"), contextlib.suppress(InputError):
        yield


@settings(quickly, max_examples=5 * EXAMPLES)
@given(
    text=st.sampled_from(SAMPLES) | st.just(""),
    edits=st.lists(
        st.tuples(
            st.integers(0, 300), st.sampled_from([0, 1, 9, 999]), st.text(SYMBOLS, max_size=9)
        ),
        max_size=4,
    ),
    wall=st.sampled_from([None, None, None, "0", "#|"]),
)
def test_damaged_text_gives_a_sound_maze_or_a_message(text, edits, wall):
    for place, length, new in edits:
        place %= len(text) + 1
        text = text[:place] + new + text[place + length :]
    with only_input_errors():
        maze = parse_maze(text, "test", wall=wall).maze
        check_ends(maze)
        assert (maze.walls.dtype, maze.walls.ndim) == (bool, 2)


@quickly
@given(st.sampled_from([".png", ".csv"]), st.integers(0, 400), st.binary(max_size=8), st.booleans())
def test_damaged_bytes_give_a_maze_or_a_message(tmp_path_factory, suffix, place, junk, cut):
    path = tmp_path_factory.getbasetemp() / f"damaged{suffix}"
    write_maze(generate("scattered", 6, 9, 0), path)
    data = path.read_bytes()
    path.write_bytes(data[:place] + junk + (b"" if cut else data[place + len(junk) :]))
    with only_input_errors():
        check_ends(read_maze(path).maze)


@quickly
@given(mazes(), st.integers(1, 5), st.integers(1, 9), st.integers(0, 3))
def test_any_picture_gives_a_maze_or_a_message(tmp_path_factory, maze, wall, corridor, margin):
    path = tmp_path_factory.getbasetemp() / "any.bmp"
    ImageOps.expand(blocks(wall, corridor, maze, bool(maze.start)), margin, "white").save(path)
    with only_input_errors():
        check_ends(read_maze(path).maze)
