"""What a study is made of: cases, and stretches of their runs."""

from typing import NamedTuple

from mazega.api import Target
from mazega.engine.problem import NO_SETTINGS
from mazega.engine.state import Settings


class Case(NamedTuple):
    """A target and settings, as `api.plan` takes them. Run k has the study's seed + offset + k."""

    target: Target
    settings: Settings = NO_SETTINGS
    offset: int = 0


class Span(NamedTuple):
    """Runs `first` to `first + size - 1` of the case with this number."""

    case: int
    first: int
    size: int


class Keep(NamedTuple):
    """What to keep of each run, beside its row."""

    points: bool = False
    measures: bool = False
    curves: int = 0  # so many of each case's first runs keep theirs
