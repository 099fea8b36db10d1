import pytest

STEPS = {"N": (-1, 0), "S": (1, 0), "E": (0, 1), "W": (0, -1)}


@pytest.fixture
def walk():
    """The slow, obvious walk: where Bob ends after these bits."""

    def end_of(maze, chromosome):
        row, col = maze.start
        for index in range(0, len(chromosome), 2):
            if (row, col) in maze.exits:
                break
            down, right = STEPS["NSEW"[int(chromosome[index : index + 2], 2)]]
            inside = 0 <= row + down < maze.rows and 0 <= col + right < maze.cols
            if inside and not maze.walls[row + down, col + right]:
                row, col = row + down, col + right
        return row, col

    return end_of
