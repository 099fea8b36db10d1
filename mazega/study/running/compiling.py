"""Compiling a study's kernels on several cores.

numba compiles one kernel at a time in a process. So once a study has to compile, helper processes
start on its last cases and work towards its first, and it finds their kernels in the disk cache.
The study never waits for a helper: one that fails costs only time.
"""

import json
import logging
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress

from mazega import api
from mazega.catalog import PROBLEMS
from mazega.engine.jit import compile_log
from mazega.engine.linking import Link
from mazega.engine.plan import Plan
from mazega.errors import InputError
from mazega.problems.python.file import is_python_target
from mazega.settings import SETTINGS
from mazega.study.running.cases import Case
from mazega.values import Choice

MOST_HELPERS = 3  # each takes some 300 MB
_MOST_CASES = 40
_CHOICES = [name for name, setting in SETTINGS.items() if isinstance(setting.kind, Choice)]


class Helpers(logging.Handler):
    """They start when this process first has to compile, and stop when they are closed."""

    def __init__(self, cases: Iterable[Case], cores: int) -> None:
        super().__init__()
        self.processes: list[subprocess.Popen[bytes]] = []
        self._cases, self._spare = cases, min(cores - 1, MOST_HELPERS)
        if self._spare:
            compile_log.setLevel(logging.INFO)
            compile_log.addHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        count, self._spare = self._spare, 0
        later = _one_of_each_kind(self._cases)[:0:-1] if count else []
        with suppress(OSError):
            for first in range(min(count, len(later))):
                self.processes.append(_start(later[first::count]))

    def close(self) -> None:
        compile_log.removeHandler(self)
        for process in self.processes:
            process.kill()
            process.wait()
        super().close()


def _one_of_each_kind(cases: Iterable[Case]) -> list[Case]:
    """Kernels depend on the problem and on named choices, but not on numbers or on the maze."""
    kinds: dict[tuple[object, ...], Case] = {}
    for case in cases:
        if isinstance(case.target, str) and not is_python_target(case.target):
            choices = (case.settings.get(name) for name in _CHOICES)
            kinds.setdefault((case.target in PROBLEMS and case.target, *choices), case)
    return list(kinds.values())[:_MOST_CASES]


def _start(cases: list[Case]) -> subprocess.Popen[bytes]:
    jobs = [json.dumps([case.target, dict(case.settings)], default=str) for case in cases]
    command = [sys.executable, "-P", "-m", __name__, *jobs]  # -P: no module of the user's folder
    quiet = subprocess.DEVNULL
    return subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet)


def _compile(job: str) -> None:
    with suppress(InputError):
        plan: Plan | None = api.plan(*json.loads(job))
        while plan:
            Link(plan, plan.allocate())
            plan = plan.sequel


if __name__ == "__main__":
    for job in sys.argv[1:]:
        _compile(job)
