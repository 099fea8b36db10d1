"""Choosing clothes by rating them: a GA whose fitness is a person's taste."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mazega.problems.clothing.problem import Clothing


def load(
    data: str | Path | None = None, rater: int | None = None, parts: Sequence[str] = ()
) -> Clothing:
    """Return the problem of pleasing a simulated rater: this one, or one that each run draws."""
    # Imported here, so that catalogues can be read and drawn before numba has loaded.
    from mazega.problems.clothing.problem import Clothing
    from mazega.problems.clothing.raters import simulate_rater
    from mazega.problems.clothing.reading import open_catalogue

    catalogue = open_catalogue(data, parts)
    problem = Clothing(catalogue, simulate_rater(catalogue, rater or 0), drawing=rater is None)
    own = {"data": data and str(data), "parts": tuple(parts) or None, "rater": rater}
    problem.settings = {key: value for key, value in own.items() if value is not None}
    return problem
