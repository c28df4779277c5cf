"""tomotopy's collapsed Gibbs LDA. By default it optimises alpha every 10 sweeps."""

from collections.abc import Iterator
from itertools import pairwise

import tomotopy
from numpy.typing import ArrayLike

from workers.job import Job, Stopwatch, time_inference


def main(job: Job) -> None:
    model = tomotopy.LDAModel(k=job.topics, seed=job.seed)
    sample = []
    for row, tokens in enumerate(job.token_lists()):
        model.add_doc(tokens)
        if row in job.inference_sample:
            sample.append(tokens)

    def export() -> Iterator[ArrayLike]:
        return job.in_word_order(model.used_vocabs, map(model.get_topic_word_dist, range(job.topics)))

    stopwatch = Stopwatch()
    for done, sweeps in pairwise(sorted({0, *job.checkpoints, *job.averaged_sweeps})):
        model.train(sweeps - done, workers=job.threads)
        if sweeps in job.averaged_sweeps:
            stopwatch.add_to_average(export)
        if sweeps in job.checkpoints:
            stopwatch.checkpoint(sweeps, export)

    time_inference(lambda document: model.infer(document, workers=1), [model.make_doc(tokens) for tokens in sample])


if __name__ == "__main__":
    main(Job.from_command_line())
