import gc
from pathlib import Path

import pytest

from mazega.cli import main

gc.set_threshold(50_000)  # as the command line does: numba then compiles faster

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of public mazes and data beside the checkout. They are not ours to ship."""
    if not SHARED.is_dir():
        pytest.skip("no ../shared folder of public mazes and data")
    return SHARED


@pytest.fixture
def cli(capsys):
    """Run the command line in this process. Returns its status, output and error text."""

    def run(*words):
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return run
