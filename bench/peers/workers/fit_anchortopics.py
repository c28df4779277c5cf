"""anchortopics' anchor words, with on-the-fly rectification (Lee, Cho, Dong, Mimno and Bindel). It has no inference."""

import numpy as np
import scipy.sparse as sp
from anchortopics import OTFR

from workers.job import Job, Stopwatch


def main(job: Job) -> None:
    counts, words, starts = job.sparse_rows()
    train = sp.csr_matrix((counts, words, starts), shape=(len(starts) - 1, job.words), dtype=np.float64)

    stopwatch = Stopwatch()
    model = OTFR(job.topics, max_iter=job.checkpoints[-1], random_state=job.seed).fit(train)
    stopwatch.checkpoint(job.checkpoints[-1], lambda: model.components_)


if __name__ == "__main__":
    main(Job.from_command_line())
