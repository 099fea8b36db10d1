"""A genetic algorithm engine, and a window that shows it finding Bob's way through a maze.

>>> import mazega
>>> mazega.solve("bob", seed=1).success
True

Each name below is imported when it is first used, so that `import mazega` does not load numba.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "Evolution",
    "FeatureSelector",
    "Function",
    "Generation",
    "InputError",
    "Maze",
    "Optimizer",
    "Result",
    "maximize",
    "minimize",
    "solve",
]

if TYPE_CHECKING:
    from mazega.errors import InputError
    from mazega.maze.grid import Maze
    from mazega.optimize import Evolution, Generation, Optimizer, Result, maximize, minimize, solve
    from mazega.problems.python.problem import Function
    from mazega.selector import FeatureSelector
else:
    _HOMES = dict.fromkeys(__all__, "optimize") | {
        "FeatureSelector": "selector",
        "Function": "problems.python.problem",
        "InputError": "errors",
        "Maze": "maze.grid",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'mazega' has no attribute {name!r}")
        return getattr(import_module(f"mazega.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
