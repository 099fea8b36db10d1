import pytest


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """Keeps saved ratings and pictures out of the real user's folders."""
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / ".data")
    monkeypatch.chdir(tmp_path)
