"""Who does a study's tasks: threads, processes, or any executor that the caller brings."""

import os
import signal
import threading
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from typing import Any

from mazega.errors import InputError


def core_count() -> int:
    """Count the cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """An executor that belongs to the caller, and how many tasks it does at once."""

    task_seconds = 0.5
    """Long enough to hide the cost of handing a task over, and short enough to lose little."""
    needs_files = True

    def __init__(self, executor: Executor, count: int | None = None) -> None:
        self.executor = executor
        self._count = count or getattr(executor, "_max_workers", None) or core_count()

    def count(self) -> int:
        return self._count

    def survives(self, error: BaseException) -> bool:
        """Say whether this error means that a worker died, and that the study can go on."""
        return False

    def renew(self) -> None:
        """Get ready for more tasks after such an error."""

    def close(self) -> None:
        """Release whatever was started for the study."""


class Threads(Workers):
    """For compiled objectives, which release Python's lock."""

    task_seconds = 0.1
    needs_files = False

    def __init__(self, count: int) -> None:
        super().__init__(ThreadPoolExecutor(count, "mazega-study"), count)

    def close(self) -> None:
        self.executor.shutdown(wait=False, cancel_futures=True)


class Processes(Workers):
    """For objectives in plain Python. They end at once when the study does, however it ends."""

    task_seconds = 0.25
    needs_files = False

    def __init__(self, count: int) -> None:
        super().__init__(self._start(count), count)

    def _start(self, count: int) -> Executor:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        context = get_context("spawn")  # forking is unsafe beside threads
        far_end, self._lifeline = context.Pipe(duplex=False)
        return ProcessPoolExecutor(count, context, _follow, (far_end,))

    def survives(self, error: BaseException) -> bool:
        return isinstance(error, BrokenExecutor)

    def renew(self) -> None:
        self.close()
        self.executor = self._start(self._count)
        if self.executor.submit(int).exception():  # then no run is to blame
            raise InputError(
                "Worker processes cannot start. In a script, run the study under "
                '`if __name__ == "__main__":`, or give it an executor.'
            )

    def close(self) -> None:
        self._lifeline.close()
        self.executor.shutdown(cancel_futures=True)


def _follow(lifeline: Any) -> None:
    """Leave Ctrl-C to the parent, and end when its end of the pipe closes."""

    def wait() -> None:
        try:
            lifeline.poll(None)
        finally:
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # what an objective prints must not land in the parent's JSON
    threading.Thread(target=wait, daemon=True).start()
