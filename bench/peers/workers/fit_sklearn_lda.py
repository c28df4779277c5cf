"""scikit-learn's batch variational LDA with its defaults."""

import numpy as np
import scipy.sparse as sp
from joblib import parallel_config
from sklearn.decomposition import LatentDirichletAllocation

from workers.job import Job, Stopwatch, time_inference


def main(job: Job) -> None:
    counts, words, starts = job.sparse_rows()
    train = sp.csr_matrix((counts, words, starts), shape=(len(starts) - 1, job.words), dtype=np.float64)
    model = LatentDirichletAllocation(
        job.topics, max_iter=job.checkpoints[-1], n_jobs=job.threads, random_state=job.seed
    )
    em_step = model._em_step

    def step_and_record(*arguments: object, **options: object) -> None:
        em_step(*arguments, **options)
        passes = model.n_iter_ + 1
        if passes in job.checkpoints:
            stopwatch.checkpoint(passes, lambda: model.components_)

    # It has no callback. This also leaves out the pass in which fit scores the finished model.
    model._em_step = step_and_record
    stopwatch = Stopwatch()
    # The CPU time of its default worker processes, which outlive the fit, would go uncounted.
    with parallel_config(backend="threading"):
        model.fit(train)

    model.set_params(n_jobs=1)
    time_inference(model.transform, [train[row] for row in job.inference_sample])


if __name__ == "__main__":
    main(Job.from_command_line())
