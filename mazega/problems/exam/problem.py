"""Exam assembly as a problem for the engine."""

from pathlib import Path
from typing import Any

import numpy as np

from mazega import files
from mazega.engine.problem import NO_SETTINGS, Best, Decoder, Objective, Problem
from mazega.engine.state import Array, Settings
from mazega.engine.subsets import Subset
from mazega.errors import InputError
from mazega.problems.exam.bank import ALIASES, Bank
from mazega.problems.exam.blueprint import MAX_BYTES, parse_blueprint
from mazega.problems.exam.brief import Brief
from mazega.problems.exam.generated import BLUEPRINT, GENERATED_NOTE, generate_bank
from mazega.problems.exam.report import conflict_lines, rule_lines, table_lines
from mazega.problems.exam.rules import Verdict
from mazega.problems.exam.scoring import BROKEN, score_tallies, tally_papers
from mazega.problems.exam.sheet import make_sheet
from mazega.problems.exam.sizing import paper_sizes
from mazega.tables import read_table


class ExamProblem(Problem):
    """A run is solved when its paper meets every rule. Its score is then the aim's mean."""

    name = family = "exam"
    genomes = ("subset",)
    algorithm = "memetic"

    def __init__(self, brief: Brief, settings: Settings = NO_SETTINGS) -> None:
        self.brief, self.bank, self.settings = brief, brief.bank, dict(settings)
        fewest, most = paper_sizes(brief)
        self.sheet = make_sheet(brief, most - fewest)
        self.genome = Subset(most, len(self.sheet.aim))
        self.maximise = self.sheet.sign > 0

    def preset(self, algorithm: str, source: bool) -> Settings:
        # The goal lies between the worst paper that meets the rules and the best that does not.
        goal = self.sheet.sign * (self.sheet.aim_floor - BROKEN / 2)
        return {"goal": goal, "keep_going": algorithm != self.algorithm and bool(self.brief.aim)}

    def objective(self, genome: str, settings: Settings) -> Objective:
        decoder = Decoder(tally_papers, self.sheet, len(self.sheet.low) + 2, np.float64)
        return Objective(self.genome, score_tallies, self.sheet, decoder)

    def paper(self, best: Best) -> list[int]:
        """Return the paper's items, as rows of the bank, in the order asked for."""
        items = best.genes[best.genes < len(self.bank)]
        order = np.lexsort([items, *(keys[items] for keys in reversed(self.brief.order))])
        return list(map(int, items[order]))

    def verdicts(self, best: Best) -> list[Verdict]:
        chosen: Array = np.isin(np.arange(len(self.bank)), best.genes)
        return [rule.judge(chosen) for rule in self.brief.rules]

    def table(self, best: Best) -> tuple[tuple[str, ...], list[list[str]]]:
        """Return the header and rows of the paper, with all of the bank's columns."""
        return self.bank.table.header, [self.bank.table.row(item) for item in self.paper(best)]

    def solution(self, best: Best) -> dict[str, Any]:
        verdicts, aim = self.verdicts(best), self.brief.aim
        return {
            "items": [self.bank.ids[item] for item in self.paper(best)],
            "aim": aim and {"column": aim.column, "mean": self.measures(best)["mean_aim"]},
            "rules": [verdict._asdict() for verdict in verdicts],
            "unmet": [verdict.rule for verdict in verdicts if not verdict.met],
        } | ({} if "data" in self.settings else {"note": GENERATED_NOTE})

    def measures(self, best: Best) -> dict[str, float]:
        unmet = {"unmet_rules": float(sum(not verdict.met for verdict in self.verdicts(best)))}
        aim = self.brief.aim
        return unmet | ({"mean_aim": float(aim.values[self.paper(best)].mean())} if aim else {})

    def report(self, best: Best) -> list[str]:
        (header, rows), verdicts = self.table(best), self.verdicts(best)
        numbered = [[str(place), *row] for place, row in enumerate(rows, 1)]
        lines = [*table_lines([["", *header], *numbered]), "", *rule_lines(verdicts), ""]
        if aim := self.brief.aim:
            lines.append(f"Mean {aim.column}: {self.measures(best)['mean_aim']:.5g}")
        if unmet := sum(not verdict.met for verdict in verdicts):
            lines.append(
                f"This paper of {len(rows)} items misses {unmet} of {len(verdicts)} rules."
            )
            lines += conflict_lines(self.brief)
        else:
            lines.append(f"This paper of {len(rows)} items meets every rule.")
        return lines + ([] if "data" in self.settings else [GENERATED_NOTE])


def load(data: str | Path | None = None, blueprint: str | Path | None = None) -> ExamProblem:
    """Load a bank and a blueprint. Without `data` the bank is generated, and has its own."""
    given = {"data": data, "blueprint": blueprint}
    settings = {name: str(Path(path).absolute()) for name, path in given.items() if path}
    if blueprint is not None:
        text = files.decode_text(files.read_bytes(Path(blueprint), MAX_BYTES), blueprint)
    elif data is None:
        text, blueprint = BLUEPRINT, "the example blueprint"
    else:
        raise InputError(
            "Name the paper's rules with --blueprint FILE: a text file with lines such as "
            "`items: 20` and `items where type = essay: 2 to 3`."
        )
    lines = parse_blueprint(text, blueprint)
    bank = Bank(generate_bank() if data is None else read_table(data, list(ALIASES)))
    return ExamProblem(Brief(bank, lines, blueprint), settings)
