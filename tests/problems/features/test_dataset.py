import numpy as np
import pytest

from mazega.errors import InputError
from mazega.problems.features import load
from mazega.problems.features.dataset import read_dataset, waveform


@pytest.fixture
def saved(tmp_path):
    def save(*lines):
        (tmp_path / "table.csv").write_text("\n".join(lines) + "\n")
        return tmp_path / "table.csv"

    return save


def test_the_class_is_the_last_column_unless_named(saved):
    path = saved("kind,a,b", "x,1,0", "y,2,1", "X,3,0", "y,5,1")
    assert read_dataset(path).columns == ("kind", "a")
    data = read_dataset(path, "Kind")
    assert (data.columns, data.class_names) == (("a", "b"), ("x", "y"))
    assert data.classes.tolist() == [0, 1, 0, 1]
    assert data.values.tolist() == [[1, 0], [2, 1], [3, 0], [5, 1]]


def test_categories_become_columns_and_names_are_left_out(saved):
    colours = ["red", "green", "blue"] * 2
    rows = (f"{7 * n},n{n},{colour},{n * n},{'ab'[n // 3]}" for n, colour in enumerate(colours))
    data = read_dataset(saved("ID,name,colour,size,class", *rows))
    assert data.columns == ("colour=red", "colour=green", "colour=blue", "size")
    assert data.values[4].tolist() == [0, 1, 0, 16]
    assert "ID" in data.notes[1]
    assert "name" in data.notes[1]


def test_a_rare_class_is_pointed_out(saved):
    rows = (f"{n * n},{name}" for n, name in enumerate(["cat", "dog"] * 3 + ["dgo"]))
    assert read_dataset(saved("size,class", *rows)).notes[-1].endswith("'dgo'")


def test_row_numbers_are_no_feature(saved):
    rows = (f"{n},{n * 7 % 5},{'ab'[n // 15]}" for n in range(30))
    assert read_dataset(saved("no,size,class", *rows)).columns == ("size",)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["a,b,c", "1,2,x", "2,,y", "3,4,x", "4,5,y"], "row 3, column .b.: the value is missing"),
        (["a,b,c", "1,2,x", "2,3,y", "3,4o,x", "4,5,y"], "row 4, column .b.*not a number"),
        (["a,b,c", "1,2,x", "2,3,", "3,4,x", "4,5,y"], "row 3, column .c.: the value is missing"),
        (["a,c", "1 cm,x", "2.5 cm,x", "3 cm,y", "3 cm,y"], "row 2, column .a.*has a unit"),
        (["a,b,c", "1,2,x", "2,3,x"], "only one value"),
        (["a,b,c", "1,2,0.1", "2,3,0.2", "3,4,0.3", "4,5,0.4"], "4 different values in 4 rows"),
        (["a,c", "p,x", "q,x", "r,y", "s,y"], "no column of numbers"),
    ],
)
def test_bad_tables_are_refused(saved, lines, message):
    with pytest.raises(InputError, match=message):
        read_dataset(saved(*lines))


def test_settings_that_cannot_apply_are_refused():
    with pytest.raises(InputError, match="--data"):
        load(label="class")
    with pytest.raises(InputError, match="at most 40"):
        load(features=41)


def test_generated_waveforms_are_like_the_public_ones(shared):
    public, ours = read_dataset(shared / "data/features/waveform_01.csv"), waveform(10_000)
    for index, name in enumerate(public.class_names):
        theirs, own = public.values[public.classes == index], ours.values[ours.classes == int(name)]
        np.testing.assert_allclose(own.mean(0), theirs.mean(0), atol=0.2)
        np.testing.assert_allclose(own.std(0), theirs.std(0), atol=0.15)
