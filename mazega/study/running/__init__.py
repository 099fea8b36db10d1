"""Making runs: cases in, results out.

The runner cuts the cases' runs into tasks and hands them to workers. A worker makes a task's runs,
in compiled batches where it can, and replies with pieces of the results.
"""
