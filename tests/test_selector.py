import numpy as np
import pytest
from sklearn.datasets import load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from mazega.errors import InputError
from mazega.problems.features.dataset import waveform
from mazega.selector import FeatureSelector


@parametrize_with_checks([FeatureSelector(), FeatureSelector("polling", features=2)])
def test_the_estimator_checks(estimator, check):
    check(estimator)


def test_it_is_tuned_inside_a_pipeline():
    pipeline = make_pipeline(FeatureSelector(), StandardScaler(), LogisticRegression())
    grid = {"featureselector__features": [1, 6], "featureselector__criterion": [1, "voting"]}
    search = GridSearchCV(pipeline, grid, cv=3).fit(*load_wine(return_X_y=True))
    assert search.best_params_["featureselector__features"] == 6
    assert search.best_estimator_[-1].n_features_in_ == 6
    assert search.best_score_ > 0.9


def test_it_keeps_informative_columns_and_takes_classes_as_text():
    data = waveform()
    selector = FeatureSelector(3, settings={"population": 10}, random_state=None)
    kept = selector.fit_transform(data.values, np.array(["cat", "dog"])[data.classes])
    assert (kept == data.values[:, selector.support_]).all()
    assert {"x9", "x10", "x11"} <= set(selector.get_feature_names_out(data.columns))
    assert selector.support_[21:].sum() <= 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"criterion": 4}, "criterion must be one of"),
        ({"features": 0}, "features must be"),
        ({"settings": {"populace": 3}}, "Did you mean population"),
        ({"settings": {"seed": 3}}, "random_state"),
    ],
)
def test_bad_arguments_are_refused_by_fit(arguments, message):
    with pytest.raises(InputError, match=message):
        FeatureSelector(**arguments).fit(*load_wine(return_X_y=True))
