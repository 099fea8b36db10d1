"""A generated bank and a blueprint for it, so that the problem runs with no files."""

from pathlib import Path

import numpy as np

from mazega.tables import Table
from mazega.tables.table import JOINT

GENERATED_NOTE = "The bank is generated: its items have figures, but no questions."

BLUEPRINT = """\
marks: 100
items where type = choice: 15
items where type = blank: 5
items where type = short: 4 to 6
items where type = essay: 2
marks per chapter: 12 to 24
difficulty: 0.55
items where difficulty >= 0.8: at most 3
cover knowledge: at least 90%
total minutes: at most 120
exclude where exposure > 6
average exposure: at most 2.5
include: Q007
apart: Q011, Q012, Q013
maximise: discrimination
order by: marks, difficulty
"""

_HEADER = "id type chapter marks minutes difficulty discrimination exposure knowledge"
_MARKS = {"choice": (2,), "blank": (3, 4), "short": (5, 6), "essay": (10, 12, 15)}
_CHAPTERS, _POINTS = 6, 6


def generate_bank(items: int = 600, seed: int = 0) -> Table:
    # RandomState, because numpy promises that its stream will never change.
    rng = np.random.RandomState(seed)
    rows = []
    for item, kind in enumerate(rng.choice(list(_MARKS), items, p=(0.45, 0.2, 0.25, 0.1)), 1):
        marks, chapter = rng.choice(_MARKS[kind]), 1 + rng.randint(_CHAPTERS)
        difficulty = rng.beta(3, 3)
        # Items of middling difficulty tell pupils apart best, and good items get used.
        discrimination = rng.beta(4, 4) * (0.3 + 2.4 * difficulty * (1 - difficulty))
        points = np.unique(1 + rng.randint(_POINTS, size=1 + marks // 4))
        cells = (
            *(f"Q{item:03}", kind, chapter, marks, round(marks * rng.uniform(0.8, 1.6))),
            *(f"{difficulty:.2f}", f"{discrimination:.2f}", rng.poisson(6 * discrimination)),
            "; ".join(f"{chapter}{chr(ord('a') + point - 1)}" for point in points),
        )
        rows.append(JOINT.join(map(str, cells)))
    lines = list(range(2, items + 2))
    return Table(Path("the generated bank"), tuple(_HEADER.split()), frozenset(), rows, lines)
