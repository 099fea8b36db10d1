import pytest

from mazega.errors import InputError
from mazega.files import decode_text, read_bytes, replacing


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("old")
    with pytest.raises(InputError, match="No space"), replacing(path) as draft:
        draft.write_text("half")
        raise OSError(28, "No space left on device")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "a").write_bytes(b"12345")
    assert read_bytes(tmp_path / "a", 5) == b"12345"
    with pytest.raises(InputError, match="larger than the limit"):
        read_bytes(tmp_path / "a", 4)


def test_text_that_is_not_utf8_is_refused_with_its_line():
    assert decode_text(b"\xef\xbb\xbfa", "f") == "a"
    with pytest.raises(InputError, match="f, line 2"):
        decode_text(b"a\n\xe9", "f")
