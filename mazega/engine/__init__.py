"""Genomes, operators, algorithms and the run loop. No problem, file or screen is in here."""
