"""Frame times of the Edit tab on large mazes, at 1280 × 800.

    python -m benchmarks.editor [SIDE ...]

Set SDL_VIDEODRIVER=dummy to leave the display out.
"""

import math
import os
import sys
import tempfile
import time

import numpy as np

from benchmarks.driver import Driver
from mazega.gui.app import App
from mazega.gui.document import Document
from mazega.gui.window import Window
from mazega.maze.generators import generate

STEPS = 120


def on_circle(step):
    return 460 + 230 * math.cos(step / 12), 380 + 230 * math.sin(step / 9)


def timed(driver, gesture):
    """Return each frame's milliseconds on the clock and in this thread, paced as the window is."""
    times = []

    def frame(seconds):
        began, busy = time.perf_counter(), time.thread_time()
        Window.frame(driver.window, seconds)
        times.append((time.perf_counter() - began, time.thread_time() - busy))
        time.sleep(max(0, 1 / 60 - times[-1][0]))

    driver.window.frame = frame
    for step in range(STEPS):
        gesture(step)
    return 1000 * np.array(times)


def gestures(driver):
    def stroke(key, button=1):
        def run(step):
            if step == 0:
                driver.key(key)
                driver.press(on_circle(0), button)
            driver.move(on_circle(step))
            driver.release(button) if step == STEPS - 1 else driver.frame()

        return run

    def fill(step):
        if step % 2:
            driver.click(on_circle(step))
            driver.settle()
        else:
            driver.key("Ctrl+Z", "F")

    def pan(step):
        if step == 0:
            driver.key(*"+" * 8)
        stroke("H")(step)

    return {
        "erase": stroke("E"),
        "zoom": lambda step: driver.wheel((460, 380), 0.3 if step < STEPS / 2 else -0.3),
        "line": stroke("L", button=3),
        "undo": lambda step: driver.key("Ctrl+Y" if step % 2 else "Ctrl+Z"),
        "pan": pan,
        "paint": stroke("P"),
        "fill": fill,
    }


def main():
    sys.setswitchinterval(0.0005)
    print("side   gesture   median    99%  longest   (ms; in brackets, this thread's CPU)")
    for side in map(int, sys.argv[1:] or (512, 2001)):
        window = Window("mazega")
        window.native.size = (1280, 800)
        window.screen = App(window, Document(generate("perfect", side, side, 1)), {}, "Edit")
        driver = Driver(window)
        driver.settle()
        for name, gesture in gestures(driver).items():
            figures = np.percentile(timed(driver, gesture), (50, 99, 100), axis=0)
            print(f"{side:<6} {name:<7}", *(f"{a:6.1f} ({b:.1f})" for a, b in figures))
        window.screen.document.saved_revision = window.screen.document.revision
        window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_STATE_HOME"] = scratch
        main()
