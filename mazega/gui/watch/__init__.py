"""The Watch tab: a run on a maze, which can be played, scrubbed, changed and inspected."""
