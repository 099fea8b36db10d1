import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazega import api
from mazega.errors import InputError
from mazega.settings import SETTINGS, check_setting, check_settings


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("population", "10,000", 10_000),
        ("population", "1e3", 1000),
        ("seed", str(2**63 - 1), 2**63 - 1),
        ("mutation_rate", " .5 ", 0.5),
        ("selection", "Nonlinear_Rank", "nonlinear-rank"),
        ("generations", "none", None),
        ("start", "(3, 4)", (3, 4)),
        ("exit", [3, 4], ((3, 4),)),
        ("exit", ["1,2", (3, 4)], ((1, 2), (3, 4))),
        ("initial", "01, 10,", ("01", "10")),
        ("initial", [[0.5, 2]], ("0.5 2",)),
    ],
)
def test_values_are_read_as_people_give_them(name, text, value):
    assert check_setting(name, text) == value


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("population", "1.5"),
        ("population", True),
        ("mutation_rate", "nan"),
        ("mutation_rate", "0,001"),
    ],
)
def test_bad_values_name_the_option_and_the_value(name, value):
    with pytest.raises(InputError, match=f"--{name.replace('_', '-')} must be .* not {value!r}"):
        check_setting(name, value)


@settings(derandomize=True, max_examples=300, database=None, deadline=None)
@given(
    st.sampled_from(list(SETTINGS)),
    st.one_of(st.text(), st.floats(), st.integers(), st.lists(st.integers()), st.text("0129,.e-")),
)
def test_any_value_is_refused_or_reads_back_the_same(name, value):
    try:
        checked = check_setting(name, value)
    except InputError:
        return
    assert check_setting(name, checked) == checked


def test_a_misspelt_name_gets_a_hint():
    with pytest.raises(InputError, match="Did you mean mutation_rate"):
        check_settings({"mutaton_rate": 0.1})


def test_classic_has_the_textbooks_values():
    resolved = api.plan("bob").settings
    textbook = {"population": 140, "bits": 70, "crossover_rate": 0.7, "mutation_rate": 0.001}
    assert resolved.items() >= (textbook | {"elite": 0, "generations": 1000}).items()


def test_chromosomes_are_sized_by_the_route():
    problem = api.load("rooms")
    assert problem.shortest > 35 and api.plan(problem).settings["algorithm"] == "elites"
    for algorithm, moves in {"classic": 4, "novelty": 8}.items():
        bits = api.plan(problem, {"algorithm": algorithm}).settings["bits"]
        assert bits == 2 * moves * problem.shortest


def test_an_operators_settings_come_and_go_with_it():
    assert api.plan("sphere", {"algorithm": "real"}).settings["tournament_size"] == 3
    resolved = api.plan("sphere", {"algorithm": "real", "selection": "rank"}).settings
    assert "tournament_size" not in resolved and resolved["pressure"] == 2


@pytest.mark.parametrize("target", ["bob", "rooms", "sphere", "square"])
def test_resolved_settings_resolve_to_themselves(target):
    resolved = api.plan(target).settings
    assert api.plan(target, resolved).settings == resolved


@pytest.mark.parametrize(
    ("target", "settings", "meant"),
    [("Bob", {}, "bob"), ("sphear", {}, "sphere"), ("bob", {"algorithm": "clasic"}, "classic")],
)
def test_a_slip_in_a_name_gets_a_suggestion(target, settings, meant):
    with pytest.raises(InputError, match=f"Did you mean {meant}"):
        api.plan(target, settings)
