from dataclasses import dataclass

import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import linear_sum_assignment

SUBJECTS = ["sea", "farm", "sky", "town"]


@dataclass(frozen=True)
class Planted:
    """Four topics of 30 words each, which share a little. Word 30 t is used by topic t alone."""

    X: sparse.csr_matrix
    phi: np.ndarray
    theta: np.ndarray
    words: list[str]

    def order_in(self, components):
        """For each planted topic, the row that matches it."""
        return linear_sum_assignment(self.distances(components))[1]

    def distances(self, components):
        return np.abs(self.phi[:, None] - components[None]).sum(axis=2)

    def error_of(self, components):
        return self.distances(components)[range(4), self.order_in(components)].max()

    def texts(self):
        return [" ".join(np.repeat(self.words, row)) for row in self.X.toarray()]


@pytest.fixture(scope="session")
def planted():
    random = np.random.default_rng(7)
    phi = np.kron(np.eye(4), 1 / np.arange(1, 31)) + 0.003 * (np.arange(120) % 30 > 0)
    phi /= phi.sum(axis=1, keepdims=True)
    theta = random.dirichlet([0.15] * 4, 800)
    X = sparse.csr_matrix(random.multinomial(60, theta @ phi))
    return Planted(X, phi, theta, [f"{subject}{i:02}" for subject in SUBJECTS for i in range(30)])
