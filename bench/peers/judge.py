"""Scores a words x topics matrix that was fitted to the training documents: those whose index % 10 != 9.

perplexity  Document completion on the test documents, without the words unseen in training. Tokens are laid out in
            order of word id; those at even positions fit Theta and those at odd positions are scored.
npmi        The mean over pairs of each topic's top words, by co-occurrence in training documents.
diversity   The share of all topics' top words that are distinct.

Ties in a top list go to the lower word id. Topics with no mass are left out.
"""

from itertools import pairwise

import numpy as np
import scipy.sparse as sp
from numpy.typing import ArrayLike, NDArray

from results import Quality

UNIGRAM_WEIGHT = 0.001
THETA_STEPS = 50
THETA_PRIOR = 0.1
NPMI_TOP = 10
DIVERSITY_TOP = 25


def split(counts: sp.csr_matrix) -> tuple[sp.csr_matrix, sp.csr_matrix]:
    """The training documents and the test documents."""
    is_test = np.arange(counts.shape[0]) % 10 == 9
    return counts[~is_test], counts[is_test]


def completion_perplexity(test: sp.csr_matrix, phi: NDArray[np.float64], unigram: NDArray[np.float64]) -> float:
    phi = (1 - UNIGRAM_WEIGHT) * phi + UNIGRAM_WEIGHT * unigram[:, None]
    n_topics = phi.shape[1]
    test = test.sorted_indices()
    log_likelihood, n_scored = 0.0, 0
    for begin, end in pairwise(test.indptr):
        words, counts = test.indices[begin:end], test.data[begin:end]
        stop = np.cumsum(counts)
        scored = stop // 2 - (stop - counts) // 2  # The odd positions in each word's run.
        observed = counts - scored
        if not scored.any():
            continue
        rows, weights = phi[words[observed > 0]], observed[observed > 0]
        theta = np.full(n_topics, 1 / n_topics)
        for _ in range(THETA_STEPS):
            theta = theta * ((weights / (rows @ theta)) @ rows) + THETA_PRIOR
            theta /= theta.sum()
        log_likelihood += scored @ np.log(phi[words] @ theta)
        n_scored += int(scored.sum())
    if n_scored == 0:
        raise ValueError("the test documents have no tokens to score")
    return float(np.exp(-log_likelihood / n_scored))


def mean_npmi(train: sp.csr_matrix, top_words: NDArray[np.intp]) -> float:
    """top_words has a row for each topic. A pair scores -1 if it is in no document, and 0 if it is in all."""
    present = (train > 0).astype(np.float64).tocsc()
    i, j = np.triu_indices(top_words.shape[1], 1)
    scores = []
    for words in top_words:
        columns = present[:, words]
        p = (columns.T @ columns).toarray() / train.shape[0]
        joint = p[i, j]
        with np.errstate(divide="ignore", invalid="ignore"):
            npmi = np.log(joint / (p[i, i] * p[j, j])) / -np.log(joint)
        npmi[joint == 0] = -1
        npmi[joint == 1] = 0
        scores.append(npmi.mean())
    return float(np.mean(scores))


def evaluate(counts: sp.csr_matrix, weights: ArrayLike) -> Quality:
    """counts is the whole corpus, test documents included. The columns of weights need not sum to 1."""
    phi = np.asarray(weights, dtype=np.float64)
    if phi.ndim != 2 or phi.shape[0] != counts.shape[1]:
        raise ValueError(f"Phi must be {counts.shape[1]} x K, got {phi.shape}")
    if not np.isfinite(phi).all() or (phi < 0).any():
        raise ValueError("Phi must be finite and non-negative")

    train, test = split(counts)
    frequency = np.asarray(train.sum(axis=0)).ravel()
    seen = np.flatnonzero(frequency)
    train, test, phi = train[:, seen], test[:, seen], phi[seen]
    mass = phi.sum(axis=0)
    if not mass.any():
        raise ValueError("Phi has no mass on the training vocabulary")
    phi = phi[:, mass > 0] / mass[mass > 0]

    top_words = np.argsort(-phi.T, axis=1, kind="stable")[:, :DIVERSITY_TOP]
    return Quality(
        perplexity=completion_perplexity(test, phi, frequency[seen] / frequency.sum()),
        npmi=mean_npmi(train, top_words[:, :NPMI_TOP]),
        diversity=np.unique(top_words).size / top_words.size,
    )
