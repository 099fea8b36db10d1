import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_the_examples_print_what_their_comments_say(capsys):
    names = {"__name__": __name__}
    for block in blocks("python"):
        exec(block, names)
        assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", block)


def test_the_commands_run(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my_problem.py").write_text(next(b for b in blocks("python") if "# my_problem.py" in b))
    solve, bench = (cli(*line.split()[1:]) for line in blocks("console")[0].splitlines())
    assert (solve[0], bench[0]) == (0, 0)
    assert "Solved" in solve[1]
    assert "pso" in bench[1]
