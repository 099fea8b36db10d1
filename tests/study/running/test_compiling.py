from contextlib import closing

from mazega.engine.jit import compile_log
from mazega.study.running.cases import Case
from mazega.study.running.compiling import Helpers

CASES = [
    Case("bob"),
    Case("fork", {"population": 20}),  # the same kernels again
    Case("mine.py:problem"),  # a user's code is not run once more
    Case("bob", {"algorithm": "elites"}),
    Case("bob", {"algorithm": "pso"}),  # refused
]


def test_helpers_take_each_later_kind_of_case_once_a_compile_begins():
    with closing(Helpers(CASES, cores=2)) as helpers:
        assert not helpers.processes
        for _ in range(2):
            compile_log.info("compiling something")
        (process,) = helpers.processes
        assert process.args[-2:] == [
            '["bob", {"algorithm": "pso"}]',
            '["bob", {"algorithm": "elites"}]',
        ]
        assert "fork" not in str(process.args) and "mine" not in str(process.args)
        assert process.wait() == 0


def test_one_core_gets_no_helper_and_none_outlives_the_study():
    with closing(Helpers(CASES, cores=1)) as alone, closing(Helpers(CASES, cores=8)) as several:
        compile_log.info("compiling something")
    assert not alone.processes
    assert [process.returncode is not None for process in several.processes] == [True, True]
