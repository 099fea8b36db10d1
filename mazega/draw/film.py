"""An animated GIF of evolution: the first walk, later generations in brief, and the last walk."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from mazega.draw import maps, snapshot
from mazega.draw.poster import Poster
from mazega.draw.scene import Extras, Snapshot
from mazega.engine.run import Run
from mazega.engine.state import Array
from mazega.files import replacing

_WIDTH = 700
_FRAME_MS = 50
_MOST_GENERATIONS = 36
_COMMON_COLOURS, _OTHER_COLOURS = 24, 72
_UNKNOWN = 255


class Film:
    """Gathers frames that lead up to the `last` snapshot.

    They share one palette, so that the file need hold only what changes from each to the next.
    """

    def __init__(self, caption: str, last: Snapshot, extras: Extras) -> None:
        self._poster, self._last = Poster(last.maze, caption, _WIDTH), last
        self._extras = replace(extras, cheer=None)
        self.frames: list[tuple[Image.Image, int]] = []
        """Each picture, and the milliseconds for which it is shown."""
        festive, end = replace(extras, cheer=0.3), last.bob.length
        samples = [self._poster.picture(last, time, festive) for time in (0, end / 2, end)]
        self._palette = _palette(np.concatenate([_packed(sample) for sample in samples]))
        self._nearest = np.full(2**24, _UNKNOWN, np.uint8)

    def add_evolution(self, seek: Callable[[int], Run], first: int, layer: str) -> None:
        """Film the first generation's walk, then how an even sample of the later ones ended."""
        for later in snapshot.evenly(self._last.generation - first, _MOST_GENERATIONS).tolist():
            run = seek(first + later)
            shown, extras = snapshot.take(run), Extras(maps.make(run, layer))
            if not later:
                self._add_walk(shown, extras, 40)
            self._add(shown, shown.bob.length, extras, 250)

    def save(self, path: Path) -> None:
        """Add the last walk, slowly, with a celebration if Bob gets through, and write the file."""
        last, extras, end = self._last, self._extras, self._last.bob.length
        self._add_walk(last, extras, 90)
        for step in range(25 * last.bob.arrives):
            self._add(last, end, replace(extras, cheer=step / 25))
        self._add(last, end, extras, 1500)
        (first, *rest), durations = zip(*self.frames, strict=True)
        with replacing(path) as draft:
            first.save(draft, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)

    def _add_walk(self, shown: Snapshot, extras: Extras, most: int) -> None:
        length = shown.bob.length
        for time in np.linspace(0, length, min(most, 3 * length), endpoint=False).tolist():
            self._add(shown, time, extras)

    def _add(self, shown: Snapshot, time: float, extras: Extras, duration: int = _FRAME_MS) -> None:
        # Pillow's own matching drops two bits of each channel, which tints flat dark areas.
        colours = _packed(self._poster.picture(shown, time, extras))
        new = np.unique(colours[self._nearest[colours] == _UNKNOWN])
        gaps = _channels(new).astype(np.int32)[:, None] - self._palette
        self._nearest[new] = (gaps**2).sum(axis=2).argmin(axis=1)
        frame = Image.fromarray(self._nearest[colours])
        frame.putpalette(self._palette.tobytes())
        self.frames.append((frame, duration))


def _packed(picture: Image.Image) -> Array:
    """Return each pixel's colour as one number."""
    packed: Array = np.asarray(picture.convert("RGBX")).view("<u4")[..., 0] & 0xFFFFFF
    return packed


def _channels(packed: Array) -> Array:
    return packed.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]


def _palette(pixels: Array) -> Array:
    """Return the commonest colours exactly, and an even cover of the rest."""
    colours, counts = np.unique(pixels, return_counts=True)
    common = _channels(colours[np.argsort(-counts)[:_COMMON_COLOURS]])
    cover = Image.fromarray(_channels(colours)[None]).quantize(_OTHER_COLOURS).getpalette()
    return np.unique(np.vstack((common, np.array(cover, np.uint8).reshape(-1, 3))), axis=0)
