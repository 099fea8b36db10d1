"""Feature selection as a step of a scikit-learn pipeline."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from mazega.accuracy import select
from mazega.engine.state import Array
from mazega.errors import InputError
from mazega.problems.features.dataset import MAX_CLASSES, Dataset
from mazega.problems.features.problem import FeatureProblem
from mazega.settings import check_setting, check_settings


class FeatureSelector(SelectorMixin, BaseEstimator):  # type: ignore[misc]
    """Keep the columns that `mazega solve features` would choose.

    Parameters
    ----------
    criterion : "adjusted" (the default), 1, 2, 3, "polling", "voting" or "wrapper"
    features : how many columns to keep; by default the criterion decides
    settings : further settings of the search, such as `{"population": 40}`
    random_state : a seed, a `RandomState`, or None for numpy's global one

    Attributes
    ----------
    support_ : for each column, whether it is kept
    best_score_ : the criterion's value for those columns
    """

    def __init__(
        self,
        criterion: int | str | None = None,
        *,
        features: int | None = None,
        settings: Mapping[str, Any] | None = None,
        random_state: Any = 0,
    ) -> None:
        self.criterion = criterion
        self.features = features
        self.settings = settings
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        """Choose columns of `X` by the classes `y`."""
        own = check_settings({"criterion": self.criterion, "features": self.features})
        values, labels = validate_data(
            self, X, y, dtype=np.float64, ensure_min_features=own.get("features", 1)
        )
        check_classification_targets(labels)
        names, classes = np.unique(labels, return_inverse=True)
        if not 2 <= len(names) <= MAX_CLASSES:
            found = "1 class" if len(names) == 1 else f"{len(names):,} classes"
            raise InputError(f"y must have 2 to {MAX_CLASSES:,} classes, but it has {found}.")
        columns = tuple(f"x{column}" for column in range(values.shape[1]))
        data = Dataset("X", values, classes, columns, tuple(map(str, names)))

        settings, seed = check_settings(self.settings or {}), self.random_state
        if "seed" in settings:
            raise InputError("Give the seed as random_state, not in settings.")
        if not isinstance(seed, int | np.integer):
            seed = check_random_state(seed).randint(2**31)
        seed = check_setting("seed", seed)
        selection = select(FeatureProblem(data, **own), settings, seed)
        self.support_ = np.isin(np.arange(len(columns)), selection.columns)
        self.best_score_ = selection.score
        return self

    def _get_support_mask(self) -> Array:
        check_is_fitted(self)
        return self.support_

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags
