"""How soon the window shows its first frame, and how long frames take while Bob evolves.

    python -m benchmarks.frames [--seconds 3] [--sizes 512 2001] [--cold]

It opens real windows, so it needs a display. A frame's time is all that the window's thread does
for it, from reading events to showing the picture, waits for other threads included.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time

FRAME = 1 / 60


def open_watch(maze, **settings):
    from mazega.gui.app import App
    from mazega.gui.document import Document
    from mazega.gui.window import Window

    window = Window("mazega")
    window.native.size = (1280, 800)
    window.screen = App(window, Document(maze), {"seed": 1, **settings})
    sys.setswitchinterval(0.0005)  # as Window.run does
    return window, window.screen.tab


def timed_frames(window, done, each=lambda: None):
    """Run at the window's own rate. Return each frame's milliseconds, by the clock and of CPU."""
    times, last = [], time.perf_counter()
    while not done():
        each()
        now, cpu = time.perf_counter(), time.thread_time()
        window.frame(now - last)
        times.append((1e3 * (time.perf_counter() - now), 1e3 * (time.thread_time() - cpu)))
        last = now
        time.sleep(max(0, now + FRAME - time.perf_counter()))
    return times


def show(name, times, note=""):
    clock, cpu = (sorted(column) for column in zip(*times, strict=True))
    at = int(0.99 * (len(clock) - 1))
    share = sum(value < 16 for value in clock) / len(clock)
    figures = f"{clock[len(clock) // 2]:7.1f}{clock[at]:7.1f}{clock[-1]:7.1f}{cpu[at]:9.1f}"
    print(f"{name:46}{figures}{share:9.1%}  {note}", flush=True)


def launch_here():
    """Run the real command until evolution is on the screen, and print when things happened."""
    from mazega.cli import main
    from mazega.gui.window import Window

    frame, times, moments = Window.frame, [], []

    def watched(window, seconds):
        now, cpu = time.perf_counter(), time.thread_time()
        moving = frame(window, seconds)
        times.append((1e3 * (time.perf_counter() - now), 1e3 * (time.thread_time() - cpu)))
        moments.append(time.time())
        window.open = window.screen.tab.session.report is None
        return moving

    Window.frame = watched
    main([])
    print(json.dumps([moments[0], moments[-1], times[1:]]))


def time_launch(name, **environment):
    began = time.time()
    command = [sys.executable, "-m", "benchmarks.frames", "--launch-here"]
    output = subprocess.check_output(command, env=os.environ | environment)
    first, evolving, times = json.loads(output)
    show(name, times, f"first frame {first - began:.2f} s, evolving {evolving - began:.2f} s")


def time_watching(name, maze, speeds, seconds, keys=(), **settings):
    from mazega.gui.actions import find_action

    window, tab = open_watch(maze, **settings)
    session = tab.session

    def keep_going():
        """Cut the slow winning walk short, so that each row times the speed that it names."""
        if session.report.milestone and not session.playback.ended:
            session.playback.jump(session.playback.length)
        session.playback.playing = True

    timed_frames(window, lambda: session.report)
    for key in keys:
        find_action(tab.actions, key).run()
        timed_frames(window, lambda: not session.busy or session.playback.blurred)
    for speed in speeds:
        session.playback.speed = speed
        session.restart(1)
        timed_frames(window, lambda: session.report.generation == 0 or not session.busy)
        end = time.perf_counter() + seconds
        times = timed_frames(window, lambda end=end: time.perf_counter() > end, keep_going)
        show(f"{name}, {speed}", times, f"{session.report.generation:,} generations")
    window.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=3, help="for each row")
    parser.add_argument("--sizes", type=int, nargs="*", default=[33, 512, 2001])
    parser.add_argument("--cold", action="store_true", help="also launch with nothing compiled")
    args = parser.parse_args()
    print(f"{'Milliseconds a frame':46} median    99%   most  99% CPU   <16 ms")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_STATE_HOME"] = scratch  # leave the user's recent files alone
        if args.cold:
            time_launch("first launch ever", NUMBA_CACHE_DIR=scratch)
        time_launch("launch")

        from mazega.gui.watch.playback import AUTO, FLAT_OUT, SPEEDS
        from mazega.maze.bundled import open_maze
        from mazega.maze.generators import generate

        bob, some = open_maze("bob").maze, (AUTO, "64×", FLAT_OUT)
        time_watching("bob", bob, SPEEDS, args.seconds)
        time_watching("bob, heat map and inspector", bob, some, args.seconds, "LI")
        time_watching("bob, 10,000 individuals", bob, some, args.seconds, population=10_000)
        for size in args.sizes:
            maze, name = generate("perfect", size, size, 1), f"{size} × {size}"
            time_watching(f"{name}, elites", maze, some, args.seconds)
            time_watching(f"{name}, elites, camera following", maze, some, args.seconds, "F")
            if size <= 512:
                time_watching(f"{name}, novelty", maze, some, args.seconds, algorithm="novelty")


if __name__ == "__main__":
    if sys.argv[1:] == ["--launch-here"]:
        launch_here()
    else:
        main()
