"""The machine that a study runs on."""

import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

from mazega import __version__


def core_count() -> int:
    """Count the cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def describe_machine() -> dict[str, str]:
    """Describe the software and the machine, without anything that names their owner."""
    return {
        "mazega": __version__,
        "python": platform.python_version(),
        "numpy": version("numpy"),
        "numba": version("numba"),
        "system": f"{platform.system()} {platform.machine()}",
        "processor": _processor(),
        "cores": str(core_count()),
    }


def _processor() -> str:
    try:
        model = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
    except OSError:
        model = None
    return model[1] if model else platform.processor() or "unknown"
