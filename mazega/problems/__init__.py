"""The problems other than mazes, one module or folder each."""
