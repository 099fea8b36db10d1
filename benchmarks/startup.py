"""Whole commands by the clock: the first launch, with nothing compiled, and later ones.

    python benchmarks/startup.py

The large mazes are generated, and the public ones read from ../shared/mazes where that exists.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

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
    """Yield each command, and whether to time its first launch too."""
    yield "--help", False
    yield "solve bob --seed 1", True
    yield "maze new 2001.maze --size 2001x2001 --seed 1 --force", False
    yield "maze new 4001.maze --size 4001x4001 --seed 1 --force", False
    if SHARED.is_dir():
        for name in ("maze512-1-0.map --start 17,59 --exit 309,428", "perfect2k.png"):
            yield f"maze info {name}", False
            yield f"solve {name} --seed 1", False
    yield "solve 4001.maze --seed 1", True
    for problem in ("ackley", "diagnosis", "exam", "clothing", "features --classifier none"):
        yield f"solve {problem} --seed 1", True


def main():
    print("| `mazega` | First launch | Later | Peak memory |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for source in (*SHARED.glob("*/maze512-1-0.map"), *SHARED.glob("*/perfect2k.png")):
            (folder / source.name).symlink_to(source)
        for index, (line, first) in enumerate(commands()):
            cache = folder / str(index if first else 1)
            cold, _ = launch(line.split(), folder, cache)
            rounds = [launch(line.split(), folder, cache) for _ in range(3)]
            seconds, peak = map(statistics.median, zip(*rounds, strict=True))
            shown = f"{cold:.1f} s" if first else ""
            short = line.removesuffix(" --force").removesuffix(" --seed 1")
            print(f"| `{short}` | {shown} | {seconds:.2f} s | {peak:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
