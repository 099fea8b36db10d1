"""Every algorithm, reader, export and command, at the usual size and at ten times it.

    pip install ".[bench]" && python -m benchmarks.wide [searches] [peers] [files] [commands]

It prints Markdown, and needs Linux or macOS. The first run also compiles, so read the second.
"""
