import json
import math
import pickle
from itertools import product

import numpy as np
import pytest

from mazega import api
from mazega.engine.bits import pack
from mazega.engine.run import Run
from mazega.errors import InputError
from mazega.problems.diagnosis import DiagnosisProblem, load
from mazega.problems.diagnosis.exact import best_diagnoses
from mazega.problems.diagnosis.likelihood import general_objective, make_case, to_score
from mazega.problems.diagnosis.model import Model, generate_model, numbered
from mazega.problems.diagnosis.reading import read_model
from mazega.study.experiments.diagnosis import symptom_sets
from mazega.tables import read_table

PRIORS = "disorder,prior\nFlat battery,0.1\nEmpty tank,0.05\nBlown fuse,0.02\n"
STRENGTHS = (
    "symptom,Flat battery,Empty tank,Blown fuse\n"
    "Will not start,0.9,1,0.1\nLights out,0.8,0,0.9\nFuel lamp on,0,0.95,0\n"
)


def likelihood(model, present, disorders):
    """The formula, factor by factor."""
    total = math.prod(model.priors[j] / (1 - model.priors[j]) for j in disorders)
    for symptom, row in enumerate(model.strengths):
        if symptom in present:
            total *= 1 - math.prod(1 - (row[j] or 1e-7) for j in disorders)
        else:
            total *= math.prod(1 - row[j] if row[j] < 1 else 1e-7 for j in disorders)
    return total


def scores_of(objective, bits):
    points, scores = pack(bits.astype(np.uint8)), np.zeros(len(bits))
    if decoder := objective.decoder:
        genes, points = points, np.zeros((len(bits), decoder.width))
        decoder.decode(genes, points, decoder.table)
    objective.score(points, scores, objective.data)
    return scores


def random_case(rng, disorders):
    symptoms = rng.integers(1, 8)
    strengths = rng.random((symptoms, disorders))
    strengths[rng.random(strengths.shape) < rng.random()] = 0
    strengths[rng.random(strengths.shape) < 0.03] = 1
    priors = rng.uniform(0.001, rng.choice([0.05, 0.5, 0.95]), disorders)
    present = sorted(rng.permutation(symptoms)[: rng.integers(1, symptoms + 1)].tolist())
    return Model(numbered(disorders), numbered(symptoms), priors, strengths), present


@pytest.fixture
def folder(tmp_path):
    def write(priors=PRIORS, strengths=STRENGTHS):
        (tmp_path / "priors.csv").write_text(priors)
        (tmp_path / "Causal Strengths.CSV").write_text(strengths)
        return tmp_path

    return write


@pytest.mark.parametrize("disorders", [1, 9, 25, 32, 33, 130])
def test_both_kernels_agree_with_the_formula(disorders):
    rng = np.random.default_rng(disorders)
    model, present = random_case(rng, disorders)
    problem, bits = DiagnosisProblem(model, present), rng.random((30, disorders)) < 0.15
    bits[0] = False
    wanted = [likelihood(model, present, np.flatnonzero(row)) for row in bits]
    for objective in (problem.objective("bits", {}), general_objective(problem.case)):
        assert np.maximum(scores_of(objective, bits), 0) == pytest.approx(wanted, 1e-7, 1e-300)


def test_scores_keep_their_order_beyond_a_floats_range():
    scores = [to_score(log) for log in (-math.inf, -5000, -691, -689, 0, 689, 691, 5000)]
    assert scores == sorted(set(scores)) and scores[4] == 1 and math.isfinite(scores[-1])


def test_the_exact_search_agrees_with_trying_everything():
    rng = np.random.default_rng(0)
    for _ in range(150):
        model, present = random_case(rng, disorders := rng.integers(1, 13))
        case = make_case(model, present)
        everything = np.array(list(product((0, 1), repeat=disorders))[1:])
        wanted = np.sort(scores_of(general_objective(case), everything))[::-1][:3]
        ranking = best_diagnoses(case)
        assert ranking.proven
        assert np.exp(ranking.log_likelihoods) == pytest.approx(wanted, 1e-7, 0)
        found = [likelihood(model, present, diagnosis) for diagnosis in ranking.diagnoses]
        assert found == pytest.approx(wanted, 1e-7, 0)


def test_the_published_likelihoods_are_matched_and_evolution_finds_them(shared):
    model = read_model(shared / "data/diagnosis")
    published = read_table(shared / "data/diagnosis/published_top3.csv").numbers([1, 2, 3])
    problems = [DiagnosisProblem(model, present) for present in symptom_sets(model, 0)]
    found = np.exp([problem.exact.log_likelihoods for problem in problems])
    assert found.size == 3069 and np.abs(found / published - 1).max() < 1e-9
    hits = 0
    for seed, problem in enumerate(problems):
        (run := Run(api.plan(problem), seed)).advance()
        hits += abs(run.best_score / published[seed, 0] - 1) < 1e-9
    assert hits >= 0.995 * 1023


def test_solve_takes_names_and_prints_the_best_few(cli, folder):
    words = "solve", "diagnosis", "--data", folder(), "--symptoms", "will not START, 2", "--seed", 1
    status, out, _ = cli(*words)
    assert status == 0 and "Diagnosis: Flat battery\n" in out and "generated" not in out
    assert len(out.split("Disorders\n")[1].split("\n\n")[0].splitlines()) == 3
    result = json.loads(cli(*words, "--json")[1])
    assert result["solved"] and result["solution"]["disorders"] == ["Flat battery"]
    assert result["best"] == pytest.approx(0.9 * 0.8 * 0.1 / 0.9)


def test_the_generated_model_says_what_it_is_and_resumes(cli, tmp_path):
    saved = tmp_path / "a.run"
    cli("solve", "diagnosis", "--symptoms", "1,3", "--generations", 0, "--save", saved)
    status, out, _ = cli("solve", saved, "--generations", 5000)
    assert status == 0 and "Symptoms: 1, 3" in out and "benchmark, not medical knowledge" in out
    assert pickle.loads(pickle.dumps(load())).optimum == load().optimum


def test_a_case_too_large_to_prove_has_no_goal_but_a_ranking():
    problem = DiagnosisProblem(generate_model(600, 200), range(120))
    (run := Run(api.plan(problem, {"generations": 3}), 0)).advance()
    assert run.solved is None and "too large for an exact search" in problem.report(run.best)[3]
    logs = [entry["log_likelihood"] for entry in problem.solution(run.best)["ranking"]]
    assert len(logs) >= 3 and logs == sorted(logs, reverse=True)
    assert to_score(logs[-1]) <= run.best_score * (1 + math.copysign(1e-6, run.best_score))


def test_a_symptom_that_nothing_produces_is_called_unexplained(cli, folder):
    data = folder(strengths=STRENGTHS + "Smoke,0,0,0\n")
    assert (
        "does not explain Smoke"
        in cli("solve", "diagnosis", "--data", data, "--symptoms", "1,4")[1]
    )


@pytest.mark.parametrize(
    ("priors", "strengths"),
    [
        ("Prior;Fault;Note\n2%;blown fuse;x\n10%;Flat battery;y\n5%;Empty tank;z\n", STRENGTHS),
        ("disorder,prior\n2,0.05\n1,0.1\n3,0.02\n", STRENGTHS),
        (PRIORS, STRENGTHS.replace("Flat battery,Empty tank,Blown fuse", "d1,d2,d3")),
        (PRIORS, STRENGTHS.replace("Flat battery,Empty tank,Blown fuse", "1,2,3")),
        (PRIORS, STRENGTHS.removeprefix("symptom").replace("\n", ",remark\n")),
        (PRIORS.split("\n", 1)[1], "0.9,1,0.1\n0.8,0,0.9\n0,0.95,0\n"),
    ],
)
def test_the_two_files_are_matched_by_name_or_else_by_order(folder, priors, strengths):
    model = read_model(folder(priors, strengths))
    columns = dict(zip(map(str.lower, model.disorders), model.strengths.T.tolist(), strict=True))
    assert columns == {
        "flat battery": [0.9, 0.8, 0],
        "empty tank": [1, 0, 0.95],
        "blown fuse": [0.1, 0.9, 0],
    }
    assert model.priors[model.disorders.index("Empty tank")] == 0.05


@pytest.mark.parametrize(
    ("priors", "strengths", "symptoms", "words"),
    [
        (PRIORS.replace("0.05", "1"), STRENGTHS, "1", "row 3, column 'prior': a prior must lie"),
        (PRIORS, STRENGTHS.replace("0.8", "8"), "1", "row 3, column 'Flat battery'.*0 to 1"),
        (PRIORS, STRENGTHS.replace("0.95", ""), "1", "row 4, column 'Empty tank'.*missing"),
        (PRIORS.replace("fuse", "bulb"), STRENGTHS, "1", "no column of its own for 'Blown bulb'"),
        (PRIORS.replace("Blown fuse", "empty_tank"), STRENGTHS, "1", "of its own for 'empty_tank'"),
        (PRIORS + "Rust,0.3\n", STRENGTHS, "1", "3 columns.*4 disorders.*'Rust'"),
        (PRIORS, STRENGTHS, "smoke", "no symptom 'smoke'. Choose from 'Will not start'"),
        (PRIORS, STRENGTHS, "4", "no symptom '4'"),
        (PRIORS, STRENGTHS, None, "Name the symptoms"),
    ],
)
def test_bad_input_is_named(folder, priors, strengths, symptoms, words):
    with pytest.raises(InputError, match=words):
        load(folder(priors, strengths), symptoms)


def test_data_must_be_a_folder_with_both_files(tmp_path):
    for path, words in ((tmp_path, "no priors.csv"), (tmp_path / "x", "must be a folder")):
        with pytest.raises(InputError, match=words):
            load(path, "1")
