"""Generated inputs of one size. Each is made when it is first needed."""

from functools import cached_property

import numpy as np

from benchmarks.clothing import write_catalogue
from benchmarks.features import large_table
from mazega.maze.formats import write_maze
from mazega.maze.generators import generate
from mazega.problems.exam.generated import BLUEPRINT, generate_bank
from mazega.tables import write_table

SEED = 2718
PYTHON_PROBLEM = """\
import mazega

problem = mazega.Function(lambda x: abs(x - 0.3).max(), [(-1, 1)] * {})
"""


class Inputs:
    """`scale` multiplies cells, columns or rows. Problems' files come as the settings to load."""

    def __init__(self, folder, scale):
        self.scale, self.folder = scale, folder / f"scale-{scale}"
        self.folder.mkdir()

    def side(self, usual):
        return int(usual * self.scale**0.5) | 1

    def _maze_file(self, name, kind, usual):
        write_maze(generate(kind, self.side(usual), self.side(usual), SEED), self.folder / name)
        return str(self.folder / name)

    @cached_property
    def maze(self):
        return self._maze_file("winding.maze", "perfect", 41)

    @cached_property
    def map(self):
        return self._maze_file("rooms.map", "rooms", 301)

    @cached_property
    def scenarios(self):
        path = self.folder / "many.scen"
        line = self.folder.joinpath(f"{self.map}.scen").read_text().splitlines()[1]
        path.write_text("version 1\n" + f"{line}\n" * 1000 * self.scale)
        return path

    @cached_property
    def python(self):
        (self.folder / "own.py").write_text(PYTHON_PROBLEM.format(10 * self.scale))
        return f"{self.folder / 'own.py'}:problem"

    def _table(self, name, rows, columns):
        values, classes = large_table(min(12, columns // 2), rows, columns)
        header = ",".join([*(f"x{column}" for column in range(columns)), "class"])
        table = np.column_stack([values, classes])
        np.savetxt(self.folder / name, table, "%g", ",", header=header, comments="")
        return {"data": str(self.folder / name)}

    @cached_property
    def features(self):
        return self._table("wide.csv", 500, 200 * self.scale)

    @cached_property
    def long_features(self):
        return self._table("long.csv", 5000 * self.scale, 20)

    @cached_property
    def diagnosis(self):
        return self._model(300 * self.scale, 60) | {"symptoms": "3,8,9,17,25,31,44,58"}

    @cached_property
    def studied(self):
        """Small data for the published studies, whose own take minutes."""
        return {"features": self._table("small.csv", 450, 6), "diagnosis": self._model(20, 5)}

    def _model(self, count, symptoms):
        rng, folder = np.random.default_rng(SEED), self.folder / f"model-{count}"
        disorders = range(1, count + 1)
        shape = symptoms, len(disorders)
        strengths = rng.random(shape).round(3) * (rng.random(shape) < 0.2)
        priors = rng.uniform(0.001, 0.1, len(disorders)).round(4).tolist()
        folder.mkdir()
        write_table(
            folder / "priors.csv", ["disorder", "prior"], zip(disorders, priors, strict=True)
        )
        write_table(
            folder / "causal_strengths.csv",
            ["symptom", *(f"d{disorder}" for disorder in disorders)],
            ([symptom, *row] for symptom, row in enumerate(strengths.tolist(), 1)),
        )
        return {"data": str(folder)}

    @cached_property
    def exam(self):
        bank = generate_bank(2000 * self.scale, SEED)
        write_table(self.folder / "bank.csv", bank.header, map(bank.row, range(len(bank))))
        (self.folder / "paper.txt").write_text(BLUEPRINT)
        return {"data": str(self.folder / "bank.csv"), "blueprint": str(self.folder / "paper.txt")}

    @cached_property
    def clothing(self):
        write_catalogue(self.folder / "catalogue.csv", 1000 * self.scale, 4)
        return {"data": str(self.folder / "catalogue.csv")}
