import numpy as np
import pygame
import pytest

from mazega.draw.chart import Series, draw_chart, ticks

RED = (255, 0, 0)


def reds(series, limits):
    surface = pygame.Surface((320, 140))
    plot = draw_chart(surface, pygame.Rect(10, 10, 300, 120), series, limits, marker=0)
    pixels = pygame.surfarray.array3d(surface)
    return plot, np.argwhere((pixels[..., 0] > 200) & (pixels[..., 1] < 50))


def test_one_spike_among_a_million_points_is_seen():
    values = np.zeros(1_000_000)
    values[500_000] = 1
    plot, pixels = reds([Series(np.arange(len(values)), values, RED)], (0, len(values)))
    assert pixels[pixels[:, 1].argmin()] == pytest.approx(plot.midtop, abs=4)


def test_gaps_single_points_and_no_points_are_drawn_without_fuss():
    series = [Series([], [], RED), Series([0], [0.5], RED, dotted=True)]
    plot, pixels = reds([*series, Series([0, 1], [np.nan, np.inf], RED)], (0, 0))
    assert pixels.mean(axis=0) == pytest.approx(plot.midleft, abs=2)


def test_ticks_are_round():
    assert ticks((0, 50), 5) == [0, 10, 20, 30, 40, 50]
    assert ticks((0, 1), 2) == [0, 0.5, 1]
    assert ticks((3, 5), 10, least_step=1) == [3, 4, 5]
