"""A user's problem, named on the command line as FILE.py:NAME."""

import re
from pathlib import Path

from mazega.engine.problem import Problem


def is_python_target(target: str | Path) -> bool:
    return re.search(r"\.py:\w+$", str(target)) is not None


def load_python_problem(target: str) -> Problem:
    raise NotImplementedError
