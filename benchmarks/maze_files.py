"""CPU seconds of every maze reader, writer and generator, and of the shortest route.

    python benchmarks/maze_files.py [SIDE...]

The default sides are the usual large map, ten times its cells, and the limit.
"""

import json
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
from PIL import Image

from mazega.maze.formats import read_maze, write_maze
from mazega.maze.generators import KINDS, generate
from mazega.maze.route import shortest_route

SIDES = (511, 1617, 4999)


def write_array(maze, path):
    rows = (json.dumps(row.astype(int).tolist()) for row in maze.walls)
    path.write_text("maze = [\n" + ",\n".join(rows) + "\n]\n")


def write_blocks(maze, path):
    rows = ("".join(np.where(row, "█", " ").tolist()) for row in maze.walls)
    path.write_text("\n".join(rows) + "\n", encoding="utf-8")


def write_drawing(maze, path):
    signs = np.resize([ord("+"), ord("-")], maze.cols), np.full(maze.cols, ord("|"))
    rows = (np.where(row, signs[index % 2], ord(" ")) for index, row in enumerate(maze.walls))
    path.write_bytes(b"\n".join(row.astype(np.uint8).tobytes() for row in rows) + b"\n")


def write_mms(maze, path):
    walls = maze.walls[::-1].astype(int)
    with path.open("w") as file:
        for x in range(maze.cols // 2):
            west, middle, east = (walls[:, 2 * x + step].tolist() for step in range(3))
            sides = zip(middle[2::2], east[1::2], middle[:-1:2], west[1::2], strict=True)
            file.writelines(f"{x} {y} {n} {e} {s} {w}\n" for y, (n, e, s, w) in enumerate(sides))


def write_pyamaze(maze, path):
    ways = (~maze.walls).astype(int)
    with path.open("w") as file:
        file.write("cell,E,W,N,S\n")
        for row in range(1, maze.rows // 2 + 1):
            north, middle, south = ways[2 * row - 2 : 2 * row + 1].tolist()
            sides = zip(middle[2::2], middle[:-1:2], north[1::2], south[1::2], strict=True)
            file.writelines(
                f'"({row}, {col})",{e},{w},{n},{s}\n' for col, (e, w, n, s) in enumerate(sides, 1)
            )


def write_pixels(maze, path):
    Image.fromarray(~maze.walls).convert("RGB").save(path, compress_level=1)


def write_thin_picture(maze, path):
    """Corridors as wide as the limit on a picture's size allows."""
    widths = np.resize([1, min(7, 4999 // (maze.rows // 2) - 1)], maze.rows)
    Image.fromarray(~maze.walls.repeat(widths, 0).repeat(widths, 1)).save(path)


OURS = ("our.maze", "our.csv", "our.map", "our.png")
FOREIGN = {
    "array.py": write_array,
    "blocks.txt": write_blocks,
    "drawing.txt": write_drawing,
    "mms.num": write_mms,
    "pyamaze.csv": write_pyamaze,
    "pixels.png": write_pixels,
    "thin.png": write_thin_picture,
}


def measure(side, folder, seconds):
    def timed(label, function, *arguments):
        began = time.process_time()
        result = function(*arguments)
        seconds[label].append(time.process_time() - began)
        return result

    for kind in reversed(KINDS):
        maze = timed(f"generate {kind}", generate, kind, side, side, 1)
        timed(f"route through {kind}", shortest_route, maze)
    for name in OURS:
        timed(f"write {name}", write_maze, maze, folder / name)
    for name, write in FOREIGN.items():
        write(maze, folder / name)
    for name in (*OURS, *FOREIGN):
        again = timed(f"read {name}", read_maze, folder / name).maze
        if not np.array_equal(again.walls, maze.walls):
            sys.exit(f"{name} was misread at {side} × {side}")


def main():
    sides = [int(word) | 1 for word in sys.argv[1:]] or SIDES
    seconds = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        measure(21, Path(folder), defaultdict(list))  # loads the kernels and libraries
        for side in sides:
            measure(side, Path(folder), seconds)
    print("| CPU seconds | " + " | ".join(f"{side} × {side}" for side in sides) + " |")
    print("|---" * (len(sides) + 1) + "|")
    for label, row in sorted(seconds.items()):
        print(f"| {label} | " + " | ".join(f"{value:.3f}" for value in row) + " |")


if __name__ == "__main__":
    main()
