"""A user's own objective: as a problem, from a file, and called from Python or from the loop."""
