"""Runs kedge's estimator beside scikit-learn's LDA and NMF on one thread, and prints the results as Markdown.

usage: python estimator.py CORPUS TOPICS
"""

import sys
import timeit
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import process_time

import kedge
import numpy as np
import scipy.sparse as sp
from kedge import _core, _inputs
from sklearn.decomposition import NMF, LatentDirichletAllocation
from threadpoolctl import threadpool_limits

import corpora
from judge import evaluate, split


def least_seconds(*calls: Callable[[], object], rounds: int, number: int = 1) -> list[float]:
    """The calls take turns, so that a change in the machine's speed falls on all alike."""
    times = [[timeit.timeit(call, timer=process_time, number=number) for call in calls] for _ in range(rounds)]
    return [min(of_call) / number for of_call in zip(*times, strict=True)]


def race(counts: sp.csr_matrix, topics: int) -> None:
    train, test = split(counts)
    models = {
        "kedge": kedge.TopicModel(topics),
        "LDA, its default of 10 passes": LatentDirichletAllocation(topics, random_state=1),
        "LDA, 50 passes": LatentDirichletAllocation(topics, max_iter=50, random_state=1),
        "NMF, its defaults": NMF(topics, random_state=1),
        "NMF, KL loss": NMF(topics, solver="mu", beta_loss="kullback-leibler", random_state=1),
    }
    print("| | Perplexity | NPMI | `fit`, s | `transform` of the held-out tenth, ms |\n|---|--:|--:|--:|--:|")
    for name, model in models.items():
        (fit,) = least_seconds(partial(model.fit, train), rounds=1)
        (transform,) = least_seconds(partial(model.transform, test), rounds=1)
        scores = evaluate(counts, np.array(model.components_.T, np.float64))
        print(
            f"| {name} | {scores['perplexity']:.0f} | {scores['npmi']:.3f} | {fit:.2f} | {1e3 * transform:.0f} |",
            flush=True,
        )


def overhead(counts: sp.csr_matrix, topics: int) -> None:
    model = kedge.TopicModel(topics).fit(counts)
    whole, typical = _inputs.counts_of(counts), counts[np.argsort(np.diff(counts.indptr))[counts.shape[0] // 2]]
    fit = partial(_core.train, whole, {"n_components": topics}, [], earlier=None, chooses_size=False, say=None)
    infer = model.model_.transform
    pairs = {
        "`fit`": least_seconds(partial(model.fit, counts), fit, rounds=7),
        "`transform`": least_seconds(partial(model.transform, counts), partial(infer, whole, 0), rounds=7),
        "`transform`, one document": least_seconds(
            partial(model.transform, typical), partial(infer, _inputs.counts_of(typical), 0), rounds=7, number=2000
        ),
    }
    print("\n| | From Python, ms | The library's call alone, ms |\n|---|--:|--:|")
    for name, (outer, inner) in pairs.items():
        print(f"| {name} | {1e3 * outer:.4g} | {1e3 * inner:.4g} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    warnings.simplefilter("ignore", kedge.Note)
    with threadpool_limits(1):
        for part in race, overhead:
            part(corpora.read(Path(sys.argv[1])), int(sys.argv[2]))
