from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazega.errors import InputError
from mazega.study.bench.study_file import format_study, read_study, seen_from
from mazega.study.design import Study


def read(tmp_path, text):
    path = tmp_path / "study.toml"
    path.write_bytes(text.encode())
    return read_study(path)


def test_lists_can_be_varied_in_a_file_as_people_save_it(tmp_path):
    text = '\ufefftargets = "bob"\r\n[vary]\r\nstart = [[6, 14], "5,1"]\r\nmutation-rate = [0, 0.1]'
    study = read(tmp_path, text)
    assert study.vary == {"start": [(6, 14), (5, 1)], "mutation_rate": [0, 0.1]}


def test_paths_start_from_the_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("out").mkdir()
    targets = ("bob", "./bob", "mazes/a.maze", "my.py:problem")
    study = Study(targets, {"data": "table.csv", "stall": None}, {}, 3, 5).checked()
    stated = seen_from(study, Path("out"))
    assert stated.targets == ("bob", "../bob", "../mazes/a.maze", "../my.py:problem")
    assert read(tmp_path / "out", format_study(stated, {"mazega": "0"})) == study


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.text(st.characters(exclude_categories=["Cs"])), st.floats(0, 1))
def test_any_text_and_number_come_back(tmp_path_factory, label, rate):
    study = Study(("bob",), {"label": label, "mutation_rate": rate}, {}, 1, 0)
    assert read(tmp_path_factory.mktemp("study"), format_study(study, {})) == study


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('targets = ["bob"]\nruns = \n', "line 2"),
        ("runs = 5", "list of targets"),
        ('target = ["bob"]', "Did you mean targets"),
        ('targets = ["bob"]\npopulation = 5', r"under \[settings\]"),
        ('targets = ["bob"]\nruns = 2.5', "whole number"),
        ('targets = ["bob"]\nformat = 2', "newer mazega"),
        ('targets = ["bob"]\nvary = 3', "must be a table"),
        ('targets = ["bob"]\n[vary]\npopulation = 5', "a list of values"),
        ('targets = ["bob"]\n[settings]\npopulation = [5]', "--population must be"),
        ('targets = ["bob"]\n[settings]\npopulaton = 5', "Did you mean population"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, text, words):
    with pytest.raises(InputError, match=rf"study\.toml: .*{words}"):
        read(tmp_path, text)
