"""The noisy sine on which the lessons try each model before they turn to real houses."""

from typing import Any, Self

import numpy as np
from numpy.polynomial.legendre import legvander
from sklearn.base import BaseEstimator

from mlnotes.inputs import Floats

SIGMA = 0.3  # the standard deviation of the noise


def f(x: Floats) -> Floats:
    """The true function."""
    return np.sin(2 * np.pi * x)


def sine_sample(
    n: int, seed: int | np.random.Generator = 0, *, ordered: bool = False
) -> tuple[Floats, Floats]:
    """`x, y` of `n` points, with x uniform in [0, 1] (rising, if `ordered`) and y = f(x) + ε."""
    rng = np.random.default_rng(seed)
    x = np.sort(rng.random(n)) if ordered else rng.random(n)
    return x, f(x) + SIGMA * rng.standard_normal(n)


class AllDegrees(BaseEstimator):
    """The least-squares polynomials in x ∈ [0, 1] of every degree up to `top`, from one QR."""

    def __init__(self, top: int) -> None:
        self.top = top

    def fit(self, X: Any, y: Floats) -> Self:
        # The first d + 1 columns of Q and R factor the problem of degree d.
        Q, R = np.linalg.qr(self._design(X))
        self.coef_ = np.cumsum(np.linalg.inv(R) * (Q.T @ y), axis=1)
        return self

    def by_degree(self, X: Any) -> Floats:
        """The predictions, with a row for each degree from 0."""
        return np.asarray(self._design(X) @ self.coef_).T

    def _design(self, X: Any) -> Floats:
        """Legendre's polynomials span the same curves as the powers, and are better conditioned."""
        return legvander(2 * np.ravel(X) - 1, self.top)
