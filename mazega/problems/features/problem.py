"""Feature selection as a problem for the engine."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from mazega.engine.bits import Bits
from mazega.engine.genome import Genome
from mazega.engine.parts import per_gene
from mazega.engine.problem import Best, Decoder, Objective, Phase, Problem
from mazega.engine.state import Array, Settings
from mazega.engine.subsets import Subset
from mazega.errors import InputError
from mazega.problems.features.climbing import ROUNDS
from mazega.problems.features.criteria import (
    ADJUSTED,
    CRITERIA,
    PUBLISHED,
    greedy,
    measure_columns,
    redundancy,
)
from mazega.problems.features.dataset import Dataset
from mazega.problems.features.scoring import (
    Criteria,
    Layout,
    decode_bits,
    decode_subsets,
    score_lists,
    span,
)
from mazega.problems.features.wrapper import Wrapper
from mazega.problems.sparse import SparseBits

MAX_CANDIDATES = 5000
"""Only so many of the strongest columns compete: their correlations take 200 MB."""
MAX_WRAPPER_CANDIDATES = 200
WIDE = 200
"""Beyond so many columns, the GA starts from small subsets and leaves the rest to the climb."""
ROOM = 100
"""A subset of such a table has at most so many columns, or twice as many as forward selection's.

Its score has a term for each pair, and some algorithms breed strings that are half ones.
"""
POLLING_GAIN = 1e-3
"""The paper's "10e-4", below which polling moves on."""

_AS_PUBLISHED = {"population": 20, "mutation_rate": 0.05, "stall": 5, "climb": 0}
_MEANINGS = {
    ADJUSTED: "the adjusted criterion",
    "voting": "the sum of the three criteria, each on its own subset",
    "wrapper": "an RBF network's accuracy (optimistic, as the search has seen every row)",
}


class FeatureProblem(Problem):
    """Choose columns by one criterion, by all three in turn or by their vote, or by a network."""

    name = family = "features"
    algorithm = "caga"
    source_algorithm = "caga"

    def __init__(
        self,
        dataset: Dataset,
        criterion: str | None = None,
        features: int | None = None,
        classifier: str | None = None,
        most_features: int | None = None,
    ) -> None:
        limit = min(len(dataset.columns), MAX_CANDIDATES)
        if features is not None and features > limit:
            raise InputError(f"--features can be at most {limit:,} here, not {features:,}.")
        if features and most_features and features > most_features:
            raise InputError("--features is more than --most-features. Give one of them.")
        self.dataset, self.criterion, self.features = dataset, criterion, features
        self.classifier, self.most_features = classifier or "bp", most_features
        self.settings = {
            "criterion": criterion,
            "features": features,
            "classifier": classifier,
            "most_features": most_features,
        }
        if features is not None and criterion != "voting":
            self.genomes, self.algorithm = ("subset", "bits"), "subset"

        merits, residuals = measure_columns(dataset.values, dataset.classes)
        varied = (merits[2] > 0) | residuals.any(axis=0)
        room = MAX_WRAPPER_CANDIDATES if criterion == "wrapper" else MAX_CANDIDATES
        count = max(min(int(varied.sum()), room), features or 1)
        self.candidates = np.sort(np.lexsort((-merits[0], ~varied))[:count])
        self.shortlisted = bool(varied.sum() > count)
        self.merits = merits[:, self.candidates]
        whole = count == len(dataset.columns)
        self.redundancy = redundancy(residuals if whole else residuals[:, self.candidates])

    def on(self, rows: Array) -> FeatureProblem:
        """Return the same problem, knowing only these rows."""
        part = self.dataset.part(rows)
        return FeatureProblem(part, self.criterion, self.features, None, self.most_features)

    def mode(self, settings: Settings) -> str:
        """Return the criterion in force, which without --criterion depends on the preset."""
        return self.criterion or ("polling" if settings["preset"] == "source" else ADJUSTED)

    @cached_property
    def layout(self) -> Layout:
        order = np.argsort(-self.merits[0], kind="stable")
        lists = len(PUBLISHED) if self.criterion == "voting" else 1
        most = min(self.most_features or len(order), len(order))
        return Layout(order, self.features or 1, self.features or most, lists)

    def coding(self, genome: str, algorithm: str) -> Settings:
        if self.criterion == "wrapper":
            return {"preset": "default"}
        least_gain, layout = POLLING_GAIN, self.layout
        if len(self.candidates) > WIDE:  # where the GA would creep up for thousands of generations
            merits = self.merits[-1 if self.criterion in (None, ADJUSTED) else 0]
            _, reachable = greedy(merits, self.redundancy, layout.least, layout.most)
            least_gain = max(float(np.abs(merits).sum()), abs(reachable)) / 20
        return {"preset": "default", "least_gain": least_gain, "climb": 10}

    def preset(self, algorithm: str, source: bool) -> Settings:
        if source:
            return {"preset": "source", "least_gain": POLLING_GAIN, **_AS_PUBLISHED}
        stall = 10 if self.criterion == "wrapper" else 20
        return {"population": 20, "mutation_rate": per_gene(1), "stall": stall, "generations": 5000}

    def objective(self, genome: str, settings: Settings) -> Objective:
        mode = self.mode(settings)
        if mode == "wrapper":
            wrapper = Wrapper(self.dataset.values[:, self.candidates], self.dataset.classes)
            decoder = _decoder(genome, self.layout)
            return Objective(self._genome(genome, settings), wrapper, decoder=decoder)
        names = {"polling": PUBLISHED[:1], "voting": PUBLISHED}.get(mode, (mode,))
        return self._filter(names, genome, settings)

    def sequels(self, genome: str, settings: Settings) -> Sequence[Phase]:
        phases = []
        if self.mode(settings) == "polling":
            second, third = (self._filter((name,), genome, settings) for name in PUBLISHED[1:])
            # The last criterion has to stand still, unless the climb will finish its work.
            strict = {} if settings["climb"] else {"least_gain": 0.0}
            phases = [Phase(second), Phase(third, settings=strict)]
        if settings.get("climb"):
            last = phases[-1].objective if phases else self.objective(genome, settings)
            patience = {"stall": settings["climb"], "least_gain": settings["least_gain"] / 10_000}
            phases.append(Phase(last, ROUNDS[genome], patience))
        return phases

    def _is_sparse(self, settings: Settings) -> bool:
        return len(self.candidates) > WIDE and settings["preset"] != "source"

    def _genome(self, kind: str, settings: Settings) -> Genome:
        columns = len(self.candidates)
        if kind == "subset":
            return Subset(self.layout.most, columns)
        return (SparseBits if self._is_sparse(settings) else Bits)(columns * self.layout.lists)

    def _filter(self, names: Sequence[str], kind: str, settings: Settings) -> Objective:
        layout, merits = self.layout, self.merits[[CRITERIA.index(name) for name in names]]
        point, room = np.zeros(layout.width, np.int64), ROOM
        for which, row in enumerate(merits):
            chosen, _ = greedy(row, self.redundancy, layout.least, layout.most)
            point[span(layout, which)][: len(chosen) + 1] = len(chosen), *chosen
            room = max(room, 2 * len(chosen))
        if self._is_sparse(settings) and not self.most_features:
            layout = layout._replace(most=min(layout.most, room))
        criteria = Criteria(layout, np.ascontiguousarray(merits), self.redundancy, point)
        genome = self._genome(kind, settings)
        return Objective(genome, score_lists, criteria, _decoder(kind, layout))

    def votes(self, point: Array) -> Array:
        """Count the lists of a point that each candidate is on."""
        votes = np.zeros(len(self.candidates), np.int64)
        for which in range(self.layout.lists):
            listed = point[span(self.layout, which)]
            votes[listed[1 : listed[0] + 1]] += 1
        return votes

    def chosen(self, point: Array) -> Array:
        """Return the data's columns that a point stands for, in rising order."""
        votes = self.votes(point)
        count = np.clip((2 * votes > self.layout.lists).sum(), self.layout.least, self.layout.most)
        return np.sort(self.candidates[np.lexsort((-self.merits[0], -votes))[:count]])

    def _scored_by(self, objective: Objective) -> str:
        """A budget can end polling early, so ask the objective which criterion it has."""
        if self.criterion in ("voting", "wrapper", *CRITERIA):
            return self.criterion
        return CRITERIA[int((self.merits == objective.data.merits).all(axis=1).argmax())]

    def solution(self, best: Best) -> dict[str, Any]:
        chosen = self.chosen(best.point)
        return {
            "features": [self.dataset.columns[column] for column in chosen],
            "count": len(chosen),
            "out_of": len(self.dataset.columns),
            "scored_by": self._scored_by(best.objective),
        }

    def report(self, best: Best) -> list[str]:
        data, solution = self.dataset, self.solution(best)
        notes = list(data.notes)
        if self.shortlisted:
            notes.append(f"Only the {len(self.candidates):,} strongest columns were candidates.")
        meaning = _MEANINGS.get(solution["scored_by"], f"criterion {solution['scored_by']}")
        names = ", ".join(solution["features"])
        return [
            f"Data: {data.name}, {len(data.values):,} rows in {len(data.class_names):,} classes.",
            *notes,
            f"Chose {solution['count']:,} of {solution['out_of']:,} columns: {names}",
            f"Score: {best.score:.6f} by {meaning}.",
        ]

    def measures(self, best: Best) -> dict[str, float]:
        return {"columns": len(self.chosen(best.point))}


def _decoder(kind: str, layout: Layout) -> Decoder:
    decode = decode_bits if kind == "bits" else decode_subsets
    return Decoder(decode, layout, layout.width, np.int64)
