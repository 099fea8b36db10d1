"""Every algorithm, reader, export and command, at the usual size and at ten times it.

    pip install ".[bench]" && python -m benchmarks.wide [searches] [peers] [files] [commands]

It prints Markdown, and needs Linux or macOS.
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # would land in the Markdown
