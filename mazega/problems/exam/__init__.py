"""Exam assembly: the items of a bank that meet a teacher's blueprint and discriminate best."""

from mazega.problems.exam.problem import ExamProblem, load

__all__ = ["ExamProblem", "load"]
