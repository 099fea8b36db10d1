"""The results of one case, gathered from pieces that may come in any order."""

import math
from typing import NamedTuple

import numpy as np

from mazega.engine.problem import NO_SETTINGS
from mazega.engine.state import CURVE_MARKS, Array, Settings

RUN = np.dtype(
    [
        ("seed", "<i8"),
        ("generations", "<i8"),
        ("evaluations", "<i8"),
        ("to_goal", "<i8"),  # evaluations by the end of the generation that met the goal, else 0
        ("best", "<f8"),
        ("best_generation", "<i8"),
        ("best_evaluation", "<i8"),
        ("seconds", "<f8"),
        ("solved", "?"),
    ]
)
ROUTE_RATIO = "route_ratio"  # the measure of mazes
NO_RUNS = np.zeros(0, RUN)
NO_CURVES = np.zeros((0, 0))


class Span(NamedTuple):
    """Runs `first` to `first + size - 1` of the case with this number."""

    case: int
    first: int
    size: int


class Keep(NamedTuple):
    """What to keep of each run, beside its row."""

    measures: bool = False
    curves: int = 0  # so many of each case's first runs keep theirs


class Piece(NamedTuple):
    """Consecutive runs of one case. With an `error` it is one failed run, or else a refusal."""

    case: int
    first: int
    runs: Array
    settings: Settings  # resolved
    maximise: bool
    measures: dict[str, Array]
    curves: Array = NO_CURVES
    error: str = ""


class Results:
    """`results["best"]` has an item for each run, and so has any other field of RUN."""

    def __init__(self, runs: int) -> None:
        self.runs = np.zeros(runs, RUN)
        self.done = np.zeros(runs, np.bool_)
        self.settings: Settings = NO_SETTINGS
        self.maximise = True
        self.measures: dict[str, Array] = {}  # NaN where a run has none
        self.failures: dict[int, str] = {}
        self.refusal = ""  # why the case cannot be run at all
        self._curves: dict[int, Array] = {}

    def __len__(self) -> int:
        return len(self.runs)

    def __getitem__(self, field: str) -> Array:
        return self.runs[field]

    def add(self, piece: Piece) -> None:
        if not len(piece.runs):
            self.refusal = piece.error
            return
        place = slice(piece.first, piece.first + len(piece.runs))
        self.settings, self.maximise = piece.settings, piece.maximise
        self.runs[place] = piece.runs
        for name, values in piece.measures.items():
            if name not in self.measures:
                self.measures[name] = np.full(len(self), math.nan)
            self.measures[name][place] = values
        if len(piece.curves):
            self._curves[piece.first] = piece.curves
        if piece.error:
            self.failures[piece.first] = piece.error
        self.done[place] = True

    def missing(self) -> list[tuple[int, int]]:
        """Return the first run and the size of each stretch that is not done."""
        edges = np.flatnonzero(np.diff(~self.done, prepend=False, append=False))
        return [(first, end - first) for first, end in edges.reshape(-1, 2).tolist()]

    @property
    def has_goal(self) -> bool:
        return self.settings.get("goal") is not None

    @property
    def marks(self) -> Array:
        """The numbers of evaluations at which `curves` are sampled, up to the longest run's."""
        return CURVE_MARKS[: np.searchsorted(CURVE_MARKS, self["evaluations"].max()) + 1]

    @property
    def curves(self) -> Array:
        """A row for each run that kept one: its best score so far at each of `marks`."""
        width = len(self.marks)
        blocks = [np.zeros((0, width))]
        for _, block in sorted(self._curves.items()):
            blocks.append(np.pad(block, ((0, 0), (0, width - block.shape[1])), mode="edge"))
        return np.concatenate(blocks)


def fill_curves(changes: Array) -> Array:
    """Turn rows of `State.curve`, which are NaN where nothing changed, into the best so far."""
    latest = np.where(np.isnan(changes), 0, np.arange(changes.shape[1]))
    np.maximum.accumulate(latest, axis=1, out=latest)
    return np.take_along_axis(changes, latest[:, : latest.max(initial=0) + 1], axis=1)
