"""Every command, each in a new interpreter, start-up included."""

import os
import subprocess
import sys

from benchmarks.wide.meter import MEGABYTE, PATIENCE, Cost, print_costs
from mazega.catalog import STUDIES
from mazega.settings import option

# A process inherits its parent's peak memory, so a small one stands in between.
LAUNCHER = f"""
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL, timeout={PATIENCE})
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(status, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""
FIRST_FRAME = """
import os, sys, pygame
from mazega.cli import main
class Closing(pygame.Window):
    def flip(self):
        os._exit(0)
pygame.Window = Closing
sys.exit(main())
"""
SIZELESS = {"--help": ["--help"], "list": ["list"], "solve bob": ["solve", "bob"]}


def options(settings):
    return [word for name, value in settings.items() for word in (option(name), value)]


def commands(inputs):
    scale, folder, side = inputs.scale, inputs.folder, inputs.side(511)
    tracing = ["bob", "--trace", "--keep-going"]
    benching = ["bench", "fork", "--runs", 1000 * scale]
    making = ["maze", "new", folder / "new.maze", "--force"]
    solving = {
        "solve, a 41 × 41 maze": [inputs.maze],
        "solve, a 301 × 301 map": [inputs.map],
        "solve schwefel, 13 dimensions": ["schwefel", "--dimensions", 13 * scale],
        "solve --trace, 10 generations": [*tracing, "--generations", 10 * scale],
        "solve FILE.py, 10 variables": [inputs.python],
        "solve diagnosis, 300 disorders": ["diagnosis", *options(inputs.diagnosis)],
        "solve features, 200 columns": ["features", *options(inputs.features)],
        "solve exam, 2,000 items": ["exam", *options(inputs.exam)],
        "solve clothing, 1,000 garments": ["clothing", *options(inputs.clothing)],
    }
    data = {name: options(inputs.studied.get(name, {})) for name in STUDIES}
    choosing = ["choose", "--save", folder / "own.choices", "--force", *options(inputs.clothing)]
    return {name: ["solve", *words, "--seed", 1] for name, words in solving.items()} | {
        "bench, 1,000 runs": benching,
        "bench --out, 1,000 runs": [*benching, "--out", folder / "out"],
        **{
            f"reproduce {name}, 1 run": ["reproduce", name, "--runs", scale, *data[name]]
            for name in STUDIES
        },
        "maze new, 511 × 511": [*making, "--size", f"{side}x{side}"],
        "maze info, 301 × 301": ["maze", "info", inputs.map],
        "maze convert, 301 × 301": ["maze", "convert", inputs.map, folder / "map.png", "--force"],
        "choose --terminal, 10 screens": [*choosing, "--terminal", "--picture", folder / "own.png"],
        "first frame: choose, 1,000 garments": choosing,
        "first frame: mazega, 301 × 301": [inputs.map],
        "first frame: edit, 301 × 301": ["edit", inputs.map],
    }


def cost(name, words, inputs):
    program = ["-c", FIRST_FRAME] if name.startswith("first frame") else ["-m", "mazega"]
    own = dict.fromkeys(("XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CONFIG_HOME"), str(inputs.folder))
    done = subprocess.run(
        [sys.executable, "-S", "-c", LAUNCHER, sys.executable, *program, *map(str, words)],
        input="3 5 1 4 2 2\n" * 10 * inputs.scale,
        env=os.environ | own | {"SDL_VIDEODRIVER": "dummy"},
        capture_output=True,
        text=True,
    )
    status, *figures = done.stdout.split() or [None]
    if status not in ("0", "1") or "Traceback" in done.stderr:  # 1 is a missed goal
        print(f"{name}: {done.stderr[-300:]}", file=sys.stderr)
        return None
    return Cost(float(figures[0]), float(figures[1]) / MEGABYTE)


def rows(sizes, only):
    lists = [commands(inputs) for inputs in sizes]
    sized = {name: [each[name] for each in lists] for name in lists[0]}
    for name, lines in ({name: [words] for name, words in SIZELESS.items()} | sized).items():
        if only in name:
            cost(name, lines[0], sizes[0])  # may compile, which startup.py times
            yield name, *(cost(name, *pair) for pair in zip(lines, sizes, strict=False))


def report(sizes, only):
    print_costs(
        "Commands: CPU time on all cores and the process's whole memory, start-up included. "
        "Ten times is in cells, or the number in the row's name.",
        "Command",
        rows(sizes, only),
    )
