"""A run's history as a CSV file, with a row for each generation."""

from pathlib import Path

import numpy as np

from mazega.engine.history import COLUMNS, HISTORY
from mazega.engine.state import Array
from mazega.tables import write_table

MAX_ROWS = 1_000_000
"""What a spreadsheet holds. Of a longer run, every second, fourth, ... generation is kept."""


class HistoryFile:
    """Collects blocks of HISTORY in bounded memory."""

    def __init__(self) -> None:
        self._blocks = [np.zeros(0, HISTORY)]
        self._stride, self._count, self._evaluations = 1, 0, 0.0

    def add(self, block: Array) -> None:
        """Take the rows that come after those already taken."""
        block = block[block["evaluations"] > self._evaluations]
        self._evaluations = block["evaluations"].max(initial=self._evaluations)
        self._blocks.append(self._thinned(block))
        self._count += len(self._blocks[-1])
        while self._count > MAX_ROWS:
            self._stride *= 2
            self._blocks = [self._thinned(np.concatenate(self._blocks))]
            self._count = len(self._blocks[0])

    def write(self, path: Path) -> None:
        rows = (
            (int(generation), int(evaluations), *figures)
            for block in self._blocks
            for generation, evaluations, *figures in block.tolist()
        )
        write_table(path, COLUMNS, rows)

    def _thinned(self, block: Array) -> Array:
        kept: Array = block[block["generation"] % self._stride == 0]
        return kept
