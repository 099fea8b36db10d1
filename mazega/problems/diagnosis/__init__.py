"""Multiple fault diagnosis: the set of disorders that best explains some symptoms."""

from mazega.problems.diagnosis.problem import DiagnosisProblem, load

__all__ = ["DiagnosisProblem", "load"]
