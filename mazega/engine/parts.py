"""What algorithms are made of. An algorithm is data: a list of steps, and default settings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mazega.engine.genome import Genome
from mazega.engine.jit import Kernel
from mazega.engine.state import Array, Settings

type Step = Kernel[..., None]
"""A kernel that takes `(state)` or `(state, context)`, and works on the whole population.

To have chromosomes scored it puts them in `state.children` and calls `ask_scores`. To see those
scores and carry on, it also leaves `state.clock.cursor` non-zero, and is then called again.
"""

type Part = Step | Operator | str | Callable[[Settings], Sequence[Part]]
"""A step; an operator; the setting that names one; or a function that picks parts by settings."""

RANDOMISE = "randomise"
"""The part that stands for the genome's own `randomise`."""


class Context(NamedTuple):
    """What a step gets beside the state, if it asks. Such a step is compiled for each problem."""

    data: Any  # the objective's, read-only
    memory: Any  # the algorithm's own arrays
    points: Array  # the children last scored, decoded


class Nothing(NamedTuple):
    """The data or memory of those that need none."""

    unused: int = 0


@dataclass(frozen=True)
class Operator:
    """A selection, crossover, mutation or reinsertion, with defaults for the settings it uses."""

    role: str
    parts: tuple[Part, ...]
    settings: Settings = field(default_factory=dict)
    genomes: tuple[str, ...] = ("bits", "reals", "subset")


@dataclass(frozen=True)
class Algorithm:
    """One way to breed one kind of genome.

    `settings` has a default for each setting that it uses; a default may be a function of the
    genome. `opening` runs on the random first children, before they are scored, and must reset
    any `memory`. `closing` ends the opening, each generation and each rescoring. `rescoring` runs
    first when scores have gone stale.
    """

    genome: str
    settings: Settings
    generation: tuple[Part, ...]
    opening: tuple[Part, ...] = ()
    closing: tuple[Part, ...] = ()
    rescoring: tuple[Part, ...] = ()
    memory: Callable[[Genome, Settings, Any], Any] | None = None
    """Makes a NamedTuple of arrays from the genome, the settings and the objective's data."""
    stops_at_goal: bool = True
    check: Callable[[Settings], None] | None = None
    """Raises InputError for settings that it cannot work with."""


def per_gene(count: float) -> Callable[[Genome], float]:
    """Return a default mutation rate that changes `count` genes a child, on average."""
    return lambda genome: min(1.0, count / genome.length)
