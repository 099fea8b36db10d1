import numpy as np
import pygame
import pytest

from mazega.gui.document import same
from mazega.maze.formats import read_maze
from mazega.maze.generators import generate
from mazega.maze.grid import Maze


def field():
    return Maze(np.zeros((9, 12), bool), (4, 0), ((4, 11),), "Field")


@pytest.fixture
def d(launch):
    driver = launch(field(), "Edit")
    driver.at = driver.app.tab.canvas.camera.centre
    yield driver
    pygame.key.set_mods(0)


def walls(d):
    return {tuple(cell) for cell in np.argwhere(d.app.maze.walls).tolist()}


def test_a_fast_stroke_has_no_gaps_and_is_one_step_of_undo(d):
    d.drag(d.at(0, 0), d.at(0, 11), d.at(3, 11))
    painted = {(0, col) for col in range(12)} | {(row, 11) for row in range(4)}
    assert walls(d) == painted
    d.key("Ctrl+Z")
    assert walls(d) == set() and not d.app.document.unsaved
    d.key("Ctrl+Y")
    assert walls(d) == painted


def test_three_ways_to_erase(d):
    d.drag(d.at(1, 0), d.at(1, 5))
    d.click(d.at(1, 0))
    d.drag(d.at(1, 1), d.at(1, 2), button=3)
    d.key("E")
    d.drag(d.at(0, 3), d.at(2, 3))
    assert walls(d) == {(1, 4), (1, 5)}


def test_a_wide_brush_spares_the_ends_and_hangs_over_the_edge(d):
    d.key("]", "]")
    d.click(d.at(3, 0))
    assert walls(d) == {(2, 0), (2, 1), (3, 0), (3, 1), (4, 1)}


def test_a_line_leaves_only_its_last_position(d):
    d.click("Line")
    d.drag(d.at(1, 1), d.at(7, 9), d.at(1, 3))
    assert walls(d) == {(1, 1), (1, 2), (1, 3)}


def test_rectangles_and_fill(d):
    block = {(row, col) for row in (1, 2, 3) for col in (2, 3, 4)}
    d.key("R")
    d.drag(d.at(3, 4), d.at(1, 2))
    assert walls(d) == block - {(2, 3)}
    d.key("F")
    d.click(d.at(2, 3))
    d.settle()
    assert walls(d) == block
    d.click(d.at(1, 2))
    d.settle()
    assert walls(d) == set()
    d.key("R")
    pygame.key.set_mods(pygame.KMOD_LSHIFT)
    d.drag(d.at(1, 2), d.at(3, 4))
    assert walls(d) == block


def test_undo_during_a_stroke_cancels_that_stroke_alone(d):
    d.click(d.at(0, 0))
    d.press(d.at(1, 1))
    d.move(d.at(1, 5))
    d.key("Ctrl+Z")
    d.move(d.at(2, 5))
    d.release()
    assert walls(d) == {(0, 0)}


def test_ends_are_dragged_added_removed_and_swapped(d):
    d.click(d.at(0, 0))
    d.drag(d.at(4, 0), d.at(2, 2), d.at(0, 0))
    assert (d.app.maze.start, walls(d)) == ((0, 0), set())
    d.drag(d.at(4, 11), d.at(0, 1), d.at(0, 0))  # it stops short of the start
    d.key("X")
    d.click(d.at(8, 8))
    d.click(d.at(7, 7))
    d.click(d.at(8, 8))
    d.key("T")
    assert (d.app.maze.start, d.app.maze.exits) == ((0, 1), ((0, 0), (7, 7)))


def test_whole_maze_edits_keep_the_ends_on_floor(d):
    d.key("I")
    assert len(walls(d)) == 9 * 12 - 2
    d.key("Delete", "B")
    assert len(walls(d)) == 2 * (9 + 12) - 4 - 2


def test_the_route_is_reported_during_a_stroke(d):
    d.until(lambda: d.shows("11 moves") and d.shows("Fits the chromosome"))
    d.press(d.at(0, 5))
    d.move(d.at(7, 5))
    d.until(lambda: d.shows("19 moves"))
    d.move(d.at(8, 5))
    d.until(lambda: d.shows("No route"))
    assert walls(d) == set()


def test_a_short_chromosome_is_pointed_out(launch):
    d = launch(field(), "Edit", bits=20)
    d.until(lambda: d.shows("Too long for 20 bits"))
    assert d.shows("This route needs 22 bits.")


def test_resize_refuses_a_bad_size_and_says_when_an_end_is_cut_off(d):
    d.key("Ctrl+R")
    d.key("Tab")
    d.type("5001")
    d.key("Enter")
    assert d.shows("Columns must be a whole number from 1 to 5,000")
    d.key("Ctrl+A", "6", "Enter")
    assert d.app.maze.walls.shape == (9, 6) and d.shows("An end was cut off")
    assert d.shows("9 × 6")
    d.key("Ctrl+Z")
    assert same(d.app.maze, field())


def test_zoom_keeps_the_cell_under_the_mouse_and_panning_paints_nothing(d):
    point = d.at(2, 3)
    d.wheel(point, 2)
    assert d.at(2, 3) == pytest.approx(point, abs=2)
    d.drag(point, (point[0] + 90, point[1] + 40), button=2)
    assert d.at(2, 3) == pytest.approx((point[0] + 90, point[1] + 40), abs=3)
    d.click(d.at(2, 3))
    assert walls(d) == {(2, 3)}


def test_the_generator_takes_the_cards_values_and_can_be_undone(d):
    d.click("Kind")
    d.click("Rooms")
    for name, value in (("Columns", "31"), ("Rows", "19"), ("Seed", "7")):
        d.click(name)
        d.type(value)
    d.click("Generate")
    d.settle()
    assert same(d.app.maze, generate("rooms", 19, 31, 7))
    d.key("Ctrl+Z")
    assert same(d.app.maze, field())


def test_a_maze_without_ends_is_finished_by_two_clicks_and_then_watched(launch):
    d = launch(Maze(np.zeros((5, 5), bool)), "Watch")
    assert d.app.name == "Edit" and d.shows("needs a start and an exit")
    at = d.app.tab.canvas.camera.centre
    d.click(at(0, 0))
    d.key("W")
    assert d.app.name == "Edit"
    d.click(at(4, 4))
    d.key("W")
    assert (d.app.name, d.app.maze.start, d.app.maze.exits) == ("Watch", (0, 0), ((4, 4),))


@pytest.mark.parametrize(
    ("choice", "name"), [("Picture (PNG)", "field.png"), ("Spreadsheet (CSV)", "field.csv")]
)
def test_an_export_reads_back(d, tmp_path, choice, name):
    d.drag(d.at(1, 1), d.at(3, 7))
    d.click("Export maze")
    d.click(choice)
    d.key("Enter")
    d.settle()
    again = read_maze(tmp_path / name).maze
    assert (again.walls == d.app.maze.walls).all() and again.start == (4, 0)
    assert d.app.document.unsaved
