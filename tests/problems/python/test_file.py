import json
import sys
from pathlib import Path

import pytest

import mazega
from mazega import api
from mazega.problems.python import file as python_file
from mazega.study.running.cases import Case, pack, unpack

HEAD = "import mazega\n"
TAIL = "\nproblem = mazega.Function(score, [(0, 1)])\n"


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(python_file, "_loaded", [])
    monkeypatch.setattr(python_file, "_beside", {})
    yield lambda text, name="mine.py": (tmp_path / name).write_text(text, encoding="utf-8")
    for name in ("mine", "neighbour"):
        sys.modules.pop(name, None)


def test_a_file_runs_as_a_module_and_its_prints_stay_out_of_json(cli, write):
    write(
        "\ufefffrom __future__ import annotations\r\n"
        "import dataclasses, mazega\n"
        "@dataclasses.dataclass\n"
        "class Ones:\n"
        "    weight: int\n"
        "    def __call__(self, bits):\n"
        "        print('scoring')\n"
        "        return self.weight * bits.sum()\n"
        "print('loading')\n"
        "ones = mazega.Function(Ones(2), bits=6, maximize=True, optimum=12, name='ones')\n"
        "assert __name__ != '__main__'\n"
    )
    status, out, _ = cli("solve", "mine.py:ones", "--json", "--seed", 1)
    result = json.loads(out)
    assert (status, result["problem"], result["solution"]) == (0, "ones", {"x": [1] * 6})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = 1\ndef (", "mine.py, line 2: SyntaxError"),
        ("\n\nimport no_such_module", "mine.py, line 3: ModuleNotFoundError"),
        ("raise SystemExit(0)", "mine.py, line 1: SystemExit"),
        ("x = 1\0", "null bytes"),
        (HEAD + "problem = mazega.Function(sum, 3)", "mine.py, line 2: bounds must be"),
        (HEAD + "other = mazega.Function(sum, bits=3)", "It has: other"),
        ("", "no problem named 'problem'"),
        ("def problem(x): pass", "mazega.Function(problem, "),
        (HEAD + "def score(x):\n    return x[5]" + TAIL, "mine.py, line 3: IndexError"),
        (HEAD + "def score(x):\n    exit(1)" + TAIL, "mine.py, line 3: SystemExit"),
        (HEAD + "def score(x, y): pass" + TAIL, "mine.py:problem raised TypeError"),
        (HEAD + "def score(x): pass" + TAIL, "score returned None"),
        (
            "import mazega, numba\n@numba.njit\ndef score(x):\n    return x.no" + TAIL,
            "mine.py, line 4: TypingError: Unknown attribute 'no'",
        ),
    ],
)
def test_a_fault_gets_one_line(cli, write, text, message):
    write(text)
    status, out, error = cli("solve", "mine.py:problem")
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert message in error


def test_a_missing_file_is_named(cli):
    assert "Cannot read gone.py" in cli("solve", "gone.py:problem")[2]


def test_a_file_without_a_name_is_never_run(cli, write):
    write(HEAD + "open('ran', 'w')")
    assert "as in mine.py:problem" in cli("solve", "mine.py")[2]
    assert not Path("ran").exists()
    write("maze = [[1, 0, 1],\n[1, 0, 1],\n[1, 0, 1]]")
    assert api.load("mine.py").family == "maze"


def test_from_python_the_objective_s_exception_is_intact(write):
    write(HEAD + "def score(x):\n    return x[5]" + TAIL)
    with pytest.raises(IndexError):
        mazega.solve("mine.py:problem")


def test_a_file_does_not_take_an_installed_module_s_place(write):
    write(HEAD + "import json\ndef score(x): return json.loads('3')" + TAIL, "json.py")
    assert mazega.solve("json.py:problem", generations=0).fun == 3
    assert sys.modules["json"] is json


def test_a_problem_travels_with_its_neighbours_and_never_goes_stale(write, tmp_path):
    case = Case("mine.py:problem")
    for value in (1, 22):
        write(HEAD + "from neighbour import score" + TAIL)
        write(f"def score(x): return {value}", "neighbour.py")
        api.load(case.target)
        parcel = pack(case)
        for file in tmp_path.glob("*.py"):
            file.unlink()
        del sys.modules["neighbour"]  # as on another machine
        assert mazega.solve(unpack(case, parcel).target, generations=0).fun == value
