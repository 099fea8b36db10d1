"""Whole commands by the clock: the first launch, with nothing compiled, and later ones.

    python benchmarks/startup.py [WORDS]    (only the commands that hold these words)

The large mazes are generated, and the public ones read from ../shared/mazes where that exists.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from mazega.catalog import STUDIES

SHARED = Path(__file__).resolve().parents[2] / "shared" / "mazes"


def launch(words, folder, cache):
    """Return a command's seconds and peak megabytes."""
    began, command = time.perf_counter(), [sys.executable, "-m", "mazega", *words]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
    process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, words
    return time.perf_counter() - began, usage.ru_maxrss / 1e3


def commands():
    yield from ("--help", "solve bob --seed 1")
    for side in (2001, 4001):
        yield f"maze new {side}.maze --size {side}x{side} --seed 1 --force"
    if SHARED.is_dir():
        for name in ("maze512-1-0.map --start 17,59 --exit 309,428", "perfect2k.png"):
            yield from (f"maze info {name}", f"solve {name} --seed 1")
    for target in ("4001.maze", "ackley", "diagnosis", "exam", "clothing", "features"):
        yield f"solve {target} --seed 1"
    yield from ("bench bob --seed 1", "bench --seed 1")
    yield from (f"reproduce {study} --runs 1" for study in STUDIES)


def main():
    only = " ".join(sys.argv[1:])
    print("| `mazega` | First launch | Later | Peak memory |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for source in (*SHARED.glob("*/maze512-1-0.map"), *SHARED.glob("*/perfect2k.png")):
            (folder / source.name).symlink_to(source)
        for index, line in enumerate(line for line in commands() if only in line):
            cold, *later = (launch(line.split(), folder, folder / str(index)) for _ in range(6))
            seconds, peak = map(statistics.median, zip(*later, strict=True))
            short = line.removesuffix(" --force").removesuffix(" --seed 1")
            print(f"| `{short}` | {cold[0]:.1f} s | {seconds:.2f} s | {peak:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
