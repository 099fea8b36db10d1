"""Measure how few ratings find a favourite, and how soon the next screen appears.

Run it as `python -m benchmarks.clothing`. All raters are simulated.
"""

import os
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.driver import Driver
from mazega import api
from mazega.choosing.saving import Keeper
from mazega.choosing.session import Session
from mazega.cli.console import print_table
from mazega.engine.run import Run
from mazega.gui.choose.screen import ChooseScreen
from mazega.gui.window import Window
from mazega.problems.clothing.bundled import GARMENTS, deal_garments
from mazega.problems.clothing.raters import TASTES, TOP_SHARE, simulate_rater
from mazega.problems.clothing.reading import read_catalogue
from mazega.tables import write_table

SCREENS = 30


def ratings_needed(raters):
    """Count ratings up to and including the first of a rater's top 2%."""
    rows = []
    for name, preset in (("with the fit", "default"), ("plain breeding", "source")):
        kinds, counts, whole = [], [], []
        for number in range(raters):
            run = Run(api.plan("clothing", {"rater": number, "preset": preset}), number)
            run.advance()
            assert run.solved
            kinds.append(run.plan.problem.solution(run.best)["taste"])
            counts.append(run.state.clock.best_evaluation)
            whole.append(run.evaluations)
        counts, kinds = np.array(counts), np.array(kinds)
        error = counts.std() / raters**0.5
        means = [np.median(counts), np.mean(whole), *(counts[kinds == k].mean() for k in TASTES)]
        rows.append([name, f"{counts.mean():.1f} ± {error:.1f}", *(f"{m:.1f}" for m in means)])
    browsing = (GARMENTS + 1) / (TOP_SHARE * GARMENTS + 1)
    print(f"Ratings until a top 2% garment, {raters} simulated raters. Browsing: {browsing:.1f}.")
    print_table(["", "mean", "median", "whole screens", *TASTES], rows)


def write_catalogue(path, garments, further_parts):
    """Write dresses of our own kind, with further parts of ten categories each."""
    dealt, rng = deal_garments(min(garments, 10_000), seed=1), np.random.default_rng(1)
    header = [*dealt.parts, *(f"detail {index}" for index in range(further_parts))]
    rows = (
        [*dealt.describe(row % len(dealt)).values(), *rng.choice([*"abcdefghij"], further_parts)]
        for row in range(garments)
    )
    write_table(path, header, rows)


def next_screen(folder, garments, further_parts):
    """Time from the Enter key to the drawn frame: breeding, saving and six sketches."""
    write_catalogue(folder / "catalogue.csv", garments, further_parts)
    began = time.perf_counter()
    catalogue = read_catalogue(folder / "catalogue.csv")
    reading = time.perf_counter() - began
    keeper = Keeper(Session(catalogue, 1, {}), folder / f"{garments}-{further_parts}.json")
    rater, window = simulate_rater(catalogue, 0), Window("mazega")
    window.native.size = (1280, 800)
    window.screen = ChooseScreen(window.ui, keeper)
    driver, wall, cpu = Driver(window), [], []
    driver.settle()
    for _ in range(SCREENS):
        driver.key(*(f"{rater.ratings[garment]:.0f}" for garment in keeper.session.unrated()))
        began, used = time.perf_counter(), time.thread_time()
        driver.key("Enter")
        wall.append(time.perf_counter() - began)
        cpu.append(time.thread_time() - used)
    assert len(keeper.session.pages) == SCREENS + 1
    window.close()
    times = (reading, np.median(wall), max(wall), np.median(cpu), max(cpu))
    return [f"{garments:,}", str(catalogue.bits), *(f"{1000 * t:.0f}" for t in times)]


def main():
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    for raters in (500, 4000):
        ratings_needed(raters)
    with tempfile.TemporaryDirectory() as folder:
        sizes = ((200, 0), (10_000, 0), (10_000, 8), (100_000, 8))
        rows = [next_screen(Path(folder), *size) for size in sizes]
    print(f"\nMilliseconds to the next screen, over {SCREENS} screens")
    print_table(["garments", "bits", "reading", "median", "worst", "CPU median", "CPU worst"], rows)


if __name__ == "__main__":
    main()
