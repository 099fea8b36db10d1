"""A catalogue and a rater as a problem for the engine."""

from functools import lru_cache
from typing import Any

import numpy as np

from mazega.engine.bits import Bits, format_bits, pack
from mazega.engine.problem import NO_SETTINGS, Best, Decoder, Objective, Problem
from mazega.engine.state import Array, Settings
from mazega.errors import InputError
from mazega.problems.clothing.catalogue import HIGHEST, Catalogue
from mazega.problems.clothing.coding import GARMENT, TICKET, TicketedBits, nearest_garments
from mazega.problems.clothing.raters import TOP_SHARE, Rater, simulate_rater
from mazega.problems.clothing.taste import Stock

_numbered_rater = lru_cache(maxsize=8)(simulate_rater)


class Clothing(Problem):
    """Find a garment that the rater gives 5. A point starts with its row in the catalogue.

    Without a simulated rater, a run asks for its ratings. With `drawing`, each interactive run
    draws a rater of its own in that one's place. `leaning` gives each category a worth that the
    search assumes until ratings say otherwise: that is how a wish picks the first screen.
    """

    name = family = "clothing"
    algorithm = source_algorithm = "interactive"

    def __init__(
        self,
        catalogue: Catalogue,
        rater: Rater | None = None,
        leaning: Array | None = None,
        drawing: bool = False,
    ) -> None:
        self.catalogue, self._rater, self._drawing = catalogue, rater, drawing
        self.optimum = None if rater is None else float(HIGHEST)
        leaning = np.zeros(catalogue.bits) if leaning is None else leaning
        self.stock = Stock(pack(catalogue.code()), catalogue.categories, leaning)

    def preset(self, algorithm: str, source: bool) -> Settings:
        return {"candidates": 1} if source and algorithm == "interactive" else NO_SETTINGS

    def objective(self, genome: str, settings: Settings) -> Objective:
        interactive = settings["algorithm"] == "interactive"
        if interactive and settings["population"] > len(self.catalogue):
            raise InputError(
                f"--population {settings['population']} is more than the catalogue's "
                f"{len(self.catalogue)} garments. Make it smaller."
            )
        bits = (TicketedBits if interactive else Bits)(self.catalogue.bits)
        decoder = Decoder(nearest_garments, self.stock.codes, 2, np.int64)
        return Objective(bits, self._rate if self._rater else None, self.stock, decoder)

    def rater(self, point: Array) -> Rater | None:
        """Return the simulated rater of the run that a point comes from."""
        if self._drawing:
            return _numbered_rater(self.catalogue, int(point[TICKET]))
        return self._rater

    def _rate(self, points: Array) -> Array:
        rater = self.rater(points[0])
        assert rater is not None
        return np.asarray(rater.ratings[points[:, GARMENT]])

    def solution(self, best: Best) -> dict[str, Any]:
        garment, catalogue, rater = int(best.point[GARMENT]), self.catalogue, self.rater(best.point)
        found = {
            "garment": catalogue.name(garment),
            "parts": catalogue.describe(garment),
            "chromosome": format_bits(catalogue.code([garment])[0]),
            "simulated": rater is not None,
        }
        if rater is None:
            return found
        rank = rater.beaten_by(garment) + 1
        return found | {"rater": rater.number, "taste": rater.kind, "rank": rank}

    def report(self, best: Best) -> list[str]:
        garment, rater = int(best.point[GARMENT]), self.rater(best.point)
        lines = [self.catalogue.caption(garment)]
        if rater is not None:
            lines += [
                f"The rater is simulated: number {rater.number}, whose taste is {rater.kind}.",
                f"This is their choice {rater.beaten_by(garment) + 1:,} of "
                f"{len(self.catalogue):,}. They give 5 to their top {TOP_SHARE:.0%} only.",
            ]
        return [*lines, *self.catalogue.notes]

    def measures(self, best: Best) -> dict[str, float]:
        if (rater := self.rater(best.point)) is None:
            return {}
        return {"simulated_rater_rank": rater.beaten_by(int(best.point[GARMENT])) + 1}
