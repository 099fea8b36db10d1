"""What the engine needs to know of a problem: a genome, a decoding and a score."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from mazega.engine.genome import Genome
from mazega.engine.jit import Kernel
from mazega.engine.parts import Nothing, Step
from mazega.engine.state import Array, Settings

NO_SETTINGS: Settings = frozendict()


class Decoder(NamedTuple):
    """Turns chromosomes into what is scored: `decode(genes, points, table)` fills `points`."""

    decode: Kernel[..., None]
    table: Any
    width: int
    dtype: type


class Objective(NamedTuple):
    """A problem, coded for one kind of genome.

    `score` is a kernel `(points, scores, data)` that fills `scores`; or a Python function from
    points, which it must neither change nor keep, to scores; or None, for ask and tell. Without a
    decoder, the points are the chromosomes.
    `data` is an array or a NamedTuple of arrays and numbers. Runs share it, so it is never changed.
    """

    genome: Genome
    score: Kernel[..., None] | Callable[[Array], Array] | None
    data: Any = Nothing()
    decoder: Decoder | None = None


class Phase(NamedTuple):
    """A later part of a run, which takes over the population when the part before it stalls."""

    objective: Objective
    steps: tuple[Step, ...] | None = None  # a generation; by default the algorithm's
    settings: Settings = NO_SETTINGS  # those that differ, such as its stall


class Best(NamedTuple):
    """The best individual of a run, with what a problem needs to describe it."""

    genes: Array
    point: Array
    score: float
    objective: Objective
    memory: Any


class Problem(ABC):
    """Something to be solved, with its data loaded. It does not change, and runs may share it."""

    name: str
    family = ""
    """The name by which the catalog keeps an algorithm for some problems only."""
    maximise = True
    genomes: tuple[str, ...] = ("bits",)
    """The kinds of genome that it can be coded in, the preferred one first."""
    algorithm: str
    source_algorithm: str | None = None
    """The algorithm of `--preset source`, where a source text gives one."""
    optimum: float | None = None
    tolerance = 0.0
    """A score this close to the optimum counts as solved."""
    settings: Settings = NO_SETTINGS
    """The problem's own settings, such as `dimensions`, that load it again."""

    def coding(self, genome: str, algorithm: str) -> Settings:
        """Return defaults for those of `bits`, `precision` and `encoding` that it uses."""
        return NO_SETTINGS

    def preset(self, algorithm: str, source: bool) -> Settings:
        """Return what overrides this algorithm's defaults: tuned values, or the source's."""
        return NO_SETTINGS

    @abstractmethod
    def objective(self, genome: str, settings: Settings) -> Objective:
        """Code the problem for one of its `genomes`."""

    def sequels(self, genome: str, settings: Settings) -> Sequence[Phase]:
        """Return the phases that follow `objective`'s."""
        return ()

    def obstacles(self, settings: Settings) -> list[str]:
        """Say why no run with these settings can succeed. The window warns; all else refuses."""
        return []

    @abstractmethod
    def solution(self, best: Best) -> dict[str, Any]:
        """Describe the best individual in JSON's types."""

    @abstractmethod
    def report(self, best: Best) -> list[str]:
        """Describe the best individual in lines of plain text."""

    def measures(self, best: Best) -> dict[str, float]:
        """Return further figures that a study tabulates for each run."""
        return {}
