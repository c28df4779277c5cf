"""BigARTM's offline algorithm with its defaults, on batches held in memory."""

import uuid
from itertools import islice, pairwise

import artm
import numpy as np
from numpy.typing import NDArray

from workers.job import Job, Stopwatch, time_inference

BATCH_SIZE = 1000  # Its parser's default.


def make_batch(documents: list[list[tuple[int, int]]]) -> artm.messages.Batch:
    batch = artm.messages.Batch(id=str(uuid.uuid4()))
    places: dict[int, int] = {}
    for number, document in enumerate(documents):
        item = batch.item.add(id=number)
        item.token_id.extend(places.setdefault(word, len(places)) for word, _ in document)
        item.token_weight.extend(count for _, count in document)
    batch.token.extend(str(word) for word in places)
    return batch


def load(job: Job, model: artm.ARTM) -> artm.BatchVectorizer:
    documents = job.documents()
    batches = [make_batch(chunk) for chunk in iter(lambda: list(islice(documents, BATCH_SIZE)), [])]
    return artm.BatchVectorizer(batches=batches, process_in_memory_model=model)


def main(job: Job) -> None:
    model = artm.ARTM(num_topics=job.topics, num_processors=job.threads, seed=job.seed)
    batches = load(job, model)
    dictionary = artm.Dictionary()
    tokens = [str(word) for word in np.unique(job.sparse_rows()[1])]
    dictionary.create(artm.messages.DictionaryData(name="words", token=tokens))
    model.initialize(dictionary)

    def export() -> NDArray[np.float32]:
        layout, phi = model.master.get_phi_matrix(model=model.model_pwt)
        weights = np.zeros((job.topics, job.words), dtype=np.float32)
        weights[:, [int(token) for token in layout.token]] = phi.T
        return weights

    # Started after the random Phi is made, so that the time divided by the passes is that of a pass.
    stopwatch = Stopwatch()
    for done, passes in pairwise([0, *job.checkpoints]):
        model.fit_offline(batches, num_collection_passes=passes - done)
        stopwatch.checkpoint(passes, export)

    # ARTM.transform would add a thread pool and a data frame to this call.
    dense = artm.wrapper.constants.ThetaMatrixType_Dense
    sample = [make_batch([document]) for row, document in enumerate(job.documents()) if row in job.inference_sample]
    time_inference(lambda batch: model.master.transform(batches=[batch], theta_matrix_type=dense), sample)


if __name__ == "__main__":
    main(Job.from_command_line())
