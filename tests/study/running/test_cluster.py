"""A real Dask cluster, on this machine's loopback address only."""

import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from mazega.errors import InputError
from mazega.study.bench import Bench
from mazega.study.design import Study
from mazega.study.running.workers import Cluster

distributed = pytest.importorskip("distributed")

PROBLEM = """
import mazega
from cluster_neighbour import ones
problem = mazega.Function(ones, bits=12, maximize=True, optimum=12)
"""


def local_cluster(folder, **options):
    return distributed.LocalCluster(
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        threads_per_worker=1,
        local_directory=folder,
        **options,
    )


def test_a_study_survives_a_killed_worker_that_shares_no_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with (
        local_cluster(tmp_path, n_workers=2) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        Path("mine").mkdir()
        monkeypatch.chdir("mine")  # the workers stay behind, where these files are not
        Path("far.py").write_text(PROBLEM)
        Path("cluster_neighbour.py").write_text("def ones(x):\n    return int(x.sum())\n")
        study = Study(["far.py:problem"], {"population": 8, "generations": 10}, runs=200, seed=1)
        victims, seen = list(client.run(os.getpid).values())[:1], []

        def progress(done):
            seen.append(done)
            if done and victims:
                os.kill(victims.pop(), signal.SIGTERM if os.name == "nt" else signal.SIGKILL)

        (far,) = Bench(study).run(cluster=cluster.scheduler_address, progress=progress).results

    with ThreadPoolExecutor(1) as executor:
        (near,) = Bench(study).run(executor=executor).results
    assert next(done for done in seen if done) < 200
    assert far.done.all()
    assert not far.failures
    fields = ["seed", "evaluations", "best", "solved"]
    assert (far.runs[fields] == near.runs[fields]).all()


def test_a_study_that_has_lost_every_worker_says_so_and_waits(tmp_path, monkeypatch):
    monkeypatch.setattr("mazega.study.running.workers._RECOUNT", 0)
    warnings = []
    with local_cluster(tmp_path, n_workers=1, processes=False, protocol="tcp") as cluster:

        def progress(done):
            if done and not warnings:
                monkeypatch.setattr("mazega.study.running.workers.PATIENCE", 0)
                cluster.scale(0)

        def warn(message):
            warnings.append(message)
            cluster.scale(1)

        bench = Bench(Study(["bob"], {"generations": 20}, runs=3000, seed=1))
        outcome = bench.run(cluster=cluster.scheduler_address, progress=progress, warn=warn)
    assert len(warnings) == 1 and "no worker left" in warnings[0]
    assert outcome.finished == 3000


def test_a_missing_scheduler_is_one_message(monkeypatch):
    monkeypatch.setattr("mazega.study.running.workers.PATIENCE", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="No Dask scheduler answers"):
            Cluster(f"tcp://127.0.0.1:{silent.getsockname()[1]}")
