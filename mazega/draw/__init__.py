"""Pictures of mazes, populations and charts, for the window and for files. Needs no display."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
