"""Pictures in which walls and floor are blocks of one size."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from mazega.maze.formats.pictures.lattice import (
    DARK,
    Lattice,
    Pixels,
    Positions,
    Shades,
    TooBlurred,
    means,
)

_AGREEING = 0.6
"""The least agreement of the edges with a number of blocks. Edges at random give 0."""


def exact_scale(dark: Pixels) -> int:
    """Return the largest size of square blocks that make up the picture exactly."""
    edges = [1 + np.flatnonzero((side[1:] != side[:-1]).any(axis=1)) for side in (dark, dark.T)]
    return int(np.gcd.reduce(np.concatenate([*edges, dark.shape])))


def exact_blocks(dark: Pixels, scale: int) -> Lattice:
    rows, cols = (np.arange(scale // 2, side, scale) for side in dark.shape)
    size = "one pixel" if scale == 1 else f"{scale} pixels"
    walls = dark[scale // 2 :: scale, scale // 2 :: scale].copy()
    return Lattice(walls, rows, cols, f"{size} a cell")


def rough_blocks(shades: Shades) -> Lattice | None:
    """Fit blocks whose size is no whole number of pixels, or whose edges are blurred or ruled."""
    down, across = _Axis.of(shades), _Axis.of(shades.T)
    pairs = product(down.likely_counts(), across.likely_counts())
    merits = {pair: _merit(down, across, *pair) for pair in pairs}
    if not merits:
        return None
    row_count, col_count = max(merits, key=merits.__getitem__)
    rows, cols = down.spans(row_count), across.spans(col_count)
    cells = means(shades, rows, cols)
    walls, overall = cells > 127, shades.mean()
    if abs(255 * walls.mean() - overall) >= 0.35 * overall:
        return None
    best = merits.pop((row_count, col_count))
    if best < _AGREEING or any(rival > best - 0.1 for rival in merits.values()):
        raise TooBlurred
    usual = np.median(cells[walls])
    if (doubtful := (cells > 0.43 * usual) & (cells < usual - 70)).any():
        raise TooBlurred(doubtful)
    size = f"about {down.length / row_count:.3g} pixels a cell"
    return Lattice(walls, rows.sum(axis=0) // 2, cols.sum(axis=0) // 2, size)


@dataclass(frozen=True)
class _Axis:
    """Where a maze lies down a picture, and how its edges agree with each number of blocks."""

    first: float
    length: float
    agreement: NDArray[np.float64]

    @classmethod
    def of(cls, shades: Shades) -> _Axis:
        sample = shades[:, :: shades.shape[1] // 300 + 1].astype(np.float32)
        first, spare = _light_share(sample[0]), _light_share(sample[-1])
        length = len(sample) - first - spare
        row, col = np.nonzero((sample[:-1] > 127.5) != (sample[1:] > 127.5))
        above, below = sample[row, col], sample[row + 1, col]
        edges = row + 0.5 + (above - 127.5) / (above - below)  # to a fraction of a pixel
        # At n blocks a side, every edge falls on a crest of the nth harmonic.
        profile, _ = np.histogram(edges, 32 * len(sample), (first, first + max(1, length)))
        crests = np.fft.rfft(profile).real[: int(length / 1.8) + 1]
        return cls(first, length, crests / max(1, edges.size))

    def likely_counts(self) -> list[int]:
        """Return the counts that agree, less those that only divide another's blocks further."""
        agreement, likely = self.agreement, list[int]()
        for count in (2 + np.flatnonzero(agreement[2:] > _AGREEING)[:20]).tolist():
            if all(count % less or agreement[count] > agreement[less] + 0.03 for less in likely):
                likely.append(count)
        return likely

    def spans(self, count: int) -> Positions:
        """Return the pixels in the middle half of each block."""
        size = self.length / count
        middles, reach = self.first + (np.arange(count) + 0.5) * size, max(0.51, size / 4)
        return np.rint([middles - reach, middles + reach]).astype(np.int64)


def _light_share(outermost: NDArray[np.float32]) -> float:
    """Return how much of an outermost row of pixels lies outside the wall that runs along it."""
    wall = outermost[outermost > DARK]
    return 1 - float(np.median(wall)) / 255 if wall.size else 0.0


def _merit(down: _Axis, across: _Axis, rows: int, cols: int) -> float:
    """Rate a number of rows and columns by their agreement.

    Oblong blocks must agree far better. So must tiny ones, which whole pixels alias to others.
    """
    height, width = down.length / rows, across.length / cols
    worse, better = sorted((float(down.agreement[rows]), float(across.agreement[cols])))
    is_square = abs(height - width) < 1.2 / rows + 1.2 / cols
    return (worse + better) / 2 if is_square and min(height, width) >= 2.7 else worse - 0.25
