import csv
import io
import random

import numpy as np
import pytest

from mazega.errors import InputError
from mazega.tables import read_table, reading
from mazega.tables.scanning import scan

CLEAN = "name,weight,count,kind\nash,0.5,3,A\nbeech,-1.25,10,B\ncedar,2,7,A\ndeal,1000.5,1,B\n"
HEAD, BODY = CLEAN.split("\n", 1)
NUMBERS = [[0.5, 3], [-1.25, 10], [2, 7], [1000.5, 1]]


@pytest.fixture
def read(tmp_path):
    def read(text, names=()):
        (tmp_path / "t.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_table(tmp_path / "t.csv", names)

    return read


SAVED = {
    "clean": CLEAN,
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", "  "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ",").replace("1000", "1.000"),
    "thousands": CLEAN.replace("1000.5", '"1,000.5"'),
    "declared": "sep=^\n" + CLEAN.replace(",", "^"),
    "quoted": '"' + CLEAN.replace(",", '", "').replace("\n", '"\n"')[:-1],
    "titles": f"Timber, by kind\nExported:,2024-07-24,,\n,,,\n{CLEAN}",
    "group heading": f"Tree,Sizes,,\n{CLEAN}",
    "units": f"{HEAD}\n,kg,-,\n{BODY}",
    "blank rows": CLEAN.replace("\n", "\n\n , ,,\n"),
    "total and note": f"{CLEAN}Total,1001.75,21,\nSource: our own survey,,,\n",
    "repeated header": CLEAN.replace("cedar", f"{HEAD}\ncedar"),
    "margins": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "case": f"{HEAD.upper()}\n{BODY}".replace("7,A", "7.0, a "),
    "typeset": CLEAN.replace("-1.25", "−１.25").replace("0.5,3", "50%,3"),
    "accounts": CLEAN.replace("-1.25", "(1.25)"),
    "markdown": "```\n|" + f"{HEAD}\n-,-,-,-\n{BODY}".replace(",", "|").replace("\n", "|\n|"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, form):
    table = read(SAVED[form])
    assert [name.lower() for name in table.header] == HEAD.split(",")
    assert table.texts(0) == ["ash", "beech", "cedar", "deal"]
    assert table.numbers([table.column("Weight"), table.column("3")]).tolist() == NUMBERS
    names, codes = table.categories(3)
    assert (names, codes.tolist()) == (["A", "B"], [0, 1, 0, 1])
    assert list(map(table.is_numeric, range(4))) == [False, True, True, False]


@pytest.mark.parametrize(
    ("text", "header", "rows"),
    [
        (BODY, "column 1", 4),
        ("1,2,0\n3,4,1\n5,6,0\n", "column 1", 3),
        ("flu,0.1\ncold,0.2\n", "column 1", 2),
        (",0,1,2\n0,5,6,7\n1,8,9,3\n", "column 1", 2),
        ("0,1,2,class\n5,6,7,a\n8,9,3,b\n", "0", 2),
        ("400,410,420,430,440,450,class\n5,6,7,1,1,1,a\n8,9,3,1,1,1,b\n", "400", 2),
        ("# made by numpy\n1 2\n3 4\n", "column 1", 2),
        ("grade,x\naverage,1\ngood,2\naverage,3\n", "grade", 3),
    ],
)
def test_header_and_data_are_told_apart(read, text, header, rows):
    table = read(text)
    assert (table.header[0], len(table)) == (header, rows)


def test_an_expected_name_marks_the_header(read):
    assert read("Details,Values\nfault,prior\na,0.1\nb,0.2\n", ["prior"]).texts(0) == ["a", "b"]


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("", "missing"),
        ("NaN", "missing"),
        ("?", "missing"),
        ("inf", "'inf' is not a number"),
        ("1e999", "too large"),
        ("1_0", "not a number"),
        ("#DIV/0!", "not a number"),
        ("-3", "at least -2, not -3"),
    ],
)
def test_a_bad_value_is_named_by_its_row_in_the_file_and_its_column(read, cell, words):
    table = read("Title\n\n" + CLEAN.replace("cedar,2", f'"ce\ndar",{cell}'))
    with pytest.raises(InputError, match=f"t.csv, row 6, column 'weight': .*{words}"):
        table.numbers([2, 1], low=-2)


def test_a_first_row_with_a_bad_value_is_not_taken_for_units(read):
    with pytest.raises(InputError, match="row 2, column 'prior'"):
        read("fault,prior\na,high\nb,0.2\nc,0.3\n").numbers([1])


def test_gaps_can_be_filled(read):
    table = read("a,b,c\n1,NA,x\n2,3,\n4\n")
    assert table.numbers([1], missing=0.0).ravel().tolist() == [0, 3, 0]
    assert table.categories(2, missing="unknown")[0] == ["x", "unknown"]


def test_many_columns_of_categories_read_as_each_alone(read, monkeypatch):
    monkeypatch.setattr("mazega.tables.table._HELD", 8)
    table, columns = read(SAVED["case"]), [3, 0, 2]
    for column, (names, codes) in zip(columns, table.each_categories(columns, ""), strict=True):
        alone = table.categories(column)
        assert (names, codes.tolist()) == (alone[0], alone[1].tolist())


def test_an_ambiguous_number_is_settled_by_its_neighbours_or_refused(read):
    assert read("a;b\n1,234;x\n0,5;y\n").numbers([0])[0, 0] == 1.234
    assert read("a;b\n1,234;x\n0.5;y\n").numbers([0])[0, 0] == 1234
    assert read("a;b\n1.234;x\n5;y\n").numbers([0])[0, 0] == 1.234
    for text in ("a;b\n1,234;x\n5;y\n", "a;b\n1.234;x\n0,5;y\n"):
        with pytest.raises(InputError, match=r"row 2.*decimals or thousands"):
            read(text).numbers([0])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "is empty"),
        (HEAD, "no rows of data"),
        ("a\n1\n2\n", "one column"),
        (CLEAN.replace("0.5", "0,5"), "row 2: it has 5 cells"),
        (CLEAN.replace("cedar", '"cedar'), "row 4: a quotation mark is not closed"),
        (CLEAN.encode("utf-16-le"), "not UTF-8"),
        (CLEAN.replace("ash", "frêne").encode("latin-1"), "line 2: not UTF-8"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(read, text, words):
    with pytest.raises(InputError, match=words):
        read(text)


def test_columns_that_are_lacking_doubled_or_not_unique_are_named(read):
    with pytest.raises(InputError, match=r"--label: .* no column 'wieght'. Did you mean 'weight'"):
        read(CLEAN).column("wieght", "--label")
    with pytest.raises(InputError, match="columns 1 and 2 are both called"):
        read("a,a\n1,2\n").column("a")
    with pytest.raises(InputError, match=r"row 4.*'A' is in row 2 too"):
        read(CLEAN).identifiers(3)


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_ROWS", "MAX_COLUMNS", "MAX_CELLS"])
def test_limits(read, monkeypatch, limit):
    monkeypatch.setattr(reading, limit, 3)
    with pytest.raises(InputError, match="limit"):
        read(CLEAN)


def test_what_the_csv_module_writes_is_read_back(read):
    rng = random.Random(0)
    for _ in range(150):
        separator, mark = rng.choice([",.", ",,", ";,", ";.", "\t.", "\t,", "|."])
        words = ["w" + "".join(rng.choices('ab ,;|\t"\né', k=4)) + "z" for _ in range(8)]
        values = [round(rng.uniform(-2000, 2000), 2) + 0.0 for _ in words]
        text = io.StringIO()
        writer = csv.writer(text, delimiter=separator, quoting=rng.choice([0, csv.QUOTE_ALL]))
        cells = [f"{value:.2f}".replace(".", mark) for value in values]
        writer.writerows([("word", "value"), *zip(words, cells, strict=True)])
        table = read(text.getvalue())
        assert (table.texts(0), table.numbers([1]).ravel().tolist()) == (words, values)


def test_the_compiled_reader_agrees_with_python(read, monkeypatch):
    rng = random.Random(2)
    values = [rng.gauss(0, 1) * 10.0 ** rng.randint(-6, 6) for _ in range(500)]
    for form, error in ((".4f", 0), (" .10e", 0), ("+.0f", 0), ("", 5e-16), (".25E", 5e-16)):
        cells = [format(value, form) for value in values]
        found = scan([f"é|{cell}" for cell in cells], "|", np.array([1]), ".")
        assert found[:, 0] == pytest.approx(list(map(float, cells)), rel=error, abs=0)
    for cell in ("", "-", ".", "e5", "1e", "1e999", "1 2", "1,5", "1.2.3", "nan", "5%"):
        assert scan([f"1|{cell}"], "|", np.array([0, 1]), ".") is None
    monkeypatch.setattr("mazega.tables.table._MANY", 0)
    for text in SAVED.values():
        assert read(text).numbers([1, 2]).tolist() == NUMBERS


def test_damaged_files_are_read_or_refused(read):
    rng, refused = random.Random(1), 0
    for _ in range(500):
        text = list(rng.choice(list(SAVED.values())))
        for _ in range(rng.randint(1, 4)):
            place = rng.randrange(len(text) + 1)
            text[place : place + rng.choice([0, 1, 40])] = rng.choice(',;\t"\n #-.1:')
        try:
            table = read("".join(text))
            assert {len(table.row(row)) for row in range(len(table))} == {len(table.header)}
            assert np.isfinite(table.numbers(filter(table.is_numeric, range(2)))).all()
        except InputError:
            refused += 1
    assert 25 < refused < 450
