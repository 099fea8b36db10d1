"""What a worker is given and what it does. It may be a thread, a process or another machine."""

import threading
import time
import uuid
from collections.abc import Hashable
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from mazega import api
from mazega.engine.plan import Plan
from mazega.engine.problem import Problem
from mazega.errors import InputError
from mazega.problems.python_file import is_python_target
from mazega.settings import PROBLEM, check_settings
from mazega.study.cases import Case, Keep, Span
from mazega.study.parcels import Parcel, unpack
from mazega.study.pieces import Halted, describe, make_pieces
from mazega.study.results import NO_RUNS, Piece

_PROBLEMS_KEPT = 8


class Workshop:
    """What the tasks of one study share within a process: loaded problems, and the word to stop."""

    def __init__(self, name: str = "") -> None:
        self.name = name or uuid.uuid4().hex
        self.halted = False
        self._problems: dict[Hashable, Problem] = {}
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return _workshop_named, (self.name,)

    def check(self) -> None:
        if self.halted:
            raise Halted

    def plan(self, case: Case, parcel: Parcel | None = None) -> Plan:
        """Resolve a case. Its problem is loaded once for all the settings that are tried on it."""
        if isinstance(case.target, Problem):
            return api.plan(case.target, case.settings)
        settings = check_settings(case.settings)
        own = {name: settings.pop(name) for name in PROBLEM if name in settings}
        key = case.target, *own.items()
        with self._lock:
            if key not in self._problems:
                loadable = Case(case.target, own)
                target, own_here, _ = unpack(loadable, parcel) if parcel else loadable
                self._problems[key] = api.load(target, own_here)
                if len(self._problems) > _PROBLEMS_KEPT:
                    del self._problems[next(iter(self._problems))]
            problem = self._problems[key]
        return api.plan(problem, settings)

    def import_modules(self, case: Case) -> None:
        """Load a Python file, so that `files_of` knows which modules it needs."""
        if is_python_target(case.target):
            with suppress(InputError):  # its rows will be refused
                self.plan(Case(case.target))


@lru_cache(maxsize=2)
def _workshop_named(name: str) -> Workshop:
    return Workshop(name)


class Task(NamedTuple):
    """Runs to make in order, for about so many seconds. The rest is handed back."""

    workshop: Workshop
    spans: list[Span]
    cases: dict[int, Case]
    parcels: dict[int, Parcel]
    seed: int
    keep: Keep
    seconds: float


class Yield(NamedTuple):
    pieces: list[Piece]
    rest: list[Span]
    seconds: float


def work(task: Task) -> Yield:
    """Do a task. Whatever goes wrong with a case or a run comes back as a piece with an error."""
    began = time.perf_counter()
    deadline, rest = began + task.seconds, task.spans[::-1]
    pieces: list[Piece] = []
    while rest and (not pieces or time.perf_counter() < deadline):
        number, first, size = span = rest.pop()
        case = task.cases[number]
        try:
            plan = task.workshop.plan(case, task.parcels.get(number))
            seed, check = task.seed + case.offset, task.workshop.check
            made = make_pieces(plan, span, seed, task.keep, deadline, check)
        except Exception as error:
            pieces.append(Piece(number, first, NO_RUNS, {}, True, {}, error=describe(error)))
            continue
        pieces += made
        if (count := sum(len(piece.runs) for piece in made)) < size:
            rest.append(Span(number, first + count, size - count))
    return Yield(pieces, rest[::-1], time.perf_counter() - began)
