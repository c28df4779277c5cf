"""GSDMM (Yin and Wang, 2014): collapsed Gibbs sampling of a mixture in which each document has one topic.

Without the document itself in the counts, and with j counting the earlier copies of a token's word in it,

    p(t) ~ (documents_t + alpha) * prod_tokens (n_wt + beta + j) / prod_{i < length} (n_t + words * beta + i).

It loops over documents in Python, so its quality is the method's but its speed is not.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from workers.job import Integers, Job, Stopwatch

ALPHA = 0.1
BETA = 0.1


class Mixture:
    """Starts with no document in any topic."""

    def __init__(self, counts: Integers, words: Integers, starts: Integers, vocabulary: int, topics: int) -> None:
        self._documents = [(words[begin:end], counts[begin:end]) for begin, end in pairwise(starts)]
        self._tokens = [np.repeat(*document) for document in self._documents]
        self._token_priors = [
            np.array([BETA + j for count in counts for j in range(count)])[:, None] for _, counts in self._documents
        ]
        self._n_wt = np.zeros((vocabulary, topics))
        self._n_t = np.zeros(topics, dtype=np.int64)
        self._documents_t = np.zeros(topics)
        # The logarithm of the denominator is a difference of two of these.
        self._log_rising = np.append(0, np.cumsum(np.log(vocabulary * BETA + np.arange(counts.sum()))))

    def add(self, document: int, topic: int, sign: int = 1) -> None:
        words, counts = self._documents[document]
        self._n_wt[words, topic] += sign * counts
        self._n_t[topic] += sign * len(self._tokens[document])
        self._documents_t[topic] += sign

    def log_weights(self, document: int) -> NDArray[np.float64]:
        """Of each topic, for a document that is in none."""
        tokens = self._tokens[document]
        weights: NDArray[np.float64] = np.log(self._n_wt[tokens] + self._token_priors[document]).sum(axis=0)
        weights += np.log(self._documents_t + ALPHA)
        weights -= self._log_rising[self._n_t + len(tokens)] - self._log_rising[self._n_t]
        return weights


def sample(rows: tuple[Integers, Integers, Integers], words: int, topics: int, sweeps: int, seed: int) -> list[int]:
    """Each document's topic after the last sweep from a random start. rows is as from Job.sparse_rows."""
    random = np.random.default_rng(seed)
    mixture = Mixture(*rows, words, topics)
    chosen: list[int] = random.integers(topics, size=len(rows[2]) - 1).tolist()
    for document, topic in enumerate(chosen):
        mixture.add(document, topic)
    for _ in range(sweeps):
        # The greatest of the log weights plus Gumbel noise is a draw from the weights.
        for document, noise in enumerate(random.gumbel(size=(len(chosen), topics))):
            mixture.add(document, chosen[document], sign=-1)
            chosen[document] = int((mixture.log_weights(document) + noise).argmax())
            mixture.add(document, chosen[document])
    return chosen


def main(job: Job) -> None:
    rows, sweeps = job.sparse_rows(), job.checkpoints[-1]
    stopwatch = Stopwatch()
    chosen = sample(rows, job.words, job.topics, sweeps, job.seed)
    stopwatch.checkpoint(sweeps, lambda: [chosen])


if __name__ == "__main__":
    main(Job.from_command_line())
