import numpy as np
import pygame
import pytest

from mazega.draw.camera import Camera
from mazega.draw.routes import Route
from mazega.draw.walk_view import Crowd, CrowdView, Walk

CELLS = [(1, 1), (1, 2), (1, 2), (2, 2), (3, 2), (2, 2), (2, 1), (2, 0)]
MOVES = np.array([2, 0, 1, 1, 0, 3, 3], np.uint8)
WHITE = (255, 255, 255)


def canvas(side):
    camera = Camera()
    camera.place(pygame.Rect(0, 0, side, side), (5, 5))
    return pygame.Surface((side, side)), camera


@pytest.mark.parametrize("side", [20, 45, 250])
def test_a_route_is_drawn_as_far_as_it_has_been_walked(side):
    surface, camera = canvas(side)
    Route(CELLS).draw(surface, camera, WHITE, span=(0, 4))

    def lit(*cell):
        return surface.get_at([int(value) for value in camera.centre(*cell)]).r > 100

    assert lit(1, 1) and lit(2, 2) and lit(3, 2)
    assert not lit(2, 0) and not lit(0, 0)


@pytest.mark.parametrize("side", [36, 71, 600])
def test_every_moment_of_a_walk_can_be_drawn(side):
    surface, camera = canvas(side)
    for time in np.arange(0, 7.01, 0.125):
        Route(CELLS).draw(surface, camera, WHITE, span=(0, time))
        Route(CELLS).draw(surface, camera, WHITE, dotted=True, span=(time, 7))
    assert pygame.surfarray.array3d(surface).max() == 255


def test_bob_glides_and_lunges_at_a_wall_without_leaving_his_cell():
    walk = Walk(MOVES, np.array(CELLS), arrives=False)
    assert walk.position(0.5) == (1, 1.5)
    assert walk.bumps.tolist() == [False, True, False, False, False, False, False]
    assert 0.5 < walk.position(1.35)[0] < 1
    assert walk.position(2) == (1, 2)


def test_trails_are_the_same_whether_played_or_scrubbed_back_to():
    crowd, pictures = Crowd(np.array([CELLS] * 3)), []
    for times in ([4.5], [1, 2.2, 4.5], [7, 4.5]):
        view = CrowdView()
        for time in times:
            surface, camera = canvas(250)
            view.draw(surface, camera, crowd, time)
        pictures.append(pygame.surfarray.array3d(surface).astype(int))
    assert pictures[0].any()
    assert all(abs(picture - pictures[0]).max() <= 2 for picture in pictures)
