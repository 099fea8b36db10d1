"""Feature selection: choose the columns of a table that tell its classes apart."""

from pathlib import Path

from mazega.errors import InputError
from mazega.problems.features.dataset import read_dataset, waveform
from mazega.problems.features.problem import FeatureProblem


def load(
    data: str | None = None,
    label: str | None = None,
    criterion: str | None = None,
    features: int | None = None,
    classifier: str | None = None,
    most_features: int | None = None,
) -> FeatureProblem:
    """Load a CSV file whose class column is `label`, or else generated waveform data."""
    if data is None and label is not None:
        raise InputError("--label names a column of your own table. Give the file with --data.")
    dataset = waveform() if data is None else read_dataset(Path(data), label)
    problem = FeatureProblem(dataset, criterion, features, classifier, most_features)
    given = {"data": data, "label": label, **problem.settings}
    problem.settings = {name: value for name, value in given.items() if value is not None}
    return problem
