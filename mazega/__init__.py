"""A genetic algorithm engine, and a window that shows it finding Bob's way through a maze."""

__version__ = "0.1.0"
