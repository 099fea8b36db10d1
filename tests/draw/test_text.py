import pytest

from mazega.draw import text


def test_wrapped_lines_fit_and_lose_no_word():
    words = "Bob is stuck behind a wall " + "x" * 80
    lines = text.wrap(words, 120)
    assert all(text.width(line) <= 120 for line in lines)
    assert "".join(lines).replace(" ", "") == words.replace(" ", "")


@pytest.mark.parametrize("name", ["a\0b\n\udcff" * 30, "迷宫" * 50, "m" * 100_000], ids=len)
def test_any_name_is_cut_to_its_room(name):
    assert 0 < text.render(text.shorten(name, 100)).get_width() <= 100


def test_brief_numbers():
    assert [text.brief(n) for n in (0.25, 950, 12_000, 1.5e6)] == ["0.25", "950", "12k", "1.5M"]
    assert (text.brief(5000), text.brief(5000, largest=20_000)) == ("5000", "5k")
