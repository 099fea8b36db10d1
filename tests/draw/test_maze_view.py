import numpy as np
import pygame
import pytest

from mazega.draw import theme
from mazega.draw.layers import HEAT, SHADES, Layer
from mazega.draw.maze_view import MazeView
from mazega.maze.grid import Maze

RECT = pygame.Rect(20, 30, 400, 300)


def pixel(surface, camera, *cell):
    return surface.get_at([int(value) for value in camera.centre(*cell)])[:3]


@pytest.mark.parametrize("zoom", [1, 1.7, 5.3, 40])
def test_the_cell_under_a_pixel_is_the_cell_drawn_there(zoom):
    walls = np.random.default_rng(0).random((60, 70)) < 0.4
    view, surface = MazeView(), pygame.Surface((440, 360))
    view.draw(surface, RECT, Maze(walls))
    view.camera.zoom(zoom, (200, 150))
    view.draw(surface, RECT, Maze(walls))
    seen = [c for c in np.ndindex(walls.shape) if RECT.collidepoint(view.camera.centre(*c))]
    assert seen
    for cell in seen:
        assert view.camera.cell_at(view.camera.centre(*cell)) == cell
        assert pixel(surface, view.camera, *cell) == (theme.WALL if walls[cell] else theme.FLOOR)
    assert surface.get_at((19, 100))[:3] == surface.get_at((420, 100))[:3] == (0, 0, 0)


def test_zooming_keeps_the_cell_under_the_mouse_and_zooming_out_fits():
    camera = MazeView().camera
    camera.place(RECT, (501, 501))
    cell = camera.cell_at((180, 120))
    camera.zoom(30, (180, 120))
    assert camera.cell_at((180, 120)) == pytest.approx(cell, abs=1)
    camera.zoom(0.001)
    assert camera.fitted and RECT.inflate(2, 2).contains(camera.box(0, 0, 501, 501))


def test_a_huge_maze_is_averaged_and_new_walls_show():
    walls, view, surface = np.zeros((5000, 4999), bool), MazeView(), pygame.Surface((440, 360))
    walls[::2] = True
    view.draw(surface, RECT, Maze(walls))
    striped = pixel(surface, view.camera, 2500, 2500)
    view.draw(surface, RECT, Maze(np.ones_like(walls)))
    assert theme.FLOOR < striped < pixel(surface, view.camera, 2500, 2500)


@pytest.mark.parametrize("side", [9, 40, 900])
def test_a_layer_colours_its_cells_alone(side):
    shades, view, surface = np.zeros((side, side), "u1"), MazeView(), pygame.Surface((440, 360))
    shades[: side // 2] = SHADES
    view.draw(surface, RECT, Maze(shades > SHADES))
    Layer(shades, HEAT, ("", "")).draw(surface, view.camera)
    assert pixel(surface, view.camera, side // 4, side // 2) == pytest.approx(HEAT[-1], abs=1)
    assert pixel(surface, view.camera, side * 3 // 4, side // 2) == pytest.approx(
        theme.FLOOR, abs=2
    )
