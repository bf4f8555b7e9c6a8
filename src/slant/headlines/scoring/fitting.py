"""Fits new heads on the trained scorer's encoder, from a user's labels."""

import dataclasses
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedGroupKFold, cross_val_predict
from threadpoolctl import threadpool_limits

from slant.errors import SlantError
from slant.headlines.scoring.accuracy import accuracy_table
from slant.headlines.scoring.labels import Labelled, read_labelled
from slant.headlines.scoring.loading import built_in_scorers, saved_scorers, shipped_scorer
from slant.headlines.scoring.scorer import TRAITS, Margins, Vectors, probability
from slant.headlines.scoring.wording import visible
from slant.home import Home
from slant.result import Result

LEAST_OF_EACH_LABEL = 10

_FOLDS = 5
_INVERSE_PENALTIES = (0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0)


def train_scorer(home: Home, name: str, files: Mapping[str, Path], replace: bool = False) -> Result:
    """Saves a scorer with a new head for each trait in `files`; returns its held-out accuracy."""
    _check_name(home, name, replace)
    sets = {trait: read_labelled(path, LEAST_OF_EACH_LABEL) for trait, path in files.items()}
    shipped = shipped_scorer(home)
    heads = shipped.heads.copy()
    trials = {}
    for trait, labelled in sets.items():
        folds = _folds(labelled, files[trait])
        vectors = shipped.embed(labelled.texts)
        # These products are small: threads that wait for each other cost more than they save.
        with threadpool_limits(1):
            heads[TRAITS.index(trait)], held_out = _fit(vectors, labelled.labels, folds)
        trials[trait] = (held_out, labelled.labels)
    scorer = dataclasses.replace(shipped, name=name, heads=heads)
    saved_scorers(home).save(scorer)
    return accuracy_table(scorer, trials)


def _check_name(home: Home, name: str, replace: bool) -> None:
    if not name.strip() or not name.isprintable():
        raise SlantError(f"{name!r} cannot name a scorer. Use printable characters.")
    if name in built_in_scorers(home):
        raise SlantError(f"The name {name!r} is taken by a built-in scorer. Choose another.")
    if name in saved_scorers(home) and not replace:
        raise SlantError(f"You have a scorer {name!r}. Choose another name, or add --replace.")


_Folds = list[tuple[NDArray[np.intp], NDArray[np.intp]]]


def _folds(labelled: Labelled, path: Path) -> _Folds:
    """Texts that look the same to the encoder share a fold, so that repeats cannot flatter it."""
    groups = [visible(text) for text in labelled.texts]
    for label in (False, True):
        distinct = {groups[row] for row in np.flatnonzero(labelled.labels == label)}
        if len(distinct) < LEAST_OF_EACH_LABEL:
            raise SlantError(
                f"{path} repeats itself: label {label:d} has {len(distinct)} different texts, "
                f"names aside. Give at least {LEAST_OF_EACH_LABEL}."
            )
    splitter = StratifiedGroupKFold(_FOLDS, shuffle=True, random_state=0)
    return list(splitter.split(groups, labelled.labels, groups))


def _fit(vectors: Vectors, labels: NDArray[np.bool_], folds: _Folds) -> tuple[Vectors, Margins]:
    """The head whose penalty gives the best held-out probabilities, and its held-out margins."""
    models = [LogisticRegression(C=inverse, max_iter=2_000) for inverse in _INVERSE_PENALTIES]
    margins = [
        cross_val_predict(model, vectors, labels, cv=folds, method="decision_function")
        for model in models
    ]
    best = int(np.argmin([log_loss(labels, probability(held_out)) for held_out in margins]))
    model = models[best].fit(vectors, labels)
    return np.append(model.coef_[0], model.intercept_), margins[best].astype(np.float64)
