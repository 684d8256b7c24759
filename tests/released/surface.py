"""What make.py records of a release, and the tests read again of today's code."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

import wsl_core
from tests.samples import partial_labels, positive_unlabelled
from tests.tables import candidate_table, csv, marked_table
from tests.ui.app import widgets_of
from wsl_core.baselines import PARTIAL_LABEL, POSITIVE_UNLABELED


def controls_of(app):
    """By URL parameter: the value, and the values or the limits on offer."""
    return {
        widget.key: {
            "value": widget.value,
            "offers": list(getattr(widget, "options", [])),
            "limits": [widget.min, widget.max] if widget.type == "slider" else [],
        }
        for widget in widgets_of(app)
    }


def script_of(app, page):
    return app.session_state[f"{page}:last good run"].script


def estimators():
    """Each with rows to fit, and in every form that pickles other classes."""
    X, candidates, _ = partial_labels(rows=40)
    for kernel in ("linear", "rbf", "laplacian"):
        yield f"M3PL {kernel}", wsl_core.M3PL(kernel=kernel, random_state=0), X, candidates
    for name, kind in {"M3PLCV": wsl_core.M3PLCV, **PARTIAL_LABEL}.items():
        yield name, kind(random_state=0), X, candidates
    yield "M3PL unscaled", wsl_core.M3PL(random_state=0), 5 * X + 3, candidates
    yield from _resolvers(wsl_core.PartialLabelResolver, X, candidates)
    yield "M3PL pipeline", _scaled(wsl_core.M3PL(random_state=0)), 50 * X, candidates
    X, marks, _ = positive_unlabelled(labelled=20, unlabelled=30)
    for kernel in ("linear", "rbf"):
        yield f"PUOTMD {kernel}", wsl_core.PUOTMD(kernel=kernel, random_state=0), X, marks
    for name, kind in {"PUOTMDCV": wsl_core.PUOTMDCV, **POSITIVE_UNLABELED}.items():
        yield name, kind(random_state=0), X, marks
    yield from _resolvers(wsl_core.PUResolver, X, marks)
    yield "PUOTMD pipeline", _scaled(wsl_core.PUOTMD(random_state=0)), 50 * X, marks
    for kind, table in [
        (wsl_core.PartialLabelResolver, candidate_table()),
        (wsl_core.PUResolver, marked_table()),
    ]:
        data = wsl_core.read_data(csv(table).encode())
        model = make_pipeline(
            data.preprocessor, kind(estimator=LogisticRegression(), random_state=0)
        )
        yield f"{kind.__name__} of a file", model, table, data.y


def _resolvers(kind, X, y):
    yield kind.__name__, kind(random_state=0), X, y
    yield (
        f"{kind.__name__} with an estimator",
        kind(estimator=LogisticRegression(), random_state=0),
        X,
        y,
    )


def _scaled(model):
    return make_pipeline(StandardScaler(), model)


def last_of(model):
    return model[-1] if isinstance(model, Pipeline) else model


def fitted_state(model):
    """What a fitted estimator says of its training rows."""
    plain, state = (np.ndarray, bool, float, tuple, str), vars(last_of(model))
    return {k: v for k, v in state.items() if k.endswith("_") and isinstance(v, plain)}
