import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import mazega

USER = """
from mazega.engine.helper import value
from mazega.engine.jit import kernel

@kernel
def answer():
    return value()
"""
HELPER = "from mazega.engine.jit import inline\n\n@inline\ndef value():\n    return {}\n"
MAIN = """
import logging
logging.getLogger("mazega.compile").setLevel("INFO")
logging.basicConfig(format="%(message)s")
from mazega.engine.user import answer
print(answer())
"""


@pytest.fixture
def launch(tmp_path):
    """Run a kernel in a new process, in a package that has nothing but it and the cache."""
    engine = tmp_path / "mazega" / "engine"
    engine.mkdir(parents=True)
    (engine.parent / "__init__.py").touch()
    for name in ("jit.py", "cache.py", "inlining.py", "pins.py"):
        shutil.copy(Path(mazega.__file__).parent / "engine" / name, engine)
    (engine / "user.py").write_text(USER)

    def run(value, cache):
        (engine / "helper.py").write_text(HELPER.format(value))
        environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
        command = [sys.executable, "-B", "-c", MAIN]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        return done.stdout.strip(), done.stderr.strip()

    return run


def test_a_kernel_is_cached_until_a_helper_in_another_file_changes(launch, tmp_path):
    assert launch(1, tmp_path / "cache") == ("1", "compiling answer")
    assert launch(1, tmp_path / "cache") == ("1", "")
    assert launch(2, tmp_path / "cache") == ("2", "compiling answer")


def test_kernels_run_where_no_cache_can_be_written(launch, tmp_path):
    (tmp_path / "file").touch()
    assert launch(3, tmp_path / "file" / "cache") == ("3", "compiling answer")
