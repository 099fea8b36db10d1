"""The one table of settings. It feeds the options, study files, Python keywords and sliders."""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from mazega.catalog import ALGORITHMS, AUTO, OPERATORS
from mazega.errors import InputError, did_you_mean
from mazega.values import Choice, Flag, Items, Kind, Number, Position, Positions, Text

MAX_SEED = 2**63 - 1


class Setting(NamedTuple):
    """A setting's range, the unit that `--help` shows, and what it does."""

    kind: Kind
    unit: str
    help: str
    optional: bool = False  # "none" switches it off
    live: bool = False  # a run can change it between generations


def _count(low: int, high: int) -> Number:
    return Number(low, high, whole=True)


def _rate(text: str) -> Setting:
    return Setting(Number(0, 1), "CHANCE", text, live=True)


def _operator(role: str, text: str) -> Setting:
    return Setting(Choice(tuple(OPERATORS[role])), "NAME", text, live=True)


def _budget(low: int, text: str) -> Setting:
    return Setting(_count(low, 10**15), "N", text, optional=True, live=True)


SEARCH = {
    "algorithm": Setting(Choice((AUTO, *ALGORITHMS)), "NAME", "How the search works."),
    "preset": Setting(
        Choice(("default", "source")),
        "NAME",
        "`source` takes the algorithm and settings of the problem's source text.",
    ),
    "seed": Setting(_count(0, MAX_SEED), "N", "The same seed gives the same run."),
    "population": Setting(
        _count(1, 10_000_000),
        "N",
        "Individuals in a generation. More keep more variety, but each generation costs more.",
    ),
    "bits": Setting(
        _count(1, 100_000_000),
        "N",
        "The whole chromosome's length. In a maze two bits are a move, so it must hold the route.",
    ),
    "precision": Setting(
        Number(1e-300), "STEP", "Sets the bits, so that a variable's values are this close."
    ),
    "encoding": Setting(
        Choice(("binary", "gray", "log", "gray-log")),
        "NAME",
        "How bits become numbers. In Gray code, neighbouring numbers differ in one bit.",
    ),
    "initial": Setting(Items(), "A,B,...", "Chromosomes to start from. The rest are random."),
    "selection": _operator("selection", "How parents are picked. The fitter get better odds."),
    "tournament_size": Setting(
        _count(1, 10_000),
        "N",
        "Rivals in a tournament. More favour the fittest, and lose variety sooner.",
        live=True,
    ),
    "pressure": Setting(
        Number(1, 10_000),
        "TIMES",
        "In rank selection, the best individual's odds as a multiple of the average.",
        live=True,
    ),
    "best_share": Setting(
        Number(1e-9, 1), "CHANCE", "In geometric selection, the best individual's odds.", live=True
    ),
    "fitness_offset": Setting(
        Number(),
        "NUMBER",
        "Added to fitness under roulette. A larger one evens out the odds.",
        live=True,
    ),
    "crossover": _operator("crossover", "How two parents' genes are mixed."),
    "crossover_rate": _rate(
        "The chance that a pair of parents swap genes. Otherwise their children are copies."
    ),
    "cuts": Setting(_count(1, 10_000), "N", "Cuts in multi-point crossover.", live=True),
    "mutation": _operator("mutation", "How a child is changed at random."),
    "mutation_rate": _rate(
        "The chance that each bit or gene of a child changes. "
        "Too little and the population stalls; too much and it forgets."
    ),
    "individual_rate": _rate("The chance that a child is mutated, where whole children are."),
    "inversion_rate": _rate("The chance that a stretch of a child is reversed."),
    "eta": Setting(
        Number(0, 1e6), "NUMBER", "Polynomial mutation's index. Higher is finer.", live=True
    ),
    "shape": Setting(
        Number(0, 100), "NUMBER", "How fast non-uniform mutation's steps shrink.", live=True
    ),
    "elite": Setting(
        _count(0, 10_000_000),
        "N",
        "How many of the fittest pass on unchanged, so that the best is never lost.",
        live=True,
    ),
    "gap": Setting(
        Number(0, 1), "SHARE", "Children a generation, as a share of the population.", live=True
    ),
    "reinsertion": _operator("reinsertion", "Whose places the children take, given a gap."),
    "insertion_rate": Setting(
        Number(0, 1), "SHARE", "The share of children, best first, that get a place.", live=True
    ),
    "inertia": Setting(Number(0, 2), "SHARE", "The speed that a particle keeps.", live=True),
    "pull": Setting(
        Number(0, 10), "NUMBER", "A particle's pull to its own and the swarm's best.", live=True
    ),
    "candidates": Setting(
        _count(1, 100),
        "N",
        "Clothing: children bred for each place on a screen. "
        "A fit to the ratings picks among them; 1 is plain breeding.",
    ),
    "climb": Setting(
        _count(0, 10**6),
        "N",
        "Features: end with hill climbs, until N rounds bring no gain. 0 leaves them out.",
    ),
    "least_gain": Setting(
        Number(0), "SCORE", "Features: a smaller rise of the best score is no gain to --stall."
    ),
    "generations": _budget(0, "Stop after this generation. The random first one is 0."),
    "evaluations": _budget(1, "Stop after scoring this many individuals."),
    "stall": _budget(1, "Stop after this many generations without gain."),
    "goal": Setting(
        Number(),
        "SCORE",
        "Stop at this score or better. By default it is the known optimum, less a tolerance.",
        optional=True,
        live=True,
    ),
    "keep_going": Setting(Flag(), "", "Run the whole budget, solved or stalled.", live=True),
}

PROBLEM = {
    "start": Setting(Position(), "R,C", "Mazes: Bob's cell, from 0 at the top left."),
    "exit": Setting(Positions(), "R,C", "Mazes: an exit. Repeat it for several."),
    "wall": Setting(Text(), "SYMBOLS", "Mazes: the symbols that are walls, where it is unclear."),
    "dimensions": Setting(_count(1, 100_000), "N", "Functions: the number of variables."),
    "data": Setting(Text(), "PATH", "Diagnosis, features, exam, clothing: your own data."),
    "symptoms": Setting(Items(), "A,B,...", "Diagnosis: those present, by number or name."),
    "label": Setting(Text(), "COLUMN", "Features: the class column. By default the last."),
    "criterion": Setting(
        Choice(("adjusted", "1", "2", "3", "polling", "voting", "wrapper")),
        "NAME",
        "Features: how columns are scored. The default, adjusted, is 1 less what luck gives.",
    ),
    "features": Setting(_count(1, 1_000_000), "N", "Features: choose exactly this many columns."),
    "most_features": Setting(_count(1, 1_000_000), "N", "Features: choose at most this many."),
    "classifier": Setting(
        Choice(("bp", "rbf", "none")), "NAME", "Features: the network that measures accuracy."
    ),
    "blueprint": Setting(Text(), "FILE", "Exam: the rules that the paper must meet."),
    "parts": Setting(Items(), "A,B,...", "Clothing: the columns that describe a garment."),
    "rater": Setting(_count(0, MAX_SEED), "N", "Clothing: which simulated rater judges."),
}

SETTINGS = SEARCH | PROBLEM


def option(name: str) -> str:
    """Return a setting's name on the command line."""
    return "--" + name.replace("_", "-")


def check_setting(name: str, value: Any) -> Any:
    """Return a setting's value, read from text or from Python, or raise InputError."""
    setting = SETTINGS[name]
    if setting.optional and (value is None or str(value).strip().lower() == "none"):
        return None
    try:
        return setting.kind.read(value)
    except TypeError, ValueError, OverflowError:
        shown = repr(value) if len(repr(value)) < 60 else f"{repr(value)[:56]}..."
        names = setting.kind.names if isinstance(setting.kind, Choice) else ()
        message = f"{option(name)} must be {setting.kind.wanted}, not {shown}."
        raise InputError(f"{message} {did_you_mean(str(value), names, '')}".rstrip()) from None


def check_settings(given: Mapping[str, Any]) -> dict[str, Any]:
    """Check every name and value. None leaves a setting alone, unless it can be switched off."""
    checked = {}
    for key, value in given.items():
        name = key.replace("-", "_")
        if name not in SETTINGS:
            hint = did_you_mean(name, SETTINGS, "See `mazega solve --help`.")
            raise InputError(f"There is no setting {key!r}. {hint}")
        if value is not None or SETTINGS[name].optional:
            checked[name] = check_setting(name, value)
    return checked


def draw_seed() -> int:
    """Draw a seed that is short enough to note down."""
    return int.from_bytes(os.urandom(4)) % 1_000_000
