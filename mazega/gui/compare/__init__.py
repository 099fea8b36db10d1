"""The Compare tab: a race between settings, and a hundred seeds of each."""
