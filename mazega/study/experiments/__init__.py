"""The published experiments. Each module has `reproduce(lab) -> Findings`."""
