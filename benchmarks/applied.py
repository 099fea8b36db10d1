"""The table reader, fault diagnosis and exam assembly: CPU seconds, and how often they are right.

    python -m benchmarks.applied [tables] [diagnosis] [study] [exam] [--shared FOLDER]

The folder, by default ../shared, holds Potter's model in data/diagnosis and TestDesign's science
pool in data/exam.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.science import restate
from mazega import api
from mazega.engine.run import Run
from mazega.problems.diagnosis import DiagnosisProblem
from mazega.problems.diagnosis.likelihood import log_likelihood
from mazega.problems.diagnosis.model import generate_model
from mazega.problems.diagnosis.reading import read_model
from mazega.problems.exam import load as load_exam
from mazega.problems.exam.generated import BLUEPRINT, generate_bank
from mazega.problems.exam.programme import Programme
from mazega.study.experiments.diagnosis import symptom_sets
from mazega.tables import read_table, write_table

LONG_PAPER = """\
items: 200
items per type: 20 to 90
marks: 800
marks per chapter: 120 to 150
difficulty: 0.6
cover knowledge: all
average exposure: at most 2
"""


def timed(function, *arguments):
    began = time.process_time()
    return function(*arguments), time.process_time() - began


def tables(data, scratch):
    def read(path):
        table = read_table(path)
        return table.numbers(range(len(table.header) - 1)), table.categories(len(table.header) - 1)

    rng, path = np.random.default_rng(0), scratch / "table.csv"
    for rows, columns, style in (
        (1000, 2000, "plain"),
        (10_000, 2000, "plain"),
        (10_000, 2000, "decimal commas"),
        (10_000, 2000, "quoted labels"),
        (1_000_000, 20, "plain"),
        (100_000, 2000, "plain"),
    ):
        label = '"class a"' if style == "quoted labels" else "a"
        lines = (",".join(f"{x:.4f}" for x in row) for row in rng.normal(size=(100, columns)))
        block = "".join(f"{line},{label}\n" for line in lines)
        head = "".join(f"x{column}," for column in range(columns)) + "class\n"
        if style == "decimal commas":
            head, block = (text.replace(",", ";").replace(".", ",") for text in (head, block))
        with path.open("w") as file:
            file.writelines([head, *[block] * (rows // 100)])
        seconds, peak = timed(read, path)[1], resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(
            f"{rows:,} x {columns:,}, {style}: {path.stat().st_size / 1e6:,.0f} MB in "
            f"{seconds:.2f} s; peak so far {peak / 1e3:,.0f} MB"
        )


def finish(problem, seeds):
    """Yield the finished run for each seed, and its seconds."""
    run = Run(api.plan(problem), 0)
    run.advance(1)
    for seed in seeds:
        run.restart(seed)
        yield run, timed(run.advance)[1]


def diagnosis(data, scratch):
    model = read_model(data / "diagnosis")
    published = read_table(data / "diagnosis/published_top3.csv").numbers([1, 2, 3])
    DiagnosisProblem(model, [0])
    problems, seconds = timed(lambda: [DiagnosisProblem(model, s) for s in symptom_sets(model, 0)])
    found = np.exp([problem.exact.log_likelihoods for problem in problems])
    error = np.abs(found / published - 1).max()
    print(f"exact search: {found.size:,} likelihoods in {seconds:.2f} s, worst error {error:.1e}")
    runs = [
        (run.solved, seconds)
        for index, problem in enumerate(problems)
        for run, seconds in finish(problem, range(10 * index, 10 * index + 10))
    ]
    solved, seconds = np.mean(runs, axis=0)
    print(f"defaults: {solved:.2%} of {len(runs):,} runs are best, in {1e3 * seconds:.2f} ms each")
    for disorders, symptoms in ((250, 100), (2500, 1000)):
        model, rows = generate_model(disorders, symptoms), []
        for seed, present in enumerate(symptom_sets(model, 0)[:20]):
            problem, exact = timed(DiagnosisProblem, model, present)
            [(run, seconds)] = finish(problem, [seed])
            log = log_likelihood(problem.case, problem.diagnosis(run.best))
            best = log >= problem.exact.log_likelihoods[0] - 1e-6
            rows.append((problem.exact.proven, exact, best, seconds))
        proven, exact, best, seconds = np.mean(rows, axis=0)
        print(
            f"{disorders:,} disorders, 20 patients: {proven:.0%} proven, in {exact:.2f} s; "
            f"evolution does as well in {best:.0%}, in {seconds:.2f} s"
        )


def study(data, scratch):
    command = [sys.executable, "-m", "mazega", "reproduce", "diagnosis", "--data"]
    command += [data / "diagnosis", "--out", scratch / "study", "--force"]
    subprocess.run([*command, "--runs", "1"], check=True, capture_output=True)  # compiles
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])
    print(f"reproduce diagnosis: {time.perf_counter() - began:.1f} s, {cpu:.1f} CPU s")


def best_mean(problem, mean):
    """Return the best mean of the aim by integer programming, and whether that was proven.

    This is Dinkelbach's iteration, from the mean of a known paper.
    """
    programme = Programme(problem.brief.rules, len(problem.bank))
    aim, mean = problem.sheet.aim[: len(problem.bank)], problem.sheet.sign * mean
    while True:
        result = programme.maximise(aim - mean, whole=True, seconds=20)
        if result.x is None or result.fun > -1e-7:
            return problem.sheet.sign * mean, result.success
        mean = np.average(aim, weights=result.x[: len(aim)].round())


def exam(data, scratch):
    pool, science = data / "exam/science_items.csv", restate(data / "exam/science_blueprint.csv")
    for size in (600, 10_000):
        bank = generate_bank(size)
        write_table(scratch / f"{size}.csv", bank.header, map(bank.row, range(size)))
    for name, bank, text, seeds in (
        ("science", pool, science, 100),
        ("science, with a difficulty", pool, f"{science}\ndifficulty: 0.5", 20),
        ("science, the hardest paper", pool, f"{science}\nmaximise: difficulty", 20),
        ("600 generated items", scratch / "600.csv", BLUEPRINT, 10),
        ("10,000 generated items", scratch / "10000.csv", BLUEPRINT, 10),
        ("200 of 10,000 items", scratch / "10000.csv", LONG_PAPER, 2),
    ):
        (scratch / "blueprint.txt").write_text(text)
        problem, loading = timed(load_exam, bank, scratch / "blueprint.txt")
        rows = [(run.solved, run.best_score, s) for run, s in finish(problem, range(seeds))]
        met, scores, seconds = np.array(rows).T
        best, proven = best_mean(problem, scores.max())
        print(
            f"{name}: loaded in {loading:.2f} s; of {seeds} seeds {met.sum():.0f} meet every rule "
            f"and {np.isclose(scores, best, 0, 1e-9).sum()} reach the "
            f"{'proven best' if proven else 'best known'}, {best:.5f} (mean {scores.mean():.5f}); "
            f"search {seconds.mean():.2f} s, at most {seconds.max():.2f} s",
            flush=True,
        )


def main():
    parts = {part.__name__: part for part in (tables, diagnosis, study, exam)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--shared", type=Path, default=Path(__file__).parents[2] / "shared")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in args.parts:
            parts[name](args.shared / "data", Path(scratch))


if __name__ == "__main__":
    main()
