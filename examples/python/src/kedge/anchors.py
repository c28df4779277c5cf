"""The stages that find topics from anchor words alone, with no EM."""

from sklearn.utils import check_array

from kedge import _core
from kedge._core import fast_anchor_words, project, recover_kl, recover_l2, rectify
from kedge._inputs import Documents, counts_of, threads_for

__all__ = ["cooccurrence", "fast_anchor_words", "project", "recover_kl", "recover_l2", "rectify"]


def cooccurrence(X: Documents, n_jobs: int | None = None) -> _core.Cooccurrence:
    """Return the matrix Q of how often words occur together, which the other stages take. It is never formed."""
    return _core.cooccurrence(counts_of(check_array(X, accept_sparse="csr")), threads_for(n_jobs))
