"""gensim's online variational LDA."""

import random
from collections.abc import Callable, Iterator

from gensim.models import LdaModel, LdaMulticore

from workers.job import Job, Stopwatch, time_inference

Document = list[tuple[int, int]]


class WatchedCorpus:
    """Reports the passes done as each begins. A call of update for each checkpoint would change the learning rate."""

    def __init__(self, documents: list[Document], on_pass: Callable[[int], None]) -> None:
        self._documents = documents
        self._on_pass = on_pass
        self._passes = 0

    def __len__(self) -> int:
        return len(self._documents)

    def __iter__(self) -> Iterator[Document]:
        self._on_pass(self._passes)
        self._passes += 1
        return iter(self._documents)


def main(job: Job) -> None:
    documents = list(job.documents())
    sample = [documents[row] for row in job.inference_sample]
    # Online learning suffers if documents come in order of subject.
    random.Random(job.seed).shuffle(documents)
    options = {
        "num_topics": job.topics,
        "id2word": {word: str(word) for word in range(job.words)},
        "passes": job.checkpoints[-1],
        "eval_every": None,
        "random_state": job.seed,
    }

    def record(passes: int) -> None:
        if passes in job.checkpoints:
            stopwatch.checkpoint(passes, model.get_topics)

    stopwatch = Stopwatch()
    if job.threads == 1:
        model = LdaModel(alpha="auto", **options)
        model.update(WatchedCorpus(documents, record))
    else:
        # No checkpoints on the way: its workers' CPU time is known only when they end.
        model = LdaMulticore(documents, workers=job.threads, **options)
    record(job.checkpoints[-1])

    time_inference(lambda document: model.inference([document]), sample)


if __name__ == "__main__":
    main(Job.from_command_line())
