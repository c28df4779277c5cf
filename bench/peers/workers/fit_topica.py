"""What topica's two workers share. A fit cannot be continued or looked into, so it has one checkpoint."""

import numpy as np
import topica

from workers.job import Job, Stopwatch, time_inference

ALPHA, BETA = 0.05, 0.03


def fit(job: Job, sampler: str, **schedule: int) -> None:
    documents = list(job.token_lists())
    sample = [documents[row] for row in job.inference_sample]
    corpus = topica.Corpus.from_documents(documents)
    del documents
    model = topica.LDA(
        job.topics,
        sampler=sampler,
        alpha_sum=ALPHA * job.topics,
        beta=BETA,
        optimize_interval=0,
        seed=job.seed,
        num_threads=job.threads,
    )

    stopwatch = Stopwatch()
    model.fit(corpus, progress=False, keep_theta_draws=False, **schedule)
    stopwatch.checkpoint(job.checkpoints[-1], lambda: job.in_word_order(model.vocabulary, np.asarray(model.topic_word)))

    time_inference(lambda document: model.transform([document]), sample)
