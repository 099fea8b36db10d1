"""A run on a maze as a PNG picture or an animated GIF."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from mazega.draw import maps, snapshot
from mazega.draw.film import Film
from mazega.draw.poster import Poster
from mazega.draw.scene import Extras, Snapshot
from mazega.engine.loop import Stop
from mazega.engine.run import Run
from mazega.errors import InputError
from mazega.files import replacing

_USUAL_WIDTH, _GREATEST_WIDTH = 1520, 4560


def save_picture(run: Run, path: Path) -> None:
    """Write a finished run: as a PNG its best walk, as a GIF its evolution as well."""
    if path.suffix.lower() not in (".png", ".gif"):
        raise InputError(f"{path}: a picture of a maze must end in .png or .gif.")
    last = snapshot.take(run, moves=snapshot.best_moves(run))
    extras = Extras(maps.make(run, maps.own(run)))
    if path.suffix.lower() == ".png":
        save_still(path, caption(run), last, last.bob.length, extras)
        return
    replay, film = Run(run.plan, run.seed), Film(caption(run), last, extras)
    replay.ignored = ~Stop(0)

    def seek(generation: int) -> Run:
        replay.advance(generation - replay.generation)
        return replay

    film.add_evolution(seek, 0, maps.own(run))
    # A saved run may have had other walls or rates on its way. Then this replay is not its past.
    if not np.array_equal(seek(run.generation).state.genes, run.state.genes):
        film.frames.clear()
    film.save(path)


def save_still(path: Path, words: str, shown: Snapshot, time: float, extras: Extras) -> None:
    """Write a PNG. A large maze gets a larger one, so that its passages can be told apart."""
    width = min(max(_USUAL_WIDTH, 2 * max(shown.maze.walls.shape)), _GREATEST_WIDTH)
    picture = Poster(shown.maze, words, width).picture(shown, time, replace(extras, cheer=None))
    with replacing(path) as draft:
        picture.save(draft, "PNG", compress_level=3)


def caption(run: Run) -> str:
    return f"{run.plan.settings['algorithm']}, seed {run.seed}"
