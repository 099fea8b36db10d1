"""A run on a maze as a PNG picture or an animated GIF."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from mazega.draw import maps, snapshot
from mazega.draw.poster import Poster
from mazega.draw.scene import Extras, Snapshot
from mazega.engine.loop import Stop
from mazega.engine.run import Run
from mazega.errors import InputError
from mazega.files import replacing
from mazega.maze.decoding import moves_of

Frame = tuple[Image.Image, int]
"""A picture, and the milliseconds for which it is shown."""

_FRAME_MS = 40
_MOST_GENERATIONS = 36
_GIF_WIDTH, _PNG_WIDTH = 760, 1520


def save_picture(run: Run, path: Path) -> None:
    """Write a finished run: as a PNG its best walk, as a GIF its evolution as well."""
    if path.suffix.lower() not in (".png", ".gif"):
        raise InputError(f"{path}: a picture of a maze must end in .png or .gif.")
    best = moves_of(snapshot.problem_of(run).chromosome(run.best))
    last, extras = snapshot.take(run, moves=best), _extras(run, maps.own(run))
    if path.suffix.lower() == ".png":
        save_still(path, caption(run), last, last.bob.length, extras)
        return
    replay = Run(run.plan, run.seed)
    replay.ignored = ~Stop(0)

    def seek(generation: int) -> Run:
        replay.advance(generation - replay.generation)
        return replay

    poster = Poster(last.maze, caption(run), _GIF_WIDTH)
    frames = list(evolution(poster, seek, range(run.generation), maps.own(run)))
    # A saved run may have had other walls or rates on its way. Then this replay is not its past.
    if not np.array_equal(seek(run.generation).state.genes, run.state.genes):
        frames = []
    save_frames(path, [*frames, *finale(poster, last, extras)])


def save_still(path: Path, words: str, shown: Snapshot, time: float, extras: Extras) -> None:
    """Write a PNG. A large maze gets a larger one, so that its passages can be told apart."""
    width = min(max(_PNG_WIDTH, 2 * max(shown.maze.walls.shape)), 3 * _PNG_WIDTH)
    picture = Poster(shown.maze, words, width).picture(shown, time, replace(extras, cheer=None))
    with replacing(path) as draft:
        picture.save(draft, "PNG", compress_level=3)


def save_film(
    path: Path, seek: Callable[[int], Run], first: int, layer: str, last: Snapshot, extras: Extras
) -> None:
    """Write a GIF of the generations from `first` to the `last` snapshot, which `seek` gives."""
    poster = Poster(last.maze, caption(seek(first)), _GIF_WIDTH)
    frames = evolution(poster, seek, range(first, last.generation), layer)
    save_frames(path, [*frames, *finale(poster, last, extras)])


def caption(run: Run) -> str:
    return f"{run.plan.settings['algorithm']}, seed {run.seed}"


def evolution(
    poster: Poster, seek: Callable[[int], Run], generations: range, layer: str
) -> Iterator[Frame]:
    """Film the first generation's walk, then how an even sample of the later ones ended."""
    for index in snapshot.evenly(len(generations), _MOST_GENERATIONS).tolist():
        run = seek(generations[index])
        shown, extras = snapshot.take(run), _extras(run, layer)
        if index == 0:
            yield from _walk(poster, shown, extras, 50)
        yield poster.picture(shown, shown.bob.length, extras), 240 if index else 400


def finale(poster: Poster, shown: Snapshot, extras: Extras) -> Iterator[Frame]:
    """Film the last walk slowly, and its celebration if Bob gets through."""
    extras, end = replace(extras, cheer=None), shown.bob.length
    yield from _walk(poster, shown, extras, 100)
    for step in range(30 * shown.bob.arrives):
        yield poster.picture(shown, end, replace(extras, cheer=step / 30)), _FRAME_MS
    yield poster.picture(shown, end, extras), 1500


def save_frames(path: Path, frames: list[Frame]) -> None:
    """Write a GIF. With one palette for all its frames, only what changes in each is stored."""
    samples = [frames[index][0] for index in snapshot.evenly(len(frames), 12).tolist()]
    colours = np.unique(
        np.concatenate([np.asarray(s.convert("RGBX")).view(np.uint32) for s in samples])
    )
    swatch = Image.frombytes("RGBX", (len(colours), 1), colours.tobytes()).convert("RGB")
    palette = swatch.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (
        picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture, _ in frames
    )
    with replacing(path) as draft:
        durations = [duration for _, duration in frames]
        first.save(draft, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)


def _walk(poster: Poster, shown: Snapshot, extras: Extras, most: int) -> Iterator[Frame]:
    length = shown.bob.length
    for time in np.linspace(0, length, min(most, 4 * length), endpoint=False).tolist():
        yield poster.picture(shown, time, extras), _FRAME_MS


def _extras(run: Run, layer: str) -> Extras:
    return Extras(maps.make(run, layer) if layer else None)
