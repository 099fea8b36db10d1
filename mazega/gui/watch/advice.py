"""One sentence on why a run cannot get through, with a mend."""

import numpy as np

from mazega.draw.maps import traps
from mazega.draw.snapshot import problem_of
from mazega.engine.run import Run
from mazega.gui.watch.report import Advice
from mazega.gui.watch.script import Change
from mazega.maze.sizing import TEXTBOOK_BITS, default_bits

_PATIENCE = {"novelty": 1000}
_USUAL_PATIENCE = 60
"""Generations without a better walk after which a run counts as stalled."""
_ALIKE = 0.3


def advise(run: Run, diversity: float, latest: Change, walls_changed: bool) -> Advice | None:
    """Say what is wrong with a run, if anything is. The `latest` change is given time to work."""
    shortest, settings = problem_of(run).shortest, run.plan.settings
    if shortest is None:
        text = "There is no route from the start to an exit, so no chromosome can get through."
        if walls_changed:
            return Advice(text, "Restore the walls", kind="closed")
        return Advice(f"{text} Right-click a wall to open it.", kind="closed")
    if "bits" not in settings:
        return None
    bits, algorithm = settings["bits"], settings["algorithm"]
    if bits < 2 * shortest:
        text = (
            f"The chromosome is too short: {bits:,} bits are {bits // 2:,} moves, and the "
            f"shortest route takes {shortest:,}."
        )
        enough = default_bits(shortest, algorithm)
        return Advice(text, f"Use {enough:,} bits", {"bits": enough}, "short")
    waited = run.generation - max(run.state.clock.gain_generation, latest.generation)
    if run.solved or waited < _PATIENCE.get(algorithm, _USUAL_PATIENCE):
        return None
    return _why_stalled(run, diversity, shortest)


def _why_stalled(run: Run, diversity: float, shortest: int) -> Advice:
    problem, settings = problem_of(run), run.plan.settings
    bits, end = settings["bits"], np.ravel(run.best.point)
    if settings["algorithm"] == "novelty":
        text = "Novelty has stalled: long chromosomes break easily, and it keeps no route."
        return Advice(text, "Switch to elites", {"algorithm": "elites"})
    if traps(problem, end)[0]:
        text = "Bob is stuck behind a wall: every way on leads away from the exit, and scores less."
        return _to_novelty(text, bits, shortest)
    rate = float(f"{min(0.5, 1 / bits):.1g}")
    if diversity < _ALIKE and settings.get("mutation_rate", 1) < rate / 2:
        text = (
            "Diversity is gone: the chromosomes are nearly alike, so crossover makes nothing new."
        )
        return Advice(text, f"Raise mutation to {rate:g}", {"mutation_rate": rate}, "alike")
    if bits < 3 * shortest:
        text = f"The chromosome is too tight: the route takes {shortest} of its {bits // 2} moves."
        return Advice(text, f"Use {8 * shortest:,} bits", {"bits": 8 * shortest}, "tight")
    return _to_novelty("Nearness to the exit has stopped leading Bob anywhere new.", bits, shortest)


def _to_novelty(text: str, bits: int, shortest: int) -> Advice:
    """In a small maze keep the chromosome, as luck alone would solve it with novelty's long one."""
    kept = {"bits": bits} if 2.5 * shortest <= bits <= TEXTBOOK_BITS else {}
    return Advice(text, "Switch to novelty", {"algorithm": "novelty", **kept})
