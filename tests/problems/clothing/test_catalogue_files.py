import pytest

from mazega.errors import InputError
from mazega.problems.clothing.catalogue import Pair
from mazega.problems.clothing.reading import OVERALL, open_catalogue, read_catalogue

SHOP = """\
Name,Colour,Cut,Size,Price,Photo,Rating,Plain/Fancy
Ada,red,long,8,19.99,ada.png,4.5,1
Bea,Red ,short,10,25.50,bea.png,,2
Cy,blue,long,8,31.00,,0,5
Di,null,short,12,12.25,,3,
Em,,long,10,18.75,,2,4
Flo,blue,short,12,40.10,,5,3
"""


@pytest.fixture
def read(tmp_path):
    def run(content, *parts):
        (tmp_path / "shop.csv").write_text(content, encoding="utf-8")
        return read_catalogue(tmp_path / "shop.csv", parts)

    return run


@pytest.mark.parametrize("content", [SHOP, "\ufeffSpring\n\n" + SHOP.replace(",", ";")])
def test_each_column_finds_its_role(read, content, tmp_path):
    (tmp_path / "ada.png").touch()
    shop = read(content)
    assert shop.parts == ("Colour", "Cut", "Size")
    assert shop.labels[0] == ("red", "blue", "unknown")
    assert shop.caption(1) == "Bea: Colour red, Cut short, Size 10"
    assert shop.picture(0) == tmp_path / "ada.png" and shop.picture(2) is None
    assert shop.surveys[OVERALL].garments.tolist() == [0, 3, 4, 5]
    assert shop.surveys[Pair("plain", "fancy")].ratings.tolist() == [1, 2, 5, 4, 3]
    assert "missing: 1" in shop.notes[0] and "bea.png" in shop.notes[0]
    assert "Price" in shop.notes[1]


def test_parts_can_be_named(read):
    assert read(SHOP, "cut", "price").parts == ("Cut", "Price")


def test_garments_that_are_alike_have_different_keys(read):
    assert read("colour,cut\n" + "red,long\nblue,short\n" * 3).keys[2] == "red, long #2"


@pytest.mark.parametrize(
    ("content", "parts", "message"),
    [
        ("colour,cut\nred,long\nblue,short\n", (), "has 2 garments"),
        (SHOP.replace("4.5", "9"), (), "row 2, column .Rating.*from 0 to 5"),
        (SHOP.replace("4.5", "good"), (), "row 2, column .Rating.*not a number"),
        (SHOP, ("color",), "no column .*Colour"),
        ("x,y\n" + "".join(f"{k}.5,{k}.25\n" for k in range(9)), (), "no column of categories"),
        ("code,cut\n" + "".join(f"c{k},long\n" for k in range(501)), ("code",), "limits"),
    ],
)
def test_a_malformed_catalogue_is_refused_clearly(read, content, parts, message):
    with pytest.raises(InputError, match=message):
        read(content, *parts)


def test_parts_need_a_catalogue():
    with pytest.raises(InputError, match="--data"):
        open_catalogue(None, ["colour"])


@pytest.mark.parametrize("name", ["dresses.csv", "dresses_raw.csv"])
def test_the_public_dresses_read_as_published(shared, name):
    dresses = read_catalogue(shared / "data/clothing" / name)
    assert (len(dresses), len(dresses.parts), dresses.name(0)) == (500, 12, "1006032852")
    assert len(dresses.surveys[OVERALL].ratings) == 380
    assert len(set(dresses.keys)) == 500 and not dresses.notes
