"""The window of `mazega choose`."""
