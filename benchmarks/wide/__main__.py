import argparse
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks import wide
from benchmarks.wide.inputs import Inputs

# The peers come last, as their threads do not survive the forks that the others measure in.
PARTS = ("searches", "files", "commands", "peers")


def main():
    parser = argparse.ArgumentParser(description=wide.__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--only", default="", metavar="TEXT", help="the rows whose names hold it")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    with tempfile.TemporaryDirectory() as folder:
        sizes = [Inputs(Path(folder), scale) for scale in (1, 10)]
        for part in PARTS:
            if part in (args.parts or PARTS):
                import_module(f"benchmarks.wide.{part}").report(sizes, args.only)


main()
