"""scikit-learn's NMF with the KL loss, which is PLSA's objective, run to its own tolerance."""

import numpy as np
import scipy.sparse as sp
from numpy.typing import NDArray
from sklearn.decomposition import NMF, _nmf

from workers.job import Job, Stopwatch, time_inference


def main(job: Job) -> None:
    counts, words, starts = job.sparse_rows()
    train = sp.csr_matrix((counts, words, starts), shape=(len(starts) - 1, job.words), dtype=np.float32)
    model = NMF(
        job.topics,
        init="nndsvda",
        solver="mu",
        beta_loss="kullback-leibler",
        max_iter=job.checkpoints[-1],
        random_state=job.seed,
    )
    update_topics = _nmf._multiplicative_update_h
    passes = 0

    def update_and_record(*arguments: object, **options: object) -> NDArray[np.float32]:
        nonlocal passes
        topics: NDArray[np.float32] = update_topics(*arguments, **options)
        passes += 1
        if passes in job.checkpoints[:-1]:
            stopwatch.checkpoint(passes, lambda: topics)
        return topics

    # It has no callback, and a restart would change its test of convergence.
    _nmf._multiplicative_update_h = update_and_record
    stopwatch = Stopwatch()
    model.fit(train)
    if model.n_iter_ not in job.checkpoints[:-1]:
        stopwatch.checkpoint(model.n_iter_, lambda: model.components_)

    time_inference(model.transform, [train[row] for row in job.inference_sample])


if __name__ == "__main__":
    main(Job.from_command_line())
