"""A person choosing clothes: what the window, the terminal and the experiments have in common."""

BREEDING = ("candidates", "selection", "crossover", "crossover_rate", "mutation_rate")
"""The settings that a session can be given."""
