"""The best point of a function, in lines of text."""

from mazega.engine.problem import Best, Problem
from mazega.engine.state import Array

SHOWN = 10
"""Coordinates that a report prints. The solution has them all."""


def coordinates(point: Array) -> str:
    more = f", and {len(point) - SHOWN:,} more (--json has them all)" * (len(point) > SHOWN)
    return ", ".join(f"{x:.7g}" for x in point[:SHOWN]) + more


def report_best(problem: Problem, best: Best, place: str) -> list[str]:
    lines = [f"Best value: {best.score:.10g}", f"At: x = {place}"]
    if (optimum := problem.optimum) is not None:
        aim = "maximum" if problem.maximise else "minimum"
        lines.append(f"Gap: {abs(best.score - optimum):.3g} from the {aim}, {optimum:.10g}")
    return lines
