"""A rival is a choice of settings. These are the ones that the tab opens with, and their names."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from mazega.catalog import AUTO
from mazega.maze.grid import Maze
from mazega.settings import SEARCH
from mazega.study.design import text_of

Rival = dict[str, Any]

FEWEST, MOST = 2, 4
SEEDS = 100
BUDGETS: tuple[int, ...] = tuple(size * 10**power for power in range(3, 7) for size in (1, 2, 5))
SHARED = ("seed", "preset", "initial", "generations", "evaluations", "stall", "goal", "keep_going")
"""Settings that are the race's and never a rival's, so that it is fair."""

_STANDARD: tuple[Rival, ...] = (
    {"algorithm": "classic"},
    {"algorithm": "classic", "mutation_rate": 0.01},
    {"algorithm": "novelty"},
    {"algorithm": "elites"},
)


def opening_rivals(settings: Mapping[str, Any]) -> list[Rival]:
    """Return the standard rivals. The user's own settings take the second place, if they differ."""
    own = {key: value for key, value in settings.items() if key in SEARCH and key not in SHARED}
    if own.get("algorithm", AUTO) == AUTO:
        own["algorithm"] = "classic"
    rivals = [dict(rival) for rival in _STANDARD]
    if own not in rivals:
        rivals[1] = own
    return rivals


def newcomer(rivals: list[Rival]) -> Rival:
    """Return a standard rival that is not yet in the race."""
    return dict(next(rival for rival in _STANDARD if rival not in rivals))


def name_of(rival: Rival) -> str:
    return str(rival["algorithm"]).capitalize()


def details_of(rival: Rival) -> str:
    """Say what a rival changes in its algorithm's own settings."""
    changed = [key for key in SEARCH if key in rival and key != "algorithm"]
    return ", ".join(f"{key.replace('_', ' ')} {text_of(rival[key])}" for key in changed)


def title_of(rival: Rival) -> str:
    return ", ".join(filter(None, (name_of(rival), details_of(rival))))


def opening_budget(maze: Maze, settings: Mapping[str, Any]) -> int:
    """Return the user's, or a hundred generations or so, or in a large maze time to explore it."""
    if given := settings.get("evaluations"):
        return min(int(given), BUDGETS[-1])
    floor_cells = maze.walls.size - int(np.count_nonzero(maze.walls))
    wanted = max(20_000, min(150 * floor_cells, 100_000), 4 * floor_cells)
    return next((budget for budget in BUDGETS if budget >= wanted), BUDGETS[-1])
