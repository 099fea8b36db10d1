"""Files that ship with mazega: the Inter typeface and its licence."""
