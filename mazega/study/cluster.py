"""Workers on a Dask cluster."""

import logging
import time
from importlib.metadata import version
from typing import Any

from mazega import __version__
from mazega.errors import InputError
from mazega.study.workers import Workers

PATIENCE = 10
"""Seconds to wait for the scheduler, and then for its first worker."""

_RECOUNT = 2.0  # seconds between looks at how many workers there are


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
        self._counted = -_RECOUNT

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
                self._count = sum(self._client.nthreads().values()) or self._count
            except Exception as error:
                raise InputError("The connection to the cluster was lost.") from error
            self._counted = time.monotonic()
        return self._count

    def survives(self, error: BaseException) -> bool:
        from distributed import KilledWorker

        return isinstance(error, KilledWorker)

    def close(self) -> None:
        self._client.close()
