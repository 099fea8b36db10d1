"""`python -m mazega` is the `mazega` command."""

from mazega.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
