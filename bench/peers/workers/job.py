"""What a worker is asked to do, and how it answers. It leaves these in its working folder:

checkpoints.txt    a line for each checkpoint: passes, CPU seconds, wall seconds
topics.PASSES.f32  that checkpoint's topics x words weights, as little-endian floats;
                   or, from a mixture, the topic of each document
average.f32        the sum of Phi over the averaged sweeps, laid out alike, from a sampler whose last checkpoint
                   is not that average already
inference.txt      from a peer that can infer, the mean wall seconds to infer one document
"""

import json
import os
import resource
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Document = TypeVar("Document")
Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Job:
    train_uci: str
    train_arrays: str
    words: int
    topics: int
    threads: int
    seed: int
    checkpoints: list[int]
    averaged_sweeps: list[int]
    inference_sample: list[int]

    @classmethod
    def from_command_line(cls) -> Self:
        return cls(**json.loads(sys.argv[1]))

    def sparse_rows(self) -> tuple[Integers, Integers, Integers]:
        """The training documents as the counts, words and row starts of a CSR matrix."""
        with np.load(self.train_arrays) as arrays:
            return arrays["counts"], arrays["words"], arrays["starts"]

    def documents(self) -> Iterator[list[tuple[int, int]]]:
        """Each training document's words and their counts."""
        counts, words, starts = self.sparse_rows()
        for begin, end in pairwise(starts):
            yield list(zip(words[begin:end].tolist(), counts[begin:end].tolist(), strict=True))

    def token_lists(self) -> Iterator[list[str]]:
        """Each training document's tokens, spelled as their ids. All tokens of a word share one string."""
        spellings = [str(word) for word in range(self.words)]
        for document in self.documents():
            yield [spellings[word] for word, count in document for _ in range(count)]

    def in_word_order(self, vocabulary: Iterable[str], topics: Iterable[ArrayLike]) -> Iterator[ArrayLike]:
        """Each topic's weights by word id, from those in the order of a peer's own list of such spellings."""
        words = np.array([int(token) for token in vocabulary])
        for topic in topics:
            weights = np.zeros(self.words)
            weights[words] = topic
            yield weights

    def sampling_schedule(self) -> tuple[int, int, int]:
        """For a sampler that averages by itself: the sweeps before it does, its samples, and the sweeps for each."""
        samples, interval = len(self.averaged_sweeps), self.averaged_sweeps[1] - self.averaged_sweeps[0]
        return self.averaged_sweeps[0] - interval, samples, interval


class Stopwatch:
    """Runs from its creation, but not while a model is exported."""

    def __init__(self) -> None:
        self._cpu_seconds = self._wall_seconds = 0.0
        self._resume()

    def checkpoint(self, passes: int, export: Callable[[], Iterable[ArrayLike]]) -> None:
        """export gives each topic's weights in turn."""
        with self._paused(), Path(f"topics.{passes}.f32").open("wb") as file, Path("checkpoints.txt").open("a") as log:
            for topic in export():
                file.write(np.asarray(topic, dtype="<f4").tobytes())
            print(passes, self._cpu_seconds, self._wall_seconds, file=log)

    def add_to_average(self, export: Callable[[], Iterable[ArrayLike]]) -> None:
        """The sum is kept in its file, so that it adds nothing to the peak memory."""
        path = Path("average.f32")
        with self._paused(), path.open("r+b" if path.exists() else "w+b") as file:
            for topic in export():
                weights = np.asarray(topic, dtype=np.float64)
                total = (weights / weights.sum()).astype("<f4")
                if earlier := file.read(total.nbytes):
                    total += np.frombuffer(earlier, dtype="<f4")
                    file.seek(-total.nbytes, os.SEEK_CUR)
                file.write(total.tobytes())

    @contextmanager
    def _paused(self) -> Iterator[None]:
        self._cpu_seconds += _cpu_seconds() - self._cpu_since
        self._wall_seconds += time.perf_counter() - self._wall_since
        yield
        self._resume()

    def _resume(self) -> None:
        self._cpu_since, self._wall_since = _cpu_seconds(), time.perf_counter()


def time_inference(infer: Callable[[Document], object], documents: Sequence[Document]) -> None:
    infer(documents[0])  # Anything set up on first use is not latency.
    start = time.perf_counter()
    for document in documents:
        infer(document)
    Path("inference.txt").write_text(str((time.perf_counter() - start) / len(documents)))


def _cpu_seconds() -> float:
    """Of all threads, and of the child processes that have ended."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime
