"""The grid, its file formats and generators, and the maze as a problem."""
