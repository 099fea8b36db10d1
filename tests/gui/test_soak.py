from benchmarks import soak


def test_random_events_crash_nothing(open_window, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    report = soak.random_events(600, 1, tmp_path.resolve(), checks=0)
    assert [stories[0] for stories in report.crashes.values()] == []
    assert len(report.tabs) > 1
