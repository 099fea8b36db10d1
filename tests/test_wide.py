import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="it measures in forks")

MEASURING = """
from benchmarks.wide.meter import measure, print_costs
costs = [measure(lambda: len(b"x" * size)) for size in (10**7, 10**8)]
print_costs("", "Job", [("fill", *costs), ("crash", measure(lambda: 1 / 0))])
"""


def test_the_meter_sees_memory_and_failures():
    done = subprocess.run(
        [sys.executable, "-c", MEASURING], cwd=Path(__file__).parents[1], capture_output=True
    )
    fill, crash = (line.split("|") for line in done.stdout.decode().strip().splitlines()[2:])
    assert [float(size) for size in fill[5].split("→")] == pytest.approx([10, 100], abs=3)
    assert crash[2].strip() == "failed"
