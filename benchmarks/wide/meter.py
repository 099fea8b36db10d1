"""Measuring a job in a process of its own, and printing tables."""

import ctypes
import gc
import multiprocessing
import resource
import sys
import time
from typing import Any, NamedTuple

PATIENCE = 60
"""Seconds after which a job counts as failed."""

MEGABYTE = 1e6 if sys.platform == "darwin" else 1e6 / 1024  # in the unit of ru_maxrss


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    value: Any = None


def measure(job):
    """Return the CPU time and the peak memory that a job adds to a fork of this process."""

    def work():
        gc.freeze()  # a full collection would copy every page that the fork shares
        before, began = _peak(), time.process_time()
        value = job()
        sender.send(Cost(time.process_time() - began, _peak() - before, value))

    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)  # or else the job would fit unseen into memory that glibc has kept
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=work)
    child.start()
    sender.close()
    try:
        return receiver.recv() if receiver.poll(PATIENCE) else None
    except EOFError:  # it has printed its traceback
        return None
    finally:
        child.kill()
        child.join()


def _peak():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / MEGABYTE


def figure(value):
    """Two digits, or the whole number if that has more."""
    return f"{value:,.0f}" if value >= 9.95 else f"{value:.2g}"


def print_markdown(caption, header, rows):
    """Print each row as soon as it has been measured."""
    print(f"{caption}\n\n| {' | '.join(header)} |\n|---{'|--:' * (len(header) - 1)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print()


def print_costs(caption, subject, rows):
    """Print rows of a name, a cost at the usual size and, if it has a size, one at ten times it."""

    def cells(name, *costs):
        times = [figure(1e3 * cost.seconds) if cost else "failed" for cost in costs]
        memory = " → ".join(f"{cost.megabytes:,.0f}" for cost in costs if cost)
        both = len(costs) == 2 and all(costs)
        growth = f"×{figure(costs[1].seconds / costs[0].seconds)}" if both else ""
        return [name, *times, *[""] * (2 - len(costs)), growth, memory]

    header = [subject, "ms", "ms at 10×", "Growth", "Peak MB"]
    print_markdown(caption, header, (cells(*row) for row in rows))
