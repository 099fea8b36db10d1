"""Who does a study's tasks: threads, processes, a Dask cluster, or any executor."""

import logging
import os
import signal
import threading
import time
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from importlib.metadata import version
from typing import Any
lazy from concurrent.futures import ProcessPoolExecutor
lazy from multiprocessing import get_context

from mazega import __version__
from mazega.errors import InputError
from mazega.study.machine import core_count

PATIENCE = 10
"""Seconds to wait for the scheduler, or for a worker, before saying that there is none."""

_RECOUNT = 2.0  # seconds between looks at how many workers there are
_DESERTED = "The cluster has no worker left. The study goes on when you start one."


class Workers:
    """An executor that belongs to the caller, and how many tasks it does at once."""

    task_seconds = 0.5
    """Long enough to hide the cost of handing a task over, and short enough to lose little."""
    needs_files = True
    trouble = ""
    """Why the study is held up, if the user can mend that."""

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


class Cluster(Workers):
    """Dask itself repeats the tasks of a worker that dies, and takes in any that join."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError("--cluster needs Dask: pip install 'mazega[cluster]'.") from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # it logs what it raises
        try:
            self._client: Any = Client(address, timeout=PATIENCE, set_as_default=False)
        except Exception:  # Dask raises a dozen kinds for a bad address
            raise InputError(
                f"No Dask scheduler answers at {address}. Start one with `dask scheduler`, and "
                "give --cluster the address that it prints."
            ) from None
        try:
            self._check_workers(address)
        except BaseException:
            self.close()
            raise
        super().__init__(self._client.get_executor(pure=False))
        self._counted, self._staffed = -_RECOUNT, time.monotonic()

    def _check_workers(self, address: str) -> None:
        try:
            self._client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError:
            raise InputError(
                f"The cluster has no worker. Start one with `dask worker {address}`."
            ) from None
        for worker, found in self._client.run(version, "mazega", on_error="return").items():
            if found != __version__ and not isinstance(found, OSError):  # which a death gives
                has = f"mazega {found}" if isinstance(found, str) else "no mazega"
                raise InputError(f"The worker {worker} has {has}. Install {__version__} there.")

    def count(self) -> int:
        if time.monotonic() - self._counted > _RECOUNT:
            try:
                threads = sum(self._client.nthreads().values())
            except Exception as error:
                raise InputError("The connection to the cluster was lost.") from error
            self._count, self._counted = threads or self._count, time.monotonic()
            self._staffed = self._counted if threads else self._staffed
            self.trouble = _DESERTED if self._counted - self._staffed > PATIENCE else ""
        return self._count

    def survives(self, error: BaseException) -> bool:
        from distributed import KilledWorker

        return isinstance(error, KilledWorker)

    def close(self) -> None:
        self._client.close()
