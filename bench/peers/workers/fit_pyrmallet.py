"""pyrmallet's sparse Gibbs LDA, with the priors that MALLET has here. It averages Phi itself, and cannot be resumed."""

from pyrmallet import _rust_mallet as rust_mallet

from workers.job import Job, Stopwatch, time_inference


def main(job: Job) -> None:
    texts = [" ".join(tokens) for tokens in job.token_lists()]
    sample = [texts[row] for row in job.inference_sample]
    # Its estimator keeps only words of letters, so this goes through the layer below it.
    corpus = rust_mallet.Corpus.from_strings(texts, token_regex=r"\S+")
    del texts
    sweeps, samples, interval = job.sampling_schedule()

    stopwatch = Stopwatch()
    model = rust_mallet.train(
        corpus,
        num_topics=job.topics,
        iterations=sweeps,
        num_samples=samples,
        sample_interval=interval,
        alpha_sum=5.0,
        burn_in=50,
        optimize_interval=10,
        seed=job.seed,
    )
    stopwatch.checkpoint(job.checkpoints[-1], lambda: job.in_word_order(model.vocabulary, model.topic_word_matrix()))

    time_inference(lambda text: model.infer_strings([text]), sample)


if __name__ == "__main__":
    main(Job.from_command_line())
