"""Every reader and every export, called in this process. A job is prepared, then measured."""

from functools import partial

from benchmarks import maze_files
from benchmarks.wide.inputs import SEED
from benchmarks.wide.meter import measure, print_costs
from mazega import api
from mazega.choosing.saving import Keeper, resume
from mazega.choosing.session import Session
from mazega.draw import export, landscape
from mazega.draw.garments.favourites import favourites_sheet, save_sheet
from mazega.historyfile import HistoryFile
from mazega.maze.formats import read_maze, read_scenarios, write_maze
from mazega.maze.generators import generate
from mazega.problems.clothing.reading import open_catalogue
from mazega.runfile import load_run, save_run
from mazega.study.bench import Bench
from mazega.study.bench.folder import write_outcome
from mazega.study.bench.study_file import read_study
from mazega.study.design import Study
from mazega.tables import write_table


def finished(target, **settings):
    run = api.start(target, {"seed": SEED, **settings})
    run.advance()
    return run


def mazes(inputs):
    maze = generate("perfect", inputs.side(511), inputs.side(511), SEED)
    for name in maze_files.OURS:
        write = partial(write_maze, maze, inputs.folder / name)
        write()
        yield f"write maze, {name}", write
    for name in (*maze_files.OURS, *maze_files.FOREIGN):
        if name in maze_files.FOREIGN:
            maze_files.FOREIGN[name](maze, inputs.folder / name)
        yield f"read maze, {name}", partial(read_maze, inputs.folder / name)
    yield "read 1,000 scenarios", partial(read_scenarios, inputs.scenarios)


def tables(inputs):
    for name, problem, settings in (
        ("features, 200 columns", "features", inputs.features),
        ("features, 5,000 rows", "features", inputs.long_features),
        ("diagnosis, 300 disorders", "diagnosis", inputs.diagnosis),
        ("exam, 2,000 items", "exam", inputs.exam),
        ("clothing, 1,000 garments", "clothing", inputs.clothing),
    ):
        yield f"read and plan {name}", partial(api.plan, problem, settings)
    run = finished("exam", generations=1, **inputs.exam)
    yield (
        "write exam paper",
        lambda: write_table(inputs.folder / "paper.csv", *run.plan.problem.table(run.best)),
    )


def runs(inputs):
    folder, scale = inputs.folder, inputs.scale
    run = finished("sphere", population=10_000 * scale, generations=2)
    save_run(run, folder / "saved.run")
    yield "write run, 10,000 individuals", partial(save_run, run, folder / "saved.run")
    yield "read run, 10,000 individuals", partial(load_run, folder / "saved.run")

    history = HistoryFile()
    history.add(
        api.start("bob", {"seed": SEED, "keep_going": True, "generations": 10**9}).record(
            10_000 * scale
        )
    )
    yield "write history, 10,000 generations", partial(history.write, folder / "history.csv")

    run = finished(inputs.maze)
    for suffix in ("png", "gif"):
        yield f"draw maze run, {suffix}", partial(export.save_picture, run, folder / f"a.{suffix}")
    run = finished("shubert", generations=1000 * scale, keep_going=True)
    for suffix in ("png", "svg", "pdf"):
        draw = partial(landscape.save_picture, run, folder / f"b.{suffix}")
        yield f"draw 1,000 generations, {suffix}", draw


def studies(inputs):
    folder, rates = inputs.folder, [k / 1000 for k in range(1, 3 * inputs.scale + 1)]
    (folder / "study.toml").write_text(f"targets = {['bob'] * 1000 * inputs.scale}")
    yield "read study, 1,000 targets", partial(read_study, folder / "study.toml")
    study = Study(["bob"], {"generations": 20}, {"mutation_rate": rates}, 200, SEED)
    bench = Bench(study, folder / "report")
    bench.run(1)
    yield "write report, 3 rows", partial(write_outcome, bench.outcome, folder / "report")


def choices(inputs):
    session = Session(open_catalogue(inputs.clothing["data"]), SEED, {})
    session.prepare()
    for _ in range(10 * inputs.scale):
        for garment in session.unrated():
            session.rate(garment, 1 + garment % 5)
        session.advance()
    path = inputs.folder / "ratings.choices"
    save = partial(Keeper(session, path).save_as, path)
    save()
    yield "write choices, 10 screens of 1,000 garments", save
    yield "read choices, 10 screens of 1,000 garments", partial(resume, path)
    sheet = partial(favourites_sheet, session.catalogue, session.favourites())
    yield "draw favourites", lambda: save_sheet(sheet(), inputs.folder / "favourites.png")


def silently(job):
    """Drop the result, which need not travel back from the fork."""
    job()


def warm_costs(usual, large):
    usual()  # loads the libraries and kernels
    return [measure(partial(silently, job)) for job in (usual, large)]


def rows(sizes, only):
    for group in (mazes, tables, runs, studies, choices):
        for (name, usual), (_, large) in zip(*map(group, sizes), strict=True):
            if only in name:
                # In a fork of its own: matplotlib's open fonts break in a process that has forked.
                both = measure(partial(warm_costs, usual, large))
                yield name, *(both.value if both else [None])


def report(sizes, only):
    print_costs(
        "Readers and exports: CPU time, and the memory that they add. Mazes are 511 × 511 cells, "
        "or 41 × 41 where a run is drawn. Ten times is in cells, or the number in the row's name.",
        "File",
        rows(sizes, only),
    )
