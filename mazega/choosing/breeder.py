"""From ratings to the next screen, by the engine's ask and tell."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from mazega import api
from mazega.engine.pins import pin
from mazega.engine.problem import NO_SETTINGS
from mazega.engine.run import Run
from mazega.engine.state import Array, Settings
from mazega.problems.clothing.catalogue import SCREEN, Catalogue
from mazega.problems.clothing.problem import Clothing
from mazega.problems.clothing.similarity import cosines, weighted_average, weighted_sum
from mazega.problems.clothing.taste import EMPTY, NEW, recall

PATIENCE, MOST_GENERATIONS = 5, 50
"""The autonomous GA stops when its choice has stood for so long, or has taken so long."""

CAUTION = 2.0
"""The weight of the mean rating in the autonomous GA's scores."""

Judge = Callable[[Array], Array]
"""Scores garments from 1 to 5."""


def cosine_judge(catalogue: Catalogue, ratings: Mapping[int, int]) -> Judge:
    """Score by the ratings' average, weighted by cosine similarity. Their sum breaks ties."""
    rated, given = catalogue.code(list(ratings)), np.array(list(ratings.values()), float)

    def judge(garments: Array) -> Array:
        similarities = cosines(catalogue.code(garments), rated)
        tie_break = 1e-6 * weighted_sum(similarities, given) / len(given)
        return weighted_average(similarities, given, CAUTION) + tie_break

    return judge


class Breeder:
    """Each screen depends on the seed and the ratings alone, so undoing and resuming are exact."""

    def __init__(
        self, catalogue: Catalogue, leaning: Array | None = None, settings: Settings = NO_SETTINGS
    ) -> None:
        problem = Clothing(catalogue, leaning=leaning)
        self._run = Run(api.plan(problem, settings, interactive=True), 0)
        self._memory, self._context = self._run.context.memory, pin(self._run.context)
        recall(self._context, np.zeros(0, np.int64))  # compiles it now

    def first(self, seed: int) -> list[int]:
        self._run.restart(seed)
        self._run.advance(0)
        return self._screen()

    def after(self, seed: int, screen: Sequence[int], ratings: Mapping[int, int]) -> list[int]:
        """Breed from a rated screen. `ratings` has all that were ever given, oldest first."""
        self._seat(seed, screen, ratings)
        self._run.advance(1)
        return self._screen()

    def alone(
        self, seed: int, screen: Sequence[int], ratings: Mapping[int, int], judge: Judge
    ) -> Iterator[dict[int, float]]:
        """Breed with a judge in the user's place. Yield each generation's best unrated so far."""
        self._seat(seed, screen, ratings)
        scores: dict[int, float] = {}
        best: list[int] = []
        stood = 0
        for _ in range(MOST_GENERATIONS):
            if stood == PATIENCE or self._run.state.clock.finished:
                return
            self._run.advance(1)
            # Not `ask`, which cannot tell apart two garments with one code.
            asked = self._memory.screen[self._memory.roles == NEW]
            told = judge(asked)
            self._run.tell(told)
            scores.update(zip(asked.tolist(), told.tolist(), strict=True))
            earlier, best = best, sorted(scores, key=lambda garment: -scores[garment])[:SCREEN]
            stood = stood + 1 if best == earlier else 0
            yield {garment: scores[garment] for garment in best}

    def _seat(self, seed: int, screen: Sequence[int], ratings: Mapping[int, int]) -> None:
        """Have the run ask about this screen, with this past, and tell it the ratings."""
        run, memory, stock = self._run, self._memory, self._run.context.data
        self.first(seed)
        rated = np.array(list(ratings), np.int64)
        recall(self._context, rated)
        memory.ratings[rated] = list(ratings.values())
        rows = np.resize(screen, len(memory.screen))  # a short screen is repeated
        memory.screen[:] = rows
        run.state.children[: len(rows), :-1] = stock.codes[rows]
        run.tell(memory.ratings[rows])

    def _screen(self) -> list[int]:
        return list(dict.fromkeys(self._memory.screen[self._memory.roles != EMPTY].tolist()))
