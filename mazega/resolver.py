"""From a problem and the user's settings to a plan.

Settings come in layers, each over the last: the operators' own, the problem's coding, the
algorithm's own, the problem's preset, and the user's.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from mazega.catalog import ALGORITHMS, AUTO, OPERATORS
from mazega.engine.genome import Genome
from mazega.engine.jit import Kernel
from mazega.engine.loop import Stop
from mazega.engine.parts import RANDOMISE, Algorithm, Operator, Part
from mazega.engine.plan import Plan, Staged
from mazega.engine.problem import Problem
from mazega.engine.state import Array, Settings
from mazega.errors import InputError
from mazega.settings import SEARCH, option

MAX_BYTES = 2 * 10**9
"""The most that one population's chromosomes may take."""

_EARLY_STOPS = Stop.GOAL | Stop.STALL | Stop.FINISHED
_CODING = ("bits", "precision", "encoding")
_BUDGETS = {"generations": Stop.GENERATIONS, "evaluations": Stop.EVALUATIONS, "stall": Stop.STALL}


def fitting(problem: Problem, name: str) -> Algorithm | None:
    """Return the form of a named algorithm that works on the problem, if there is one."""
    entry = ALGORITHMS[name]
    if entry.family and entry.family != problem.family:
        return None
    found = entry.load()
    forms = {form.genome: form for form in (found if isinstance(found, tuple) else (found,))}
    return next((form for genome, form in forms.items() if genome in problem.genomes), None)


def algorithms_for(problem: Problem) -> list[str]:
    """Name the algorithms that work on the problem."""
    return [name for name in ALGORITHMS if fitting(problem, name)]


def operators_for(role: str, genome: str) -> list[str]:
    """Name the operators of one role that work on a kind of genome."""
    return [name for name, entry in OPERATORS[role].items() if genome in entry.load().genomes]


def amended(settings: Settings, changes: Settings) -> dict[str, Any]:
    """Return a plan's settings with changes, less those that only a replaced operator used."""
    kept = dict(settings)
    for role, operators in OPERATORS.items():
        if role in settings and role in changes:
            old, new = (operators[layer[role]].load().settings for layer in (settings, changes))
            kept = {key: value for key, value in kept.items() if key not in old or key in new}
    return kept | dict(changes)


def resolve(problem: Problem, given: Settings, interactive: bool) -> Plan:
    """Make the plan for checked settings of the search. See `api.plan`."""
    given = dict(given)
    source = given.pop("preset", None) == "source"
    name, algorithm = _choose_algorithm(problem, given.pop("algorithm", None), source)
    settings, unused = _layer(problem, name, algorithm, source, given)
    if not interactive and (obstacles := problem.obstacles(given | settings)):
        raise InputError(obstacles[0])
    if unused:
        raise InputError(_why_unused(unused[0], problem, name, algorithm))
    _check_together(settings)
    endless = settings["generations"] is None and settings["evaluations"] is None
    if settings["keep_going"] and endless and not interactive:
        raise InputError(
            f"--keep-going would never end: give {name} --generations or --evaluations."
        )

    objective = problem.objective(algorithm.genome, settings)
    genome = objective.genome
    settings = {key: value(genome) if callable(value) else value for key, value in settings.items()}
    _check_size(settings["population"], max(genome.width, getattr(objective.decoder, "width", 0)))
    if algorithm.check:
        algorithm.check(settings)

    ignored = Stop(0) if algorithm.stops_at_goal else Stop.GOAL
    if settings["keep_going"]:
        ignored = _EARLY_STOPS
    for budget, reason in _BUDGETS.items():
        if interactive and budget not in given:
            ignored |= reason
    routines = algorithm.opening, algorithm.generation, algorithm.closing, algorithm.rescoring
    opening, generation, closing, rescoring = (
        tuple(_steps(parts, settings, genome)) for parts in routines
    )
    plan = Plan(
        problem,
        objective,
        algorithm,
        frozendict(settings),
        opening,
        generation,
        closing,
        rescoring,
        _initial(genome, settings),
        ignored,
    )
    sequel = None
    for phase in reversed(problem.sequels(algorithm.genome, settings)):
        sequel = replace(
            plan,
            objective=phase.objective,
            settings=frozendict({**settings, **phase.settings}),
            generation=generation if phase.steps is None else tuple(map(Staged, phase.steps)),
            sequel=sequel,
        )
    return replace(plan, sequel=sequel) if sequel else plan


def _choose_algorithm(problem: Problem, name: str | None, source: bool) -> tuple[str, Algorithm]:
    if source and problem.source_algorithm is None:
        raise InputError(f"No source text gives settings for {problem.name}. Drop --preset.")
    if name is None or name == AUTO:
        name = (source and problem.source_algorithm) or problem.algorithm
    algorithm = fitting(problem, name)
    if algorithm is None:
        others = ", ".join(algorithms_for(problem))
        raise InputError(f"--algorithm {name} cannot work on {problem.name}. These can: {others}.")
    return name, algorithm


def _layer(
    problem: Problem, name: str, algorithm: Algorithm, source: bool, given: Settings
) -> tuple[dict[str, Any], list[str]]:
    """Return the settings that are used, and the names of the given ones that are not."""
    coding = problem.coding(algorithm.genome, name)
    goal = problem.optimum
    if goal is not None:
        goal += -problem.tolerance if problem.maximise else problem.tolerance
    common = dict.fromkeys(_BUDGETS) | {"goal": goal, "keep_going": False, "initial": ()}
    own = {k: v for k, v in algorithm.settings.items() if k not in _CODING or k in coding}
    if "bits" in given and "precision" in given:
        raise InputError("--bits and --precision both set the chromosome's length. Give one.")
    if given.get("evaluations") is not None:  # then a default of generations must not cut it short
        given = {"generations": None, **given}

    settings: dict[str, Any] = {}
    for layer in (common, coding, own, problem.preset(name, source), given):
        if layer.get("bits") is not None or layer.get("precision") is not None:
            settings.update(bits=None, precision=None)
        settings.update(layer)

    used, defaults = {*common, *coding, *own}, {}
    roles = [role for role in OPERATORS if role in own]
    for role in roles:
        used -= OPERATORS[role][own[role]].load().settings.keys()
    for role in roles:
        operator = OPERATORS[role][settings[role]].load()
        if algorithm.genome not in operator.genomes:
            raise InputError(
                f"{option(role)} {settings[role]} cannot work on {name}'s {algorithm.genome}. "
                f"These can: {', '.join(operators_for(role, algorithm.genome))}."
            )
        defaults.update(operator.settings)
    used |= defaults.keys()
    settings = defaults | settings
    unset = {key for key in _CODING if settings.get(key) is None}
    kept = {key: settings[key] for key in SEARCH if key in used and key not in unset}
    return {"algorithm": name} | kept, [key for key in given if key not in used]


def _why_unused(key: str, problem: Problem, name: str, algorithm: Algorithm) -> str:
    for role in OPERATORS.keys() & algorithm.settings.keys():
        names = operators_for(role, algorithm.genome)
        if users := [n for n in names if key in OPERATORS[role][n].load().settings]:
            return f"{option(key)} is used only with {option(role)} {' or '.join(users)}."
    return (
        f"{option(key)} is not used by {name}, which runs on {problem.name}. "
        "Leave it out, or choose an --algorithm that uses it."
    )


def _check_together(settings: Settings) -> None:
    population = settings["population"]
    if settings.get("elite", 0) >= population:
        raise InputError(
            f"--elite {settings['elite']} leaves no room for children in a population of "
            f"{population}. Make it smaller."
        )
    if "pressure" in settings:
        limit = population if settings.get("selection") == "nonlinear-rank" else 2
        if settings["pressure"] > max(limit, 2):
            raise InputError(f"--pressure must be from 1 to {max(limit, 2)} with this selection.")


def _check_size(population: int, width: int) -> None:
    if (needed := 8 * population * width) > MAX_BYTES:
        raise InputError(
            f"{population:,} chromosomes of this length take {needed / 1e9:,.1f} GB, and the "
            f"limit is {MAX_BYTES / 1e9:g} GB. Lower --population or shorten the chromosome."
        )


def _initial(genome: Genome, settings: Settings) -> Array:
    chromosomes = settings["initial"]
    if len(chromosomes) > settings["population"]:
        raise InputError(
            f"--initial has {len(chromosomes)} chromosomes, more than --population "
            f"{settings['population']}."
        )
    rows: Array = np.zeros((len(chromosomes), genome.width), genome.dtype)
    for index, chromosome in enumerate(chromosomes):
        try:
            rows[index] = genome.parse(chromosome)
        except InputError as error:
            raise InputError(f"--initial, chromosome {index + 1}: {error}") from None
    return rows


def _steps(
    parts: Iterable[Part], settings: Settings, genome: Genome, role: str = ""
) -> Iterator[Staged]:
    for part in parts:
        if isinstance(part, Kernel):
            yield Staged(part, role)
        elif isinstance(part, Operator):
            yield from _steps(part.parts, settings, genome, part.role)
        elif part == RANDOMISE:
            yield Staged(genome.randomise, role)
        elif isinstance(part, str):
            yield from _steps([OPERATORS[part][settings[part]].load()], settings, genome)
        else:
            yield from _steps(part(settings), settings, genome, role)
