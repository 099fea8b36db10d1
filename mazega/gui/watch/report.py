"""What the window and its worker say to each other. Neither side changes one once it is sent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazega.draw.layers import Layer
from mazega.draw.routes import Route
from mazega.draw.scene import Snapshot
from mazega.draw.walk_view import Walk
from mazega.maze.grid import Cell

Bits = NDArray[np.uint8]


@dataclass(frozen=True, eq=False)
class Wish:
    """What the user wants to see of a generation."""

    layer: str | None = None
    """None leaves the choice to the algorithm."""
    row: int | None = None
    typed: Bits | None = None
    inspect: bool = False

    @property
    def best(self) -> bool:
        """Whether Bob walks the best chromosome, and not one that the user picked."""
        return self.row is None and self.typed is None


@dataclass(frozen=True)
class Advice:
    """Why a run cannot get through, and a mend: new settings, or with none, the old walls."""

    text: str
    mend: str = ""
    settings: Mapping[str, Any] = field(default_factory=dict)
    kind: str = "stall"
    """Advice that the user has closed stays closed until there is another kind."""


@dataclass(frozen=True, eq=False)
class Parent:
    rank: int
    fitness: float
    bits: Bits
    walk: Walk


@dataclass(frozen=True, eq=False)
class Pedigree:
    """How one individual came to be, from the run's own events."""

    story: str
    parents: Sequence[Parent] = ()
    child: Bits | None = None
    from_second: NDArray[np.bool_] | None = None
    """The bits that it took from its second parent."""
    flips: Sequence[int] = ()
    wheel: NDArray[np.float64] | None = None
    """The parents' generation's shares of the selection wheel, by rank."""
    one_stretch: bool = False
    """Whether `from_second` lies between two cuts, or after one."""


@dataclass(frozen=True, eq=False)
class Report:
    """One generation of the watched run, and what is known of the rest."""

    snapshot: Snapshot
    wish: Wish
    seed: int
    given: Mapping[str, Any]
    """The settings that the user chose."""
    settings: Mapping[str, Any]
    """All that the algorithm uses."""
    choices: Mapping[str, Sequence[str]]
    """The names that each of them can take here, for those that are names."""
    figures: Mapping[str, float]
    history: NDArray[Any]
    span: tuple[int, int]
    """The first and the last generation of the timeline."""
    changes: Sequence[int]
    toggled: frozenset[Cell]
    arrivals: Sequence[int]
    solved: bool
    milestone: str
    """Why the run pauses in this generation, if it does."""
    advice: Advice | None
    shortest: Route | None
    layers: Sequence[str]
    layer_name: str
    layer: Layer | None
    pedigree: Pedigree | None
    pace: float
    """Generations a second that suit this run, or 0 to leave that to the playback."""

    @property
    def generation(self) -> int:
        return self.snapshot.generation
