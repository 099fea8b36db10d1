"""Choosing clothes by rating them: a GA whose fitness is a person's taste."""

from collections.abc import Sequence
from pathlib import Path

lazy from mazega.problems.clothing.problem import Clothing
lazy from mazega.problems.clothing.raters import simulate_rater
lazy from mazega.problems.clothing.reading import open_catalogue


def load(
    data: str | Path | None = None, rater: int | None = None, parts: Sequence[str] = ()
) -> Clothing:
    """Return the problem of pleasing a simulated rater: this one, or one that each run draws."""
    catalogue = open_catalogue(data, parts)
    problem = Clothing(catalogue, simulate_rater(catalogue, rater or 0), drawing=rater is None)
    own = {"data": data and str(data), "parts": tuple(parts) or None, "rater": rater}
    problem.settings = {key: value for key, value in own.items() if value is not None}
    return problem
