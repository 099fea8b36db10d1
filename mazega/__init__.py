"""A genetic algorithm engine, and a window that shows it finding Bob's way through a maze.

>>> import mazega
>>> mazega.solve("bob", seed=1).success
True

Each name below is imported when it is first used, so that `import mazega` does not load numba.
"""

lazy from mazega.errors import InputError
lazy from mazega.maze.grid import Maze
lazy from mazega.optimize import Evolution, Generation, Optimizer, Result, maximize, minimize, solve
lazy from mazega.problems.python.problem import Function
lazy from mazega.selector import FeatureSelector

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
