import pytest

from mazega.errors import InputError
from mazega.study.experiments.lab import Lab
from mazega.study.running.cases import Case


def test_an_experiment_refuses_to_go_on_without_a_case():
    with pytest.raises(InputError, match="cannot reach the exit"):
        Lab().run("Running", [Case("bob"), Case("bob", {"bits": 4})], 2)
    assert Lab().map("Squaring", lambda n: n * n, range(4)) == [0, 1, 4, 9]
