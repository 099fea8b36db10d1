"""Pictures with no regular grid: drawn by hand, askew or round."""

import numpy as np
lazy from scipy.ndimage import label

from mazega.maze.formats.pictures.lattice import Lattice, Pixels, Positions, Shades

FINEST = 3  # pixels a cell; below this, each pixel is a cell
_TOUCHING = np.ones((3, 3))  # walls that meet at a corner let nobody through


def has_sure_passages(shades: Shades) -> bool:
    """Tell whether walls and floor hang together alike, on whichever side the greys are counted."""
    thickest, thinnest = (
        (label(dark, _TOUCHING)[1], label(~dark)[1]) for dark in (shades > 64, shades > 191)
    )
    return bool(thickest == thinnest)


def is_enclosed(dark: Pixels) -> bool:
    """Tell whether walls hide most of the far side from every direction."""
    return min(dark.shape) >= 12 * FINEST and all(dark.any(axis).mean() > 0.9 for axis in (0, 1))


def coarsened(dark: Pixels) -> Lattice | None:
    """Return the largest cells that close no passage. A cell with any dark in it is a wall."""
    if _pooled(dark, FINEST)[0].mean() > (1 + dark.mean()) / 2:
        return None
    pieces = label(dark, _TOUCHING)[0][dark]
    _, firsts, areas = np.unique(pieces, return_index=True, return_counts=True)
    anchors = np.argwhere(dark)[firsts[areas > areas.sum() / 100]]  # letters and specks may merge
    rooms = np.bincount(label(np.pad(~dark, 1, constant_values=True))[0].ravel())[1:]
    for size in np.geomspace(min(dark.shape) / 12, FINEST, 24).tolist():
        walls, tops, lefts = _pooled(dark, size)
        rows, cols = (
            (firsts + np.append(firsts[1:], side)) // 2
            for firsts, side in zip((tops, lefts), dark.shape, strict=True)
        )
        places = (
            tops.searchsorted(anchors[:, 0], "right"),
            lefts.searchsorted(anchors[:, 1], "right"),
        )
        if (
            walls.mean() <= (1 + dark.mean()) / 2
            and len(set(label(np.pad(walls, 1), _TOUCHING)[0][places].tolist())) == len(anchors)
            and label(np.pad(~walls, 1, constant_values=True))[1] <= (rooms >= size**2).sum()
        ):
            description = f"drawn freely, at about {size:.0f} pixels a cell"
            return Lattice(walls, rows, cols, description, thin=True)
    return None


def _pooled(dark: Pixels, size: float) -> tuple[Pixels, Positions, Positions]:
    """Return which cells of about this size hold any dark, and the first pixels of the cells."""
    tops, lefts = (np.arange(n := round(side / size)) * side // n for side in dark.shape)
    strips = np.array([strip.any(axis=0) for strip in np.split(dark, tops[1:])])
    return np.logical_or.reduceat(strips, lefts, axis=1), tops, lefts
