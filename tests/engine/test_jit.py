import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import mazega
from mazega.engine.jit import Kernel, compile_log

USER = """
from mazega.engine.helper import value
from mazega.engine.jit import kernel

@kernel
def answer(argument):
    return value()
"""
HELPER = "from mazega.engine.jit import inline\n\n@inline\ndef value():\n    return {}\n"
MAIN = """
import logging
logging.getLogger("mazega.compile").setLevel("INFO")
logging.basicConfig(format="%(message)s")
from mazega.engine.user import answer
argument = None
{}
print(answer(argument))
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

    def run(value, cache, meanwhile=""):
        (engine / "helper.py").write_text(HELPER.format(value))
        environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
        command = [sys.executable, "-B", "-c", MAIN.format(meanwhile)]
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


def test_an_upgrade_under_a_running_program_does_not_leave_its_old_code_cached(launch, tmp_path):
    upgrade = f"open('mazega/engine/helper.py', 'w').write({HELPER.format(2)!r})"
    assert launch(1, tmp_path / "cache", upgrade)[0] == "1"
    assert launch(2, tmp_path / "cache")[0] == "2"


def test_a_cache_that_was_cut_short_is_made_again(launch, tmp_path):
    launch(1, tmp_path / "cache")
    for file in (tmp_path / "cache").rglob("*.nb?"):
        file.write_bytes(b"")
    assert launch(1, tmp_path / "cache") == ("1", "compiling answer")
    assert launch(1, tmp_path / "cache") == ("1", "")


def test_ctrl_c_while_compiling_arrives_once_the_kernel_is_whole(monkeypatch):
    one = Kernel(lambda: 1, foreign=True)
    monkeypatch.setattr(compile_log, "info", lambda *_: signal.raise_signal(signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        one()
    assert one() == 1  # with no second compilation, which would be interrupted too


def test_an_upgrade_may_move_the_class_of_an_argument(launch, tmp_path):
    home = tmp_path / "old.py"
    home.write_text("from collections import namedtuple\nData = namedtuple('Data', 'size')")
    assert launch(1, tmp_path / "cache", "from old import Data; argument = Data(1)")[0] == "1"
    home.rename(tmp_path / "new.py")
    assert launch(1, tmp_path / "cache", "from new import Data; argument = Data(1)")[0] == "1"
