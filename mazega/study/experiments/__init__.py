"""The published experiments. Each has a module with `reproduce(lab) -> Findings`.

A long one measures there, and turns its measurements into tables, claims and plots in
NAME_findings.py.
"""
