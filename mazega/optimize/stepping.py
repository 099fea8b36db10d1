"""Searches that the caller drives: a generation at a time, or by ask and tell."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mazega.api import Target
from mazega.engine.loop import BREEDING, Stop
from mazega.engine.state import Array
from mazega.errors import InputError
from mazega.optimize.arguments import checked_target, function_problem, keywords_in_errors
from mazega.optimize.results import Generation, Result, generation_of, result_of
from mazega.problems.python.problem import Bounds
from mazega.problems.python.scoring import as_points, as_scores
from mazega.search import Search

type Callback = Callable[[Generation], object]
"""Is shown each generation. It stops the search by returning True or raising StopIteration."""

_UNFINISHED = "The search has not ended."


class Evolution:
    """A search to loop over, with one `Generation` each turn. It takes what `solve` takes.

    Leaving the loop, or an exception, only pauses it: `result`, `finish` and further loops work.
    """

    def __init__(self, target: Target, **settings: Any) -> None:
        with keywords_in_errors():
            self._search = Search.start(checked_target(target), settings)
        if self._search.run.plan.objective.score is None:
            raise InputError("This problem has no objective. Use an Optimizer to ask and tell.")
        self._shown: int | None = None  # the last generation that the caller has seen

    def __iter__(self) -> Iterator[Generation]:
        while generation := self._next():
            yield generation

    def finish(self, callback: Callback | None = None) -> Result:
        """Search to the end, or until the callback says to stop."""
        if callback is None:
            self._search.finish()
            return self.result()
        if not callable(callback):
            raise InputError(f"callback must be a function, not {type(callback).__name__}.")
        while generation := self._next():
            if _says_stop(callback, generation):
                return self._result("The callback stopped the search.")
        return self.result()

    def result(self) -> Result:
        """Return the outcome so far."""
        return self._result(_UNFINISHED)

    def _result(self, unfinished: str) -> Result:
        return result_of(self._search, "" if self._search.run.stop else unfinished)

    def _next(self) -> Generation | None:
        """Return the next whole generation. A budget of evaluations may cut the last one short."""
        search = self._search
        search.advance(int(self._shown == search.generations))
        if self._shown == search.generations or search.run.state.clock.routine != BREEDING:
            return None
        self._shown = search.generations
        return generation_of(search)


def _says_stop(callback: Callback, generation: Generation) -> bool:
    """Only True counts, since a callback such as `lambda g: log.write(...)` returns a number."""
    try:
        answer = callback(generation)
    except StopIteration:
        return True
    return answer is True or answer is np.True_


class Optimizer:
    """A search that the caller scores: `ask` for points, then `tell` their scores, until `done`.

    `bounds`, `bits` and the settings are those of `minimize`, and so is the run that a seed gives.
    """

    def __init__(
        self,
        bounds: Bounds | None = None,
        *,
        bits: int | None = None,
        maximize: bool = False,
        **settings: Any,
    ) -> None:
        problem, settings = function_problem(None, bounds, bits, settings, maximize=maximize)
        with keywords_in_errors():
            self._search = Search.start(problem, settings)
        self._bits, self._asked = problem.bits, 0
        self._search.advance()

    @property
    def done(self) -> bool:
        """Whether the search has reached its goal or used up a budget."""
        return self._search.run.stop != Stop.ASKING

    def ask(self) -> Array:
        """Return the points to score, a row each. They stay the same until `tell`."""
        if self.done:
            raise InputError(
                f"The search has ended: {self._search.ending()}. Check `done` before asking."
            )
        points = as_points(self._search.run.ask(), self._bits)
        self._asked = len(points)
        return points

    def tell(self, scores: ArrayLike) -> None:
        """Give a score for each point of the last `ask`, in order. NaN ranks last."""
        if not self._asked:
            raise InputError("No points are waiting for scores. Call `ask` before each `tell`.")
        checked, self._asked = as_scores(scores, self._asked, "tell was given"), 0
        try:
            self._search.run.tell(checked)
        finally:  # after a generation of nothing but NaN, the caller may still go on
            self._search.advance()

    def result(self) -> Result:
        """Return the outcome so far."""
        return result_of(self._search, "" if self.done else _UNFINISHED)
