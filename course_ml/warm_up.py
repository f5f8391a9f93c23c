"""Use every compiled loop once, which fills numba's cache: python -m course_ml.warm_up."""

import numpy as np

import course_ml as ml


def warm_up() -> None:
    """In the order in which the lessons need them."""
    rng = np.random.default_rng(0)
    wide = rng.normal(size=(200, 40))
    y = (wide[:, 0] > 0).astype(int)
    models = [
        ml.DecisionTreeClassifier(),
        ml.DecisionTreeRegressor(),
        ml.KNeighborsClassifier(),
        ml.KNeighborsClassifier(p=1),
        ml.KNeighborsRegressor(),
        ml.RandomForestClassifier(n_estimators=10),
        ml.RandomForestRegressor(n_estimators=10),
        ml.SVC(),
        ml.SVC(kernel="linear"),
    ]
    for X in wide[:, :2], wide:
        for model in models:
            model.fit(X, y).predict(X)  # type: ignore[attr-defined]
        ml.KDTree(X).query(X, 2)
        ml.LSHIndex(X).query(X, 2)
        ml.KMeans(2).fit(X).predict(X)
    ml.GaussianMixture(2).fit(wide[:, :2])
    ml.load_lenses()  # which loads pandas


if __name__ == "__main__":
    warm_up()
