import pytest

from mazega.cli.options import add_settings, given_settings
from mazega.cli.parser import Parser


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("slove bob", "Did you mean solve?"),
        ("Bob", "Did you mean bob?"),
        ("run bob", "The commands are edit, solve"),
        ("bob solve", "`mazega solve bob`"),
        ("--seed 1 solve bob", "`mazega solve --seed 1 bob`"),
        ("solve bob --pop 20", "Did you mean --population?"),
        ("solve bob population=20", "Did you mean --population?"),
        ("solve bob —seed 1", "Did you mean --seed?"),
        ("solve bob --start 1 2", "joined by commas"),
        ("solve bob trap", "'trap' is one word too many"),
        ("maze new a.maze --sise 5x5", "Did you mean --size?"),
        ("bench bob --vary population=10, 20", "without spaces"),
    ],
)
def test_a_slip_gets_its_mend(cli, words, message):
    status, out, err = cli(*words.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_help_is_a_command_too(cli, capsys):
    with pytest.raises(SystemExit, match="0"):
        cli("help", "bench")
    assert "--vary" in capsys.readouterr().out


def test_negative_values_underscores_and_any_order_are_read():
    parser = Parser()
    parser.add_argument("targets", nargs="*")
    add_settings(parser)
    words = "a --goal -1e-3 b --initial -.5,2 --mutation_rate 0.5 --label=x_y c"
    args = parser.read(words.split())
    assert args.targets == ["a", "b", "c"]
    assert given_settings(args) == {
        "goal": -0.001,
        "initial": ("-.5", "2"),
        "mutation_rate": 0.5,
        "label": "x_y",
    }
