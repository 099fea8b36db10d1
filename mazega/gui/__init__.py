"""The window: a shell, a small widget kit, and one package for each tab."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
