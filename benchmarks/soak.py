"""Drives the real window with seeded random events, then lets it evolve flat out.

    python -m benchmarks.soak [--events 100000] [--minutes 10] [--seed 1] [--home DIR]

It reports crashes, the longest frame and memory, and ends with status 1 after a crash or a freeze.
Memory in use depends on the maze, the population and the window's size that chance has led to. So
at each tenth the window is also brought to one same state, at rest, where only a leak would show.
It works in a scratch home folder, and writes nowhere else. The window is unseen unless
SDL_VIDEODRIVER names a driver. A seed fixes the random draws; since background work takes as long
as it takes, two soaks with one seed can still part ways.
"""

import argparse
import faulthandler
import os
import random
import sys
import tempfile
import threading
import time
import traceback
from collections import Counter, deque
from pathlib import Path

import psutil

from benchmarks.driver import Driver
from mazega.gui.app import TABS, App
from mazega.gui.document import Document
from mazega.gui.file_dialog import FileDialog
from mazega.gui.watch.playback import FLAT_OUT
from mazega.gui.window import Window
from mazega.maze.bundled import open_maze
from mazega.maze.formats import format_maze, write_maze
from mazega.maze.generators import generate

FREEZE_SECONDS = 2
WORDS = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "12",
    "40",
    "70",
    "141",
    "600",
    "0.5",
    "0.001",
    "-1",
    "1e9",
    "nan",
    "inf",
    "1,5",
    "x",
    "迷路",
    "<b>%s",
    "0110",
    "11",
    "２",
]
KEYS = [
    "Tab",
    "Shift+Tab",
    "Enter",
    "Esc",
    "Space",
    "Up",
    "Down",
    "Left",
    "Right",
    "Home",
    "End",
    "Backspace",
    "Delete",
    "Ctrl+A",
]
SIZES = [(1024, 640), (1280, 800), (1280, 800), (1025, 1111), (1920, 1080), (2400, 641)]


class Monkey(Driver):
    """A driver that counts its events and times its frames."""

    def __init__(self, window, report):
        self.report = report
        super().__init__(window)

    def post(self, kind, **details):
        self.report.events += 1
        super().post(kind, **details)

    def frame(self, count=1, seconds=1 / 60):
        while count > 0 or self.window.events or self.ui.stale:
            began, busy = time.perf_counter(), time.thread_time()
            self.window.frame(seconds)
            spent = time.perf_counter() - began, time.thread_time() - busy
            self.report.note_frame(*spent, self.app.name)
            count -= 1
        self.window.open = True  # it may have been told to quit


class Report:
    def __init__(self):
        self.events = self.generations = 0
        self.quick = Counter()
        self.tabs = Counter()
        self.longest = (0.0, "")
        self.crashes = {}
        self.trail = deque(maxlen=6)
        self.memory = []

    def note_frame(self, seconds, busy, tab):
        self.quick.update(clock=seconds < 0.016, busy=busy < 0.016)
        self.tabs[tab] += 1
        if seconds > self.longest[0]:
            self.longest = (
                seconds,
                f"{tab} ({busy * 1000:.0f} ms of CPU), {list(self.trail)[-2:]}",
            )

    def note_crash(self, error):
        place = traceback.extract_tb(error.__traceback__)[-1]
        story = f"after {list(self.trail)}:\n{''.join(traceback.format_exception(error))}"
        self.crashes.setdefault((place.filename, place.lineno), []).append(story)

    def print(self, title):
        total = self.tabs.total()
        clock, busy = (self.quick[kind] / max(1, total) for kind in ("clock", "busy"))
        print(f"{title}: {self.events:,} events, {total:,} frames {dict(self.tabs)}")
        if self.generations:
            print(f"  generations: {self.generations:,}")
        print(f"  frames under 16 ms: {clock:.2%}, and by their own CPU time {busy:.2%}")
        print(f"  longest frame: {self.longest[0] * 1000:.0f} ms, in {self.longest[1]}")
        print(f"  memory at each tenth, MB: {self.memory}")
        print(f"  crashes: {sum(map(len, self.crashes.values()))}", flush=True)
        for stories in self.crashes.values():
            print(f"\n{len(stories)} like this, {stories[0]}", flush=True)


def megabytes():
    return psutil.Process().memory_info().rss // 2**20


def lay_out_files(home):
    """Write mazes to drop, sound and unsound, and return texts to paste."""
    small = generate("braided", 9, 13, 1)
    for name in ("small.maze", "small.csv", "small.png", "small.map"):
        write_maze(small, home / name)
    write_maze(generate("rooms", 120, 200, 2), home / "large.maze")
    texts = {
        "blocked.txt": "#####\nS.#.E\n#####\n",
        "no-ends.txt": "#####\n#...#\n#####\n",
        "two-starts.txt": "#####\nS.S.E\n#####\n",
        "narrow.txt": "SE\n",
        "empty.txt": "",
    }
    for name, text in texts.items():
        (home / name).write_text(text)
    (home / "binary.png").write_bytes(random.Random(0).randbytes(999))
    return [format_maze(small), "01" * 35, "1" * 9999, *texts.values(), *WORDS]


def strays(monkey, home):
    """Whether a file dialog points out of the scratch folder."""
    dialogs = [dialog for dialog in monkey.ui.overlays if isinstance(dialog, FileDialog)]
    paths = [os.path.realpath(dialog.folder / dialog.name) for dialog in dialogs]
    return not all(Path(path).is_relative_to(home) for path in paths)


def next_gesture(monkey, luck, home, texts):
    """Return a method of the driver by name, and its arguments."""
    ui = monkey.ui
    if strays(monkey, home):
        return "key", "Esc"
    rects = [region.rect for region in ui.regions.values() if region.rect]
    rect = luck.choice(rects) if rects and luck.random() < 0.7 else ui.surface.get_rect()

    def point(slack=0):
        box = rect.inflate(slack, slack)
        return luck.randrange(box.left, box.right), luck.randrange(box.top, box.bottom)

    actions = ui.overlays[-1].actions if ui.overlays else monkey.app.actions
    shortcuts = [key for action in actions for key in action.keys.split()] or KEYS
    button = luck.choice((1, 1, 1, 1, 2, 3))
    weighted = [
        (24, ("click", point(), button, luck.random() < 0.1)),
        (8, ("drag", point(), point(80), point(600))),
        (3, ("press", point(), button)),
        (5, ("release", button)),
        (8, ("move", point(200))),
        (5, ("wheel", point(), luck.choice((-3, -1, 0.4, 1, 3)))),
        (24, ("key", luck.choice(shortcuts))),
        (10, ("key", luck.choice(KEYS))),
        (20 if ui.editing else 1, ("type", luck.choice(WORDS))),
        (1, ("paste", luck.choice(texts))),
        (1, ("drop", luck.choice([home / "missing.maze", *sorted(home.iterdir())]))),
        (0.5, ("resize", *luck.choice(SIZES))),
        (2, ("key", f"Ctrl+{luck.randint(1, len(TABS))}")),
        (0.1, ("key", "Ctrl+Q")),
        (3, ("frame", 3, 0.25)),
    ]
    weights, gestures = zip(*weighted, strict=True)
    return luck.choices(gestures, weights)[0]


def open_window(report):
    window = Window("mazega")
    window.screen = App(window, Document(open_maze("bob").maze), {"seed": 1})
    window.ui.copy("bob")  # whatever the user had copied is not ours to paste
    return Monkey(window, report)


def come_to_rest(monkey):
    """Show bob with the usual settings in every tab, at the usual size, and leave it alone."""
    app, ui = monkey.app, monkey.ui
    monkey.resize(1280, 800)
    ui.reset()
    ui.overlays.clear()
    app.document.saved_revision, app.settings = app.document.revision, {"seed": 1}
    app.offer(Document(open_maze("bob").maze))
    for name in ("Watch", "Compare", "Edit"):
        app.show(name)
        monkey.settle(timeout=600)
    monkey.frame(2, seconds=10)


def check_memory(monkey, home):
    """Print memory as it is and at rest. Each kernel that is compiled keeps some, once."""
    in_use = megabytes()
    come_to_rest(monkey)
    monkey.report.memory.append(at_rest := megabytes())
    kernels = len(list(home.glob(".state/*/kernels-*/*")))
    figures = f"{in_use} MB in use, {at_rest} MB at rest, {kernels} kernels compiled"
    print(f"After {monkey.report.events:,} events: {figures}", flush=True)


def random_events(events, seed, home, checks=10):
    """Return the report of so many events. After a crash, a new window goes on."""
    luck, report, texts = random.Random(seed), Report(), lay_out_files(home)
    monkey = open_window(report)
    while report.events < events:
        method, *arguments = next_gesture(monkey, luck, home, texts)
        report.trail.append(f"{method}{tuple(arguments)}"[:90])
        faulthandler.dump_traceback_later(120, exit=True, file=sys.__stderr__)
        try:
            getattr(monkey, method)(*arguments)
            if method in ("press", "move"):
                monkey.frame()
            if monkey.ui.overlays and monkey.ui.jobs.pending:
                time.sleep(0.005)  # as a person would, give slow work a moment
            if luck.random() < 0.002:  # as if from a text editor
                (home / "small.maze").write_text(luck.choice(texts), encoding="utf-8")
        except Exception as error:
            report.note_crash(error)
            monkey.window.close()
            monkey = open_window(report)
        if report.events * checks >= events * (len(report.memory) + 1):
            faulthandler.cancel_dump_traceback_later()
            check_memory(monkey, home)
    monkey.window.close()
    faulthandler.cancel_dump_traceback_later()
    return report


def flat_out(seconds):
    """Return the report of Watch at its top speed, in real time."""
    report = Report()
    monkey = open_window(report)
    session = monkey.app.tab.session
    monkey.until(lambda: session.report)
    monkey.key("Esc", *"]" * 12)  # Esc declines a draft that the random events left
    assert session.playback.speed == FLAT_OUT, f"Not at top speed: {monkey.texts()}"
    monkey.until(lambda: session.generation > 1)  # by now the engine is compiled
    began = time.monotonic()
    try:
        while (elapsed := time.monotonic() - began) < seconds:
            faulthandler.dump_traceback_later(120, exit=True, file=sys.__stderr__)
            if not session.playback.playing:  # it pauses when Bob first arrives
                monkey.key("Space")
            monkey.frame()
            time.sleep(max(0, began + elapsed + 1 / 60 - time.monotonic()))
            if elapsed >= seconds * len(report.memory) / 10:
                report.memory.append(megabytes())
    except Exception as error:
        report.note_crash(error)
    report.generations = session.generation
    monkey.window.close()
    faulthandler.cancel_dump_traceback_later()
    return report


def confine_to(home):
    """Make `home` the home folder, and refuse this process any write by Python outside it."""
    os.environ.update(HOME=str(home), USERPROFILE=str(home), TMPDIR=str(home))
    for name in ("XDG_STATE_HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR", "MPLCONFIGDIR"):
        os.environ[name] = str(home / ".state" / name.lower())
    tempfile.tempdir, sys.dont_write_bytecode = None, True
    os.chdir(home)

    def audit(event, details):
        writes = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
        if writes or event in ("os.rename", "os.remove", "os.mkdir"):
            path = details[event == "os.rename"]
            if isinstance(path, int) or path == os.devnull:
                return
            if not Path(os.path.realpath(os.fsdecode(path))).is_relative_to(home):
                raise PermissionError(13, "outside the scratch folder", path)

    sys.addaudithook(audit)


def main(args, home):
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    sys.setswitchinterval(0.0005)
    confine_to(home)
    in_threads = []
    threading.excepthook = lambda failure: in_threads.append(failure.exc_value)
    failed = False
    for title, soak in (
        ("Random events", lambda: random_events(args.events, args.seed, home)),
        ("Flat out", lambda: flat_out(60 * args.minutes)),
    ):
        report = soak()
        while in_threads:
            report.note_crash(in_threads.pop())
        report.print(title)
        failed |= bool(report.crashes) or report.longest[0] > FREEZE_SECONDS
    return int(failed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--home", type=Path, help="a scratch folder to keep, with its kernels")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (arguments.home or Path(scratch)).resolve()
        folder.mkdir(exist_ok=True)
        status = main(arguments, folder)
        os.chdir(scratch)
    sys.exit(status)
