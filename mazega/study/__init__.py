"""Many runs, and what they show.

running/        makes runs: cases in, results out, on any number of workers
statistics.py   sums up one case's results; comparison.py tests them against each other
report/         findings (tables, claims and plots) as data, and as a page
design.py       a study as its user states it; bench/ runs it, for `mazega bench`
experiments/    the published experiments, for `mazega reproduce`
"""
