"""Finds and reads corpora, and writes them out in the forms that the programs take."""

import gzip
import hashlib
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

import numpy as np
import scipy.sparse as sp

from judge import split

UCI_NAME = re.compile(r"docword\.(.+)\.txt(?:\.gz)?")
LDAC_NAME = re.compile(r"(.+)\.dat(?:\.gz)?")
INFERENCE_DOCUMENTS = 50


@dataclass(frozen=True)
class Corpus:
    counts: sp.csr_matrix  # Documents x words, test documents included.
    labels: list[str] | None  # If there are any, no document is held out.
    digest: str  # Of those two.
    train: sp.csr_matrix
    train_uci: Path
    train_arrays: Path
    inference_sample: list[int]  # Rows of the training split.


def find(folder: Path) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for path in sorted(folder.iterdir()):
        if match := UCI_NAME.fullmatch(path.name) or LDAC_NAME.fullmatch(path.name):
            found.setdefault(match[1], path)
    return dict(sorted(found.items()))


def read(path: Path) -> sp.csr_matrix:
    with _open(path) as text:
        counts = _read_uci(text) if UCI_NAME.fullmatch(path.name) else _read_ldac(text)
    counts.sum_duplicates()
    counts.eliminate_zeros()
    return counts


def prepare(source: Path, folder: Path, *, labelled: bool) -> Corpus:
    counts = read(source)
    labels = read_labels(source, counts.shape[0]) if labelled else None
    train = counts if labelled else split(counts)[0]
    corpus = Corpus(
        counts,
        labels,
        _digest(counts, labels),
        train,
        train_uci=folder / "docword.train.txt",
        train_arrays=folder / "train.npz",
        inference_sample=_sample_by_length(train),
    )
    write_uci(corpus.train_uci, train)
    np.savez(corpus.train_arrays, starts=train.indptr, words=train.indices, counts=train.data)
    return corpus


def _open(path: Path) -> TextIO:
    return gzip.open(path, "rt") if path.suffix == ".gz" else path.open()


def read_labels(source: Path, documents: int) -> list[str]:
    name = next(name for name, path in find(source.parent).items() if path == source)
    plain = source.with_name(f"labels.{name}.txt")
    path = plain if plain.exists() else plain.with_suffix(".txt.gz")
    with _open(path) as text:
        labels = [line.strip() for line in text if line.strip()]
    if len(labels) != documents:
        raise ValueError(f"{path} has {len(labels)} labels for {documents} documents")
    return labels


def _digest(counts: sp.csr_matrix, labels: list[str] | None) -> str:
    digest = hashlib.sha256("\n".join(labels or []).encode())
    for numbers in (counts.shape, counts.indptr, counts.indices, counts.data):
        digest.update(np.asarray(numbers, dtype="<i8").tobytes())
    return digest.hexdigest()[:12]


def _sample_by_length(counts: sp.csr_matrix) -> list[int]:
    """Evenly spaced in order of length, since lengths are too skewed for a small random sample."""
    lengths = np.diff(counts.indptr)
    by_length = [int(row) for row in np.argsort(lengths, kind="stable") if lengths[row]]
    return [by_length[int((i + 0.5) * len(by_length) / INFERENCE_DOCUMENTS)] for i in range(INFERENCE_DOCUMENTS)]


def _read_uci(text: TextIO) -> sp.csr_matrix:
    n_documents, n_words, n_entries = (int(text.readline()) for _ in range(3))
    entries = np.loadtxt(text, dtype=np.int64, ndmin=2)
    if entries.shape != (n_entries, 3):
        raise ValueError(f"expected {n_entries} lines of 'document word count'")
    document, word, count = entries.T
    return sp.csr_matrix((count, (document - 1, word - 1)), shape=(n_documents, n_words))


def _read_ldac(text: TextIO) -> sp.csr_matrix:
    starts, words, counts = [0], [], []
    for line in filter(str.strip, text):
        for entry in line.split()[1:]:
            word, count = entry.split(":")
            words.append(int(word))
            counts.append(int(count))
        starts.append(len(words))
    return sp.csr_matrix((counts, words, starts))


def write_uci(path: Path, counts: sp.csr_matrix) -> None:
    entries = counts.tocoo()
    lines = zip((entries.row + 1).tolist(), (entries.col + 1).tolist(), entries.data.tolist(), strict=True)
    with path.open("w") as text:
        text.write(f"{counts.shape[0]}\n{counts.shape[1]}\n{counts.nnz}\n")
        text.writelines(f"{document} {word} {count}\n" for document, word, count in lines)
