import csv
import json
import pickle
import random
import re
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from benchmarks.science import restate
from mazega import api
from mazega.engine.problem import Best
from mazega.engine.run import Run
from mazega.errors import InputError
from mazega.problems.exam import load
from mazega.problems.exam.generated import BLUEPRINT

BANK = """\
ID,Type,Chapter,Marks,Difficulty,Discrimination,Exposure,Knowledge points,Passage,Text
A,choice,1,2,0.2,0.30,0,sets; maps,,=1+1
B,Choice,1,2,0.4,0.50,5,sets,p,b
C,choice,2,2,0.6,0.40,1,limits,p,c
D,true or false,2,1,0.3,0.20,0,limits; sums,,d
E,true or false,10,1,0.5,0.35,2,sums,q,e
F,essay,1,5,0.7,0.60,4,maps; sums,q,f
G,essay,2,5,0.9,0.45,0,proof,,g
H,essay,10,6,0.8,0.55,3,proof; sets,,h
"""
ITEMS = {row["ID"]: row for row in csv.DictReader(BANK.splitlines())}


def total(paper, column, among="ABCDEFGH"):
    return sum(float(ITEMS[item][column]) for item in paper if item in among)


def count(paper, among):
    return len(set(paper) & set(among))


def points(paper):
    return {point for item in paper for point in ITEMS[item]["Knowledge points"].split("; ")}


def difficulty(paper):
    weighted = sum(total(item, "Marks") * total(item, "Difficulty") for item in paper)
    return round(weighted / total(paper, "Marks"), 9)


# Each rule, and the same thing said in Python.
RULES = {
    "items where type = CHOICE: 2": lambda p: count(p, "ABC") == 2,
    'Questions where type is "true or false", essay: at least 3': lambda p: count(p, "DEFGH") >= 3,
    "items where type = true or false: 1": lambda p: count(p, "DE") == 1,
    "items where type != essay and marks >= 2: 1-2": lambda p: 1 <= count(p, "ABC") <= 2,
    "items where difficulty = 0.4 to 0.6: at most 1": lambda p: count(p, "BCE") <= 1,
    "items where difficulty < 0,5: 50% or more": lambda p: 2 * count(p, "ABD") >= len(p),
    "items where knowledge points has sums: 0": lambda p: not count(p, "DEF"),
    "items where passage = blank: 2": lambda p: count(p, "ADGH") == 2,
    "items per chapter: 1 to 2": lambda p: all(1 <= count(p, c) <= 2 for c in ("ABF", "CDG", "EH")),
    "marks: 10 ± 1": lambda p: 9 <= total(p, "Marks") <= 11,
    "marks where chapter = 1, 10: at most 60%": lambda p: (
        5 * total(p, "Marks", "ABFEH") <= 3 * total(p, "Marks")
    ),
    "total exposure: up to 4": lambda p: total(p, "Exposure") <= 4,
    "average exposure where type = essay: at most 2": lambda p: (
        count(p, "FGH") and total(p, "Exposure", "FGH") <= 2 * count(p, "FGH")
    ),
    "each exposure: at most 3": lambda p: not count(p, "BF"),
    "difficulty: 0.5 to 0.6": lambda p: 0.5 <= difficulty(p) <= 0.6,
    "difficulty: 0.65": lambda p: 0.64 <= difficulty(p) <= 0.66,
    "cover knowledge points: all": lambda p: len(points(p)) == 5,
    "cover knowledge_points: at least 70%": lambda p: len(points(p)) >= 4,
    "cover knowledge points: Maps, proof": lambda p: points(p) >= {"maps", "proof"},
    "cover knowledge points where knowledge points in maps, proof, limits: 2": lambda p: (
        len(points(p) & {"maps", "proof", "limits"}) >= 2
    ),
    "include: a, D  # a remark": lambda p: count(p, "AD") == 2,
    "exclude where exposure > 3": lambda p: not count(p, "BF"),
    "apart: F, G, H": lambda p: count(p, "FGH") <= 1,
    "apart per passage": lambda p: count(p, "BC") <= 1 and count(p, "EF") <= 1,
    "together: A, D, H": lambda p: count(p, "ADH") in (0, 3),
    "together per passage": lambda p: 1 not in (count(p, "BC"), count(p, "EF")),
}
PAPERS = ["".join(paper) for size in (2, 3, 4) for paper in combinations("ABCDEFGH", size)]


@pytest.fixture
def files(tmp_path):
    def write(blueprint, bank=BANK):
        (tmp_path / "bank.csv").write_text(bank, encoding="utf-8")
        (tmp_path / "rules.txt").write_text(blueprint, encoding="utf-8")
        return tmp_path / "bank.csv", tmp_path / "rules.txt"

    return write


def finished(problem, seed=0, **settings):
    (run := Run(api.plan(problem, settings), seed)).advance()
    return run


@pytest.mark.parametrize("rule", RULES)
def test_kernel_and_verdict_agree_with_the_rule_on_every_paper(files, rule):
    problem = load(*files(f"items: 2 to 4\n{rule}"))
    _, score, sheet, decoder = objective = problem.objective("subset", {})
    genes = np.array([[*map("ABCDEFGH".index, paper), 8, 9][:4] for paper in PAPERS])
    tallies, scores = np.zeros((len(genes), decoder.width)), np.zeros(len(genes))
    decoder.decode(genes, tallies, sheet)
    score(tallies, scores, sheet)
    wanted = [bool(RULES[rule](paper)) for paper in PAPERS]
    assert any(wanted) and not all(wanted)
    assert [problem.verdicts(Best(row, row, 0, objective, None))[1].met for row in genes] == wanted
    assert (scores >= problem.preset("memetic", False)["goal"]).tolist() == wanted
    means = np.array([total(paper, "Discrimination") / len(paper) for paper in PAPERS])
    assert scores[wanted] == pytest.approx(means[wanted])


def test_the_search_finds_the_best_paper_or_the_rules_that_conflict(files):
    rng, impossible = random.Random(0), 0
    for _ in range(40):
        rules, (aim, pick) = rng.sample(list(RULES), 4), rng.choice([("max", max), ("min", min)])
        problem = load(*files("\n".join(["items: 2 to 4", f"{aim}imise: discrimination", *rules])))
        run = finished(problem, stall=20)
        sound = [paper for paper in PAPERS if all(RULES[rule](paper) for rule in rules)]
        assert run.solved == bool(sound) == (not problem.solution(run.best)["unmet"])
        if sound:
            best = pick(total(paper, "Discrimination") / len(paper) for paper in sound)
            assert run.best_score == pytest.approx(best)
        else:
            impossible += 1
            assert "No paper from this bank can meet" in "\n".join(problem.report(run.best))
    assert 3 < impossible < 30


@pytest.mark.parametrize(
    ("blueprint", "paper"),
    [
        ("marks: 12", "BFG"),
        ("items per type: 1", "BEF"),
        ("items: at least 4\nmarks: at most 6", "BCDE"),
        ("items: 8", "ABCDEFGH"),
        ("items: 1", "F"),
        ("items: 3\ninclude: A, E, H\norder by: chapter, difficulty", "AEH"),
        ("items: 3\ninclude: A, C, D\norder by: marks", "DAC"),
    ],
)
def test_the_length_may_follow_from_other_rules(files, blueprint, paper):
    problem = load(*files(blueprint))
    assert "".join(problem.solution(finished(problem).best)["items"]) == paper


def test_an_impossible_blueprint_names_its_rules(cli, files):
    bank, rules = files("items: 4\napart: F, G\nitems where type = essay: 3\ninclude: A")
    status, out, _ = cli("solve", "exam", "--data", bank, "--blueprint", rules)
    assert status == 1 and len(re.findall("^UNMET", out, re.MULTILINE)) == 1
    assert re.findall(r"line (\d)", out) == ["2", "3"]


@pytest.mark.parametrize(
    "blueprint", ["items: 9", "marks: 99", "marks: 3\nmarks where type = essay: 5", "items: 0"]
)
def test_a_length_that_cannot_be_had_is_unmet(files, blueprint):
    problem = load(*files(blueprint))
    run = finished(problem, stall=5)
    assert run.solved is False and problem.solution(run.best)["unmet"]


def test_the_paper_is_written_as_csv_with_no_formula(cli, files, tmp_path):
    bank, rules = files("items: 2\ninclude: A")
    words = "--data", bank, "--blueprint", rules, "--save", tmp_path / "paper.csv", "--json"
    result = json.loads(cli("solve", "exam", *words)[1])
    assert result["solved"] and result["solution"]["items"] == ["A", "F"]
    with (tmp_path / "paper.csv").open(encoding="utf-8-sig") as file:
        assert list(csv.DictReader(file)) == [ITEMS["A"] | {"Text": "'=1+1"}, ITEMS["F"]]


def test_an_excluded_item_may_lack_figures(files):
    bank = BANK.replace("0.7,0.60", ",")
    with pytest.raises(InputError, match=r"row 7, column 'Discrimination'.*exclude the item"):
        load(*files("items: 1", bank))
    problem = load(*files("items: 1\ndifficulty: 0 to 1\nexclude where difficulty = blank", bank))
    assert problem.solution(finished(problem).best)["items"] == ["H"]


def test_a_bank_needs_no_ids_and_no_discrimination(files):
    problem = load(*files("items: 1\ndifficulty: 0.3", "topic;p-value\nx;0,2\nx;0,7\ny;0,3\n"))
    assert problem.solution(finished(problem).best)["items"] == ["3"]


@pytest.mark.parametrize(
    ("blueprint", "words"),
    [
        ("# nothing", "has no rules"),
        ("items: 2\nitmes: 3", "line 2: 'itmes: 3' is no rule"),
        ("items: lots", "line 1: .*must end in a colon and an amount"),
        ("items: 5 to 2", "smaller number first"),
        ("items where typ = essay: 1", "line 1: .*Did you mean 'Type'"),
        ("items where type = esay: 1", "no item has 'esay'.*'essay'"),
        ("items where essay: 1", "is no condition"),
        ("items where marks > many: 1", "needs one plain number"),
        ("items: 2\ninclude: Z", "line 2: .*no item 'Z'"),
        ("items: 2\nexclude", "line 2: .*`exclude: Q1, Q2`"),
        ("items: 2\naverage type: 1", "row 2, column 'Type'"),
        ("items: 2\nmaximise: marks\nminimise: exposure", "line 3: a blueprint has one aim"),
        ("difficulty: 0.5", "does not limit the paper's length"),
    ],
)
def test_a_bad_blueprint_is_named(files, blueprint, words):
    with pytest.raises(InputError, match=words):
        load(*files(blueprint))


def test_garbled_blueprints_load_or_are_refused(files):
    rng, refused = random.Random(0), 0
    words = [word for rule in RULES for word in re.findall(r"\w+|\S", rule)] + ["1e99", "-1"]
    for _ in range(300):
        rule = rng.choice(list(RULES)).split()
        rule[rng.randrange(len(rule))] = rng.choice(words)
        try:
            problem = load(*files(rng.choice(["", "items: 3\n"]) + " ".join(rule)))
            assert problem.solution(finished(problem, generations=1).best)["items"]
        except InputError:
            refused += 1
    assert 100 < refused < 295


def test_the_example_of_the_docs_is_met_and_a_run_resumes_exactly():
    assert BLUEPRINT in (Path(__file__).parents[3] / "docs/exam.md").read_text(encoding="utf-8")
    problem = pickle.loads(pickle.dumps(load()))
    (first := Run(api.plan(problem, {"generations": 60}), 3)).advance(20)
    (resumed := first.copy()).advance()
    whole = finished(problem, 3, generations=60)
    assert whole.solved and np.array_equal(resumed.state.genes, whole.state.genes)
    assert (np.diff(whole.state.genes) > 0).all()


def test_the_science_pool_reaches_its_proven_best(shared, tmp_path):
    (tmp_path / "rules.txt").write_text(restate(shared / "data/exam/science_blueprint.csv"))
    problem = load(shared / "data/exam/science_items.csv", tmp_path / "rules.txt")
    runs = [finished(problem, seed) for seed in range(10)]
    best = [run for run in runs if run.best_score == pytest.approx(0.61590969, abs=1e-8)]
    assert all(run.solved for run in runs) and len(best) >= 9
    assert sorted(int(item[2:]) for item in problem.solution(best[0].best)["items"]) == [
        *(3, 4, 14, 33, 81, 89, 127, 246, 263, 269, 382, 398, 408, 421, 428, 448, 473, 493),
        *(517, 542, 635, 660, 662, 752, 795, 797, 815, 818, 877, 905),
    ]
