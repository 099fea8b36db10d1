"""Measure `mazega bench` as whole processes: start-up, scaling, memory, and a refusal.

Run it on a quiet machine with at least two cores: python benchmarks/studies.py [PART...]
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

TEXTBOOK = "bob", "--generations", "100", "--seed", "0"
PYTHON_PROBLEM = """
import mazega

def rosenbrock(x):
    return sum(100 * (b - a * a) ** 2 + (1 - a) ** 2 for a, b in zip(x, x[1:]))

problem = mazega.Function(rosenbrock, [(-2, 2)] * 10)
"""


class Taken(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str


def bench(*words: object, status: int = 0) -> Taken:
    command = [sys.executable, "-m", "mazega", "bench", *map(str, words)]
    began = time.perf_counter()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as child:
        output = child.stdout.read() if child.stdout else ""
        _, ending, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(ending) != status:
        sys.exit(output)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return Taken(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, peak, output)


def textbook(folder: Path) -> None:
    (row,) = json.loads(bench(*TEXTBOOK, "--runs", 10_000, "--json").output)["rows"]
    repeats = [bench(*TEXTBOOK, "--runs", 10_000) for _ in range(5)]
    seconds, cpu_seconds = (statistics.median(each[k] for each in repeats) for k in (0, 1))
    print(
        f"10,000 runs of bob: {seconds:.2f} s ({cpu_seconds:.2f} CPU s; median of 5), "
        f"{row['success_rate']:.2%} solved"
    )


def _scaling(name: str, *words: object) -> None:
    """Size a study for about fifteen seconds on one worker, and time it on one and on two."""
    bench(*words, "--runs", 1)
    (row,) = json.loads(bench(*words, "--runs", 20, "--workers", 1, "--json").output)["rows"]
    if row["seconds"] < 0.5:
        (row,) = json.loads(bench(*words, "--runs", 2000, "--workers", 1, "--json").output)["rows"]
    runs = round(15 * row["runs"] / row["seconds"])
    one, two = (bench(*words, "--runs", runs, "--workers", count).seconds for count in (1, 2))
    print(f"{name}, {runs:,} runs: {one:.1f} s on one worker, {two:.1f} s on two: {one / two:.2f}x")


def scaling(folder: Path) -> None:
    _scaling("bob", *TEXTBOOK)
    _scaling("ackley", "ackley", "--seed", 0)
    (folder / "slow.py").write_text(PYTHON_PROBLEM)
    _scaling("Plain Python", f"{folder / 'slow.py'}:problem", "--evaluations", 10_000, "--seed", 0)


def memory(folder: Path) -> None:
    taken = bench(*TEXTBOOK, "--runs", 1_000_000, "--out", folder / "million")
    written = sum(path.stat().st_size for path in (folder / "million").rglob("*")) / 1e6
    print(
        f"A million runs with --out: {taken.megabytes:.0f} MB at the peak, {taken.seconds:.1f} s, "
        f"{written:.0f} MB on disk"
    )


def refusal(folder: Path) -> None:
    values = ",".join(str(count) for count in range(100, 300, 2))
    grid = (f"--vary={name}={values}" for name in ("population", "bits", "generations", "stall"))
    taken = bench("bob", *grid, status=2)
    print(f"Refused in {taken.seconds:.2f} s: {taken.output.strip()}")


def suite(folder: Path) -> None:
    bench("--runs", 1)
    print(f"The standard suite: {bench('--seed', 0).seconds:.1f} s")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (textbook, scaling, memory, refusal, suite)}
    if unknown := set(sys.argv[1:]) - parts.keys():
        sys.exit(f"There is no part {unknown.pop()}. The parts are {', '.join(parts)}.")
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or parts:
            parts[name](Path(scratch))
