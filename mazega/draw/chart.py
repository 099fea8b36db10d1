"""A line chart that is quick enough to draw in every frame."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray

from mazega.draw import shapes, text, theme
from mazega.draw.theme import Colour

Limits = tuple[float, float]


class Series(NamedTuple):
    """One line. `xs` must not fall. `band` is the low and the high edge of a shaded area."""

    xs: ArrayLike
    ys: ArrayLike
    colour: Colour
    width: int = 2
    dotted: bool = False
    band: tuple[ArrayLike, ArrayLike] | None = None


def draw_chart(
    surface: pygame.Surface,
    rect: pygame.Rect,
    series: Sequence[Series],
    x_limits: Limits,
    y_limits: Limits = (0, 1),
    unit: float = 1,
    marker: float | None = None,
) -> pygame.Rect:
    """Draw axes and lines on a card, the first on top, and return the area between the axes.

    `marker` is an x at which to rule a line and dot each series. `unit` magnifies text and lines.
    """
    limits = tuple((low, high if high > low else low + 1) for low, high in (x_limits, y_limits))
    plot = _draw_axes(surface, rect, limits, unit)
    with shapes.clipped(surface, plot.inflate(6 * unit, 6 * unit)):
        for line in series:
            if line.band is not None:
                _draw_band(surface, plot, limits, line, line.band)
        for line in reversed(series):
            points = _thinned(_pixels(plot, limits, line.xs, line.ys))
            if line.dotted:
                _draw_dots(surface, points, line.colour, unit)
            else:
                shapes.line(surface, line.colour, points.tolist(), max(1, round(line.width * unit)))
    if marker is not None:
        x = round(_pixels(plot, limits, [marker], [0])[0, 0])
        surface.fill(theme.FAINT, (x, plot.top, 1, plot.height))
        for line in reversed(series):
            xs, ys = np.asarray(line.xs, np.float64), np.asarray(line.ys, np.float64)
            if len(xs):
                for _, y in _pixels(plot, limits, [marker], [np.interp(marker, xs, ys)]):
                    shapes.disc(surface, theme.CARD, (x + 0.5, y + 0.5), 4.5 * unit)
                    shapes.disc(surface, line.colour, (x + 0.5, y + 0.5), 3.5 * unit)
    return plot


def ticks(limits: Limits, most: int, least_step: float = 0) -> list[float]:
    """Return round numbers within the limits, at most `most` steps apart from end to end."""
    low, high = limits
    rough = max((high - low) / max(1, most), least_step)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(size * power for size in (1, 2, 5, 10) if size * power >= rough * 0.999)
    return [
        n * step for n in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    ]


def _draw_axes(
    surface: pygame.Surface, rect: pygame.Rect, limits: Sequence[Limits], unit: float
) -> pygame.Rect:
    size, gap = round(11 * unit), round(8 * unit)
    heights = ticks(limits[1], max(2, int(rect.height / (48 * unit))))
    left = rect.left + max((text.width(text.brief(y), size) for y in heights), default=0) + gap
    plot = pygame.Rect(left, rect.top + gap // 2, 0, rect.height - size - gap - gap // 2)
    plot.width = rect.right - gap // 2 - left
    for value, (_, y) in zip(heights, _pixels(plot, limits, heights, heights), strict=True):
        surface.fill(theme.CONTROL, (plot.left, round(y), plot.width, 1))
        text.draw(surface, text.brief(value), (left - gap, y), size, theme.MUTED, anchor="midright")
    places = ticks(limits[0], int(plot.width / (52 * unit)), least_step=1)
    for value, (x, _) in zip(places, _pixels(plot, limits, places, places), strict=True):
        label = text.brief(value, places[-1])
        at = (min(x, rect.right + gap - text.width(label, size) / 2), plot.bottom + gap + size / 2)
        text.draw(surface, label, at, size, theme.MUTED, anchor="center")
    return plot


def _pixels(
    plot: pygame.Rect, limits: Sequence[Limits], xs: ArrayLike, ys: ArrayLike
) -> NDArray[np.float64]:
    """Return where the finite values lie on the screen."""
    (left, right), (low, high) = limits
    across = (np.asarray(xs, np.float64) - left) * (plot.width / (right - left)) + plot.left
    down = plot.bottom - (np.asarray(ys, np.float64) - low) * (plot.height / (high - low))
    points = np.stack((across, down), axis=1)
    # pygame takes time over every pixel of a line, seen or not.
    return points[np.isfinite(across + down)].clip(-20_000, 20_000)


def _thinned(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """Keep the lowest and the highest point of every three columns of pixels."""
    starts = np.flatnonzero(np.diff(points[:, 0] // 3, prepend=-np.inf))
    if len(points) <= 2 * len(starts):
        return points
    ends = np.append(starts[1:], len(points)) - 1
    low, high = (join.reduceat(points[:, 1], starts) for join in (np.minimum, np.maximum))
    rising = points[starts, 1] <= points[ends, 1]
    first, second = np.where(rising, low, high), np.where(rising, high, low)
    return np.column_stack((points[starts, 0], first, points[ends, 0], second)).reshape(-1, 2)


def _draw_dots(
    surface: pygame.Surface, points: NDArray[np.float64], colour: Colour, unit: float
) -> None:
    if len(points) < 2:
        return
    along = np.append(0, np.hypot(*np.diff(points, axis=0).T).cumsum())
    places = np.arange(0, along[-1], max(4 * unit, along[-1] / 600))
    corners = np.column_stack([np.interp(places, along, values - unit / 2) for values in points.T])
    shapes.scatter(surface, shapes.disc_image(round(2 * unit), colour), corners)


def _draw_band(
    surface: pygame.Surface,
    plot: pygame.Rect,
    limits: Sequence[Limits],
    line: Series,
    band: tuple[ArrayLike, ArrayLike],
) -> None:
    low, high = (_thinned(_pixels(plot, limits, line.xs, edge)) for edge in band)
    outline = np.vstack((low, high[::-1])) - plot.topleft
    if len(outline) > 2 and plot.width > 0 and plot.height > 0:
        veil = pygame.Surface(plot.size, pygame.SRCALPHA)
        pygame.draw.polygon(veil, (*line.colour, 36), outline.tolist())
        surface.blit(veil, plot)
