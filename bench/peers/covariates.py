"""Fits labelled corpora with and without the label as a covariate, by kedge and by tomotopy.

usage: python covariates.py KEDGE CORPORA_FOLDER NAME:TOPICS...

Each program infers Theta in its own way from half of each test document's tokens, and the rest are scored.
"""

import resource
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import scipy.sparse as sp
import tomotopy

import corpora
import judge

SWEEPS = 1000
KEDGE_RUNS = 5


@dataclass(frozen=True)
class Labelled:
    counts: sp.csr_matrix
    labels: list[str]

    def write(self, path: Path) -> list[str | Path]:
        """Returns the arguments by which kedge reads it."""
        corpora.write_uci(path, self.counts)
        path.with_suffix(".tsv").write_text("".join(f"{label}\n" for label in ["label", *self.labels]))
        return [path, "--meta", path.with_suffix(".tsv")]

    def tokens(self, row: int) -> list[str]:
        document = self.counts[[row]]
        return [str(word) for word in np.repeat(document.indices, document.data.astype(int))]


@dataclass(frozen=True)
class Fit:
    phi: judge.Floats
    theta: judge.Floats
    seconds: float


def fit_kedge(kedge: str, train: Labelled, observed: Labelled, topics: int, *, covariate: bool) -> Fit:
    def run(*arguments: str | Path) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([kedge, *arguments], check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        model = folder / "model"
        flags = ["--topics", str(topics), "--threads", "1", *(["--covariate", "label"] if covariate else [])]
        corpus = train.write(folder / "train.uci")
        seconds = statistics.median(run("fit", *corpus, *flags, "--out", model) for _ in range(KEDGE_RUNS))
        run("export", model, "--phi", folder / "phi.npy")
        run("transform", model, *observed.write(folder / "observed.uci"), "--out", folder / "theta.npy")
        return Fit(np.load(folder / "phi.npy"), np.load(folder / "theta.npy"), seconds)


def fit_tomotopy(train: Labelled, observed: Labelled, topics: int, *, covariate: bool) -> Fit:
    model = (tomotopy.DMRModel if covariate else tomotopy.LDAModel)(k=topics, seed=1)

    def extra(label: str) -> dict[str, str]:
        return {"metadata": label} if covariate else {}

    for row, label in enumerate(train.labels):
        model.add_doc(train.tokens(row), **extra(label))
    start = time.process_time()
    model.train(SWEEPS, workers=1)
    seconds = time.process_time() - start
    phi = np.zeros((train.counts.shape[1], topics))
    phi[[int(word) for word in model.used_vocabs]] = np.array([model.get_topic_word_dist(t) for t in range(topics)]).T
    documents = [model.make_doc(observed.tokens(row), **extra(label)) for row, label in enumerate(observed.labels)]
    # Each is the mean of several chains, as one sample of a short document is noisy.
    return Fit(phi, np.mean([model.infer(documents, workers=1)[0] for _ in range(10)], axis=0), seconds)


def perplexity(fit: Fit, scored: sp.csr_matrix) -> float:
    entries = scored.tocoo()
    probabilities = np.einsum("it,it->i", fit.phi[entries.col], fit.theta[entries.row], dtype=np.float64)
    return float(np.exp(-entries.data @ np.log(probabilities) / entries.data.sum()))


def compare(kedge: str, source: Path, topics: int) -> list[str]:
    counts = corpora.read(source)
    labels = np.array(corpora.read_labels(source, counts.shape[0]))
    train_counts, test_counts = judge.split(counts)
    known = train_counts.getnnz(axis=0) > 0
    train = Labelled(train_counts[:, known], np.delete(labels, np.s_[9::10]).tolist())
    first_half, second_half = judge.alternate_tokens(test_counts[:, known])
    usable = second_half.getnnz(axis=1) > 0
    observed = Labelled(first_half[usable], labels[9::10][usable].tolist())
    fits = [fit_kedge(kedge, train, observed, topics, covariate=covariate) for covariate in (False, True)]
    fits += [fit_tomotopy(train, observed, topics, covariate=covariate) for covariate in (False, True)]
    return [f"{perplexity(fit, second_half[usable]):.0f} in {fit.seconds:.2f} s" for fit in fits]


def main(kedge: str, folder: str, *cases: str) -> None:
    print("| Corpus, K | kedge | With the covariate | tomotopy's LDA | Its DMR |\n|---|--:|--:|--:|--:|")
    for name, topics in (case.split(":") for case in cases):
        cells = compare(kedge, corpora.find(Path(folder))[name], int(topics))
        print(f"| {name}, {topics} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
