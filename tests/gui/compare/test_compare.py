import csv
import json
from pathlib import Path

import numpy as np
import pytest

from mazega.maze.bundled import bundled_path
from mazega.maze.grid import Maze


@pytest.fixture
def pair(launch):
    """The tab with two rivals on bob: the textbook's settings, and more mutation."""
    window = launch(tab="Compare", seed=3)
    window.click("Remove rival 4")
    window.click("Remove rival 3")
    window.until(lambda: window.app.tab.session.ready)
    return window


def retype(window, name, text):
    window.click(name)
    window.key("Ctrl+A")
    window.type(text)


def test_the_standings_are_those_of_bench(pair, cli):
    session = pair.app.tab.session
    pair.until(lambda: session.final)
    pair.frame()  # the last seeds may have ended while the frame before was being drawn
    options = "--vary", "mutation-rate=0.001,0.01", "--evaluations", session.budget, "--seed", 3
    rows = json.loads(cli("bench", "bob", *options, "--json")[1])["rows"]
    for row, standing in zip(rows, session.standings.values(), strict=True):
        assert (standing.summary.runs, standing.summary.solved) == (100, row["solved"])
        assert standing.verdict.p_value == row["p_value"]
        assert pair.shows(f"{row['expected_evaluations']:,.0f} evaluations a success")

    pair.key("Ctrl+E")
    pair.click("Standings (CSV)")
    pair.settle()
    pair.key("Enter")
    pair.settle()
    with Path("standings.csv").open(newline="") as file:
        assert [int(line["solved"]) for line in csv.DictReader(file)] == [r["solved"] for r in rows]


def test_the_race_is_run_at_equal_evaluations_forward_and_back(pair):
    session = pair.app.tab.session
    pair.key("3")  # there is no third rival
    pair.key("2")
    retype(pair, "Population", "30")
    pair.click("Race")
    assert session.rivals[1] == {"algorithm": "classic", "mutation_rate": 0.01, "population": 30}
    pair.until(lambda: session.ready)
    pair.key("End")
    pair.until(lambda: session.over)
    ended = [lane.evaluations for lane in session.lanes]
    assert pair.shows("1st, after")

    pair.key("R", "Space")
    session.seek(600)
    pair.until(lambda: [lane.evaluations for lane in session.lanes] == [560, 600])
    pair.key("]", "]", "Space")
    pair.until(lambda: session.over)
    assert [lane.evaluations for lane in session.lanes] == ended


def test_there_are_two_to_four_rivals(pair):
    rivals = pair.app.tab.session.rivals
    pair.click("Remove rival 1")
    assert pair.app.tab.session.rivals == rivals
    pair.key("A", "A", "A")
    names = [rival["algorithm"] for rival in pair.app.tab.session.rivals]
    assert names == ["classic", "classic", "novelty", "elites"]


def test_the_dialog_follows_the_algorithm_and_refuses_nonsense(pair):
    pair.key("1")
    retype(pair, "Bits", "10")
    pair.click("Race")
    assert pair.shows("cannot reach the exit")
    retype(pair, "Bits", "many")
    pair.click("Race")
    assert pair.shows("must be a whole number")
    pair.click("Algorithm")
    pair.click("elites")
    assert "Bits" not in pair.ui.regions
    pair.click("Race")
    assert pair.app.tab.session.rivals[0] == {"algorithm": "elites"}


def test_chosen_rivals_move_to_a_new_maze(pair):
    session = pair.app.tab.session
    bob = session.maze
    pair.drop(bundled_path("fork"))
    pair.until(lambda: session.maze is not bob)
    pair.until(lambda: session.final)
    assert len(session.standings) == 2
    assert session.problem.maze is pair.app.maze


def test_a_maze_without_a_route_says_so(launch):
    window = launch(Maze(np.array([[False, True, False]]), (0, 0), ((0, 2),)), "Compare")
    window.until(lambda: window.shows("no route"))
    window.key("Space", "End")
    window.settle()
    assert window.app.tab.session.standings == {}


def test_the_budget_is_the_users_evaluations(launch):
    assert launch(tab="Compare", evaluations=1234).shows("within 1,234 evaluations")
