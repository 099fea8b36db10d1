"""A maze as a problem for the engine."""

from typing import Any

import numpy as np

from mazega.engine.bits import Bits, format_bits, unpack
from mazega.engine.problem import NO_SETTINGS, Best, Objective, Problem
from mazega.engine.state import Array, Settings
from mazega.errors import InputError
from mazega.maze.archive import EXTENSION, Archive, chromosome_to, extension_walker, origins
from mazega.maze.board import lay_out, score_endings
from mazega.maze.decoding import bits_of, moves_of, walker
from mazega.maze.grid import MOVE_LETTERS, Maze
from mazega.maze.printout import abridged, route_lines
from mazega.maze.route import shortest_route
from mazega.maze.sizing import default_algorithm, default_bits
from mazega.maze.walks import trace


class MazeProblem(Problem):
    """Find a chromosome whose moves take Bob from the start to an exit.

    The shortest route picks the default algorithm, sizes chromosomes, refuses hopeless runs and
    grades results. No algorithm sees it.
    """

    family = "maze"
    source_algorithm = "classic"
    optimum = 1.0

    def __init__(self, maze: Maze, name: str = "", settings: Settings = NO_SETTINGS) -> None:
        self.maze, self.name, self.settings = maze, name or maze.name or "the maze", settings
        self.board = lay_out(maze)
        self.route = shortest_route(maze)
        self.shortest = None if self.route is None else len(self.route)
        self.algorithm = default_algorithm(self.shortest)

    def coding(self, genome: str, algorithm: str) -> Settings:
        return {} if algorithm == "elites" else {"bits": default_bits(self.shortest, algorithm)}

    def objective(self, genome: str, settings: Settings) -> Objective:
        if settings["algorithm"] == "elites":
            decoder = extension_walker(self.board)
            return Objective(Bits(2 * EXTENSION), score_endings, self.board, decoder)
        bits = settings["bits"]
        if bits % 2:
            raise InputError(f"--bits must be even in a maze, as two bits are a move, not {bits}.")
        return Objective(Bits(bits), score_endings, self.board, walker(self.board, bits // 2))

    def obstacles(self, settings: Settings) -> list[str]:
        if self.shortest is None:
            return [f"There is no route from the start to an exit in {self.name}. Open a wall."]
        if settings.get("bits", 2 * self.shortest) < 2 * self.shortest:
            return [
                f"{settings['bits']:,} bits cannot reach the exit: the shortest route is "
                f"{self.shortest:,} moves, so --bits must be at least {2 * self.shortest}."
            ]
        return []

    def chromosome(self, best: Best) -> Array:
        """Return the best individual's bits."""
        bits = unpack(best.genes, best.objective.genome.length)
        if not isinstance(best.memory, Archive):
            return bits
        if best.memory.lengths[end := best.point[0]]:
            return bits_of(chromosome_to(self.board, best.memory, end))
        # The budget ran out between scoring this child and filing it.
        parent = chromosome_to(self.board, best.memory, int(origins(best.genes)))
        return np.concatenate([bits_of(parent), bits])

    def walk(self, best: Best) -> tuple[Array, Array]:
        """Return the best individual's moves without wall bumps, and the cells that it is in."""
        moves = moves_of(self.chromosome(best))
        cells = np.zeros(len(moves) + 1, np.int64)
        trace(self.board, moves, cells)
        moved = cells[1:] != cells[:-1]
        return moves[moved], cells[np.append(True, moved)]

    def solution(self, best: Best) -> dict[str, Any]:
        moves, _ = self.walk(best)
        return {
            "chromosome": format_bits(self.chromosome(best)),
            "moves": np.frombuffer(MOVE_LETTERS.encode(), np.uint8)[moves].tobytes().decode(),
            "length": len(moves),
            "shortest": self.shortest,
        }

    def report(self, best: Best) -> list[str]:
        solution = self.solution(best)
        length = f"{solution['length']:,} moves"
        if best.score < 1:
            length += f", ending {round(1 / best.score) - 1:,} from an exit (dx + dy)"
        return [
            *route_lines(self.maze, self.walk(best)[1]),
            "",
            f"Chromosome  {abridged(solution['chromosome'])}",
            f"Moves       {abridged(solution['moves'])}",
            f"Route       {length}; the shortest is {self.shortest:,}",
        ]

    def measures(self, best: Best) -> dict[str, float]:
        if best.score < 1 or not self.shortest:
            return {}
        return {"route_ratio": len(self.walk(best)[0]) / self.shortest}
