"""Scores a words x topics matrix that was fitted to the training documents: those whose index % 10 != 9.

perplexity  Document completion on the test documents, without the words unseen in training. Tokens are laid out in
            order of word id; those at even positions fit Theta and those at odd positions are scored.
npmi        The mean over pairs of each topic's top words, by co-occurrence in training documents.
diversity   The share of all topics' top words that are distinct.

Ties in a top list go to the lower word id. Topics with no mass are left out.

A model of all the documents of a labelled corpus is scored instead by the NMI of their main topics and their labels.
"""

from collections.abc import Callable, Iterator
from itertools import combinations
from statistics import geometric_mean

import numpy as np
import scipy.sparse as sp
from numpy.typing import ArrayLike, NDArray

from results import Quality

Floats = NDArray[np.float64]

# Part of the key to cached results, so it must rise whenever a score changes.
REVISION = 1
UNIGRAM_WEIGHT = 0.001
THETA_STEPS = 50
NPMI_TOP = 10
DIVERSITY_TOP = 25
# Entries of Phi that are gathered for one batch of documents: few enough to stay in the cache over all the steps.
BATCH_ENTRIES = 1 << 16


def split(counts: sp.csr_matrix) -> tuple[sp.csr_matrix, sp.csr_matrix]:
    """The training documents and the test documents."""
    rows = np.arange(counts.shape[0])
    return counts[np.delete(rows, rows[9::10])], counts[rows[9::10]]


def theta_prior(topics: int) -> float:
    """The count added to each topic. Its total stops at 10, so that it does not outweigh a document at large K."""
    return 10 / max(topics, 100)


def completion_perplexity(test: sp.csr_matrix, phi: Floats, unigram: Floats) -> float:
    observed, scored = alternate_tokens(test)
    if scored.nnz == 0:
        raise ValueError("the test documents have no tokens to score")
    smoothed = phi * (1 - UNIGRAM_WEIGHT)
    smoothed += unigram[:, None] * UNIGRAM_WEIGHT
    surprise = 0.0
    for rows in _batches_of_one_length(observed, phi.shape[1]):
        theta = _fit_theta(observed[rows], smoothed)
        entries = scored[rows].tocoo()
        surprise -= entries.data @ np.log(np.einsum("it,it->i", smoothed[entries.col], theta[entries.row]))
    return float(np.exp(surprise / scored.sum()))


def mean_npmi(train: sp.csr_matrix, top_words: NDArray[np.intp]) -> float:
    """top_words has a row for each topic. A pair scores -1 if it is in no document, and 0 if it is in all."""
    documents = train.shape[0]
    words, places = np.unique(top_words, return_inverse=True)
    bits = np.array([np.packbits(column.toarray().ravel() > 0) for column in train[:, words].T.tocsr()])
    alone = np.bitwise_count(bits).sum(axis=1) / documents
    scores = []
    for first, second in combinations(places.reshape(top_words.shape).T, 2):
        together = np.bitwise_count(bits[first] & bits[second]).sum(axis=1) / documents
        score = np.where(together > 0, 0.0, -1.0)
        usual = (together > 0) & (together < 1)
        score[usual] = np.log((alone[first] * alone[second])[usual]) / np.log(together[usual]) - 1
        scores.append(score)
    return float(np.mean(scores))


def evaluate(counts: sp.csr_matrix, weights: ArrayLike) -> Quality:
    """counts is the whole corpus, test documents included. The columns of weights need not sum to 1."""
    train, test = split(counts)
    tokens = np.bincount(train.indices, train.data, minlength=counts.shape[1])
    known = tokens > 0
    phi = _distributions(np.asarray(weights, dtype=np.float64), known)
    top_words = np.array([_top_words(topic) for topic in phi.T])
    return Quality(
        perplexity=completion_perplexity(test[:, known], phi, tokens[known] / tokens.sum()),
        npmi=mean_npmi(train[:, known], top_words[:, :NPMI_TOP]),
        diversity=len(set(top_words.flat)) / top_words.size,
    )


def nmi(labels: ArrayLike, main_topics: ArrayLike, mean: Callable[[list[float]], float] = geometric_mean) -> float:
    """Mutual information over the mean of the two entropies, or 0 if either side has only one group."""
    first, second = (np.unique(side, return_inverse=True)[1] for side in (labels, main_topics))
    if first.shape != second.shape:
        raise ValueError(f"there are {first.size} labels, but topics for {second.size} documents")
    of_labels, of_topics, of_pairs = map(_entropy, (first, second, first * len(second) + second))
    return (of_labels + of_topics - of_pairs) / mean([of_labels, of_topics]) if of_labels and of_topics else 0.0


def _entropy(groups: NDArray[np.intp]) -> float:
    shares = np.unique(groups, return_counts=True)[1] / groups.size
    return float(-shares @ np.log(shares))


def _distributions(weights: Floats, known: NDArray[np.bool_]) -> Floats:
    """Over the known words, for the topics that have any."""
    if weights.ndim != 2 or len(weights) != len(known):
        raise ValueError(f"Phi has the shape {weights.shape}, but needs a row for each of {len(known)} words")
    if not np.all((weights >= 0) & (weights < np.inf)):
        raise ValueError("Phi has an entry that is negative or not finite")
    phi = weights[np.ix_(known, weights[known].any(axis=0))]
    if phi.size == 0:
        raise ValueError("no topic has a word of the training documents")
    phi /= phi.sum(axis=0)
    return phi


def _top_words(topic: Floats) -> NDArray[np.intp]:
    wanted = min(DIVERSITY_TOP, len(topic))
    candidates = np.flatnonzero(topic >= np.partition(topic, -wanted)[-wanted])
    return candidates[np.lexsort((candidates, -topic[candidates]))[:wanted]]


def alternate_tokens(documents: sp.csr_matrix) -> tuple[sp.csr_matrix, sp.csr_matrix]:
    """Deals each document's tokens in turn to two halves, of which the first gets any odd one."""
    entries = documents.sorted_indices().tocoo()
    rows, words = np.repeat(entries.row, entries.data), np.repeat(entries.col, entries.data)
    turns = (np.arange(len(rows)) - np.searchsorted(rows, rows)) % 2
    first, second = (
        sp.csr_matrix((np.ones(dealt.sum()), (rows[dealt], words[dealt])), shape=documents.shape)
        for dealt in (turns == 0, turns == 1)
    )
    return first, second


def _batches_of_one_length(documents: sp.csr_matrix, topics: int) -> Iterator[NDArray[np.intp]]:
    """Rows with as many words as each other. Empty ones are left out."""
    lengths = np.diff(documents.indptr)
    for length in np.unique(lengths[lengths > 0]).tolist():
        rows = np.flatnonzero(lengths == length)
        size = max(1, BATCH_ENTRIES // (length * topics))
        yield from np.split(rows, range(size, len(rows), size))


def _fit_theta(batch: sp.csr_matrix, phi: Floats) -> Floats:
    """EM from equal shares, for documents of one length."""
    documents, topics = batch.shape[0], phi.shape[1]
    counts, gathered = batch.data.reshape(documents, -1), phi[batch.indices.reshape(documents, -1)]
    theta: Floats = np.ones((documents, topics)) / topics
    for _ in range(THETA_STEPS):
        ratios = counts / (gathered @ theta[:, :, None])[:, :, 0]
        theta *= (ratios[:, None, :] @ gathered)[:, 0]
        theta += theta_prior(topics)
        theta /= theta.sum(axis=1, keepdims=True)
    return theta
