"""How well the documents' main topics agree with their labels, beside k-means on sentence embeddings.

Each program sees every document, with K the number of labels. A cell has the mean NMI over the seeds and its range.
"""

import argparse
import csv
import gzip
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

import corpora
import processes
import tables
from compare import positive
from judge import nmi

CORPORA = ("bbc-news", "ag-news", "bills-summaries", "bills-titles", "20ng")
KEDGE_FLAGS = {"kedge": (), "`--one-topic`": ("--one-topic",)}
MINILM = "MiniLM and k-means"

Groups = NDArray[np.intp]


@dataclass(frozen=True)
class LabelledCorpus:
    arguments: tuple[str | Path, ...]  # By which kedge reads it.
    labels: list[str]
    texts: list[str] | None  # None if it has only counts.

    @property
    def topics(self) -> int:
        return len(set(self.labels))


def table_path(folder: Path, name: str) -> Path | None:
    return next((path for path in (folder / f"{name}.csv", folder / f"{name}.csv.gz") if path.exists()), None)


def read_table(path: Path) -> list[dict[str, str]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig", newline="") as table:
        return list(csv.DictReader(table))


def read(folder: Path, name: str) -> LabelledCorpus:
    """NAME.csv with the columns label and text, or else counts with labels.NAME.txt. Any may be gzipped."""
    if path := table_path(folder, name):
        rows = read_table(path)
        if not rows or not {"label", "text"} <= rows[0].keys():
            raise ValueError(f"{path} needs the columns label and text, and some rows")
        labels, texts = ([row[column] for row in rows] for column in ("label", "text"))
        return LabelledCorpus((path, "--text-column", "text"), labels, texts)
    source = corpora.find(folder).get(name)
    if source is None:
        raise ValueError(f"{folder} has no corpus '{name}'")
    return LabelledCorpus((source,), corpora.read_labels(source, corpora.read(source).shape[0]), None)


def kedge_groups(kedge: Path, corpus: LabelledCorpus, seed: int, flags: tuple[str, ...]) -> Groups:
    """A document with no known word is in the first topic, so that all programs are scored on the same documents."""
    with TemporaryDirectory() as folder:
        model, theta = Path(folder, "model.kedge"), Path(folder, "theta.npy")
        options: processes.Command = ["--topics", corpus.topics, "--seed", seed, *flags]
        processes.run([kedge, "fit", *corpus.arguments, *options, "--threads", 1, "--out", model])
        processes.run([kedge, "transform", model, *corpus.arguments, "--threads", 1, "--out", theta])
        groups: Groups = np.load(theta).argmax(axis=1)
        return groups


def cells(kedge: Path, corpus: LabelledCorpus, seeds: range, *, with_minilm: bool) -> Iterator[str]:
    def cell(runs: list[Groups]) -> str:
        return tables.mean_and_range([nmi(corpus.labels, groups, mean=fmean) for groups in runs], decimals=3)

    for flags in KEDGE_FLAGS.values():
        yield cell([kedge_groups(kedge, corpus, seed, flags) for seed in seeds])
    if with_minilm and corpus.texts is None:
        yield tables.MISSING
    elif with_minilm and corpus.texts:
        import minilm  # Only here, so that kedge's columns do not need its packages.

        vectors = minilm.embed(corpus.texts)
        yield cell([minilm.cluster(vectors, corpus.topics, seed) for seed in seeds])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("kedge", type=Path, help="the kedge command")
    add("folder", type=Path, help="holds NAME.csv[.gz], or docword.NAME.txt[.gz] and labels.NAME.txt[.gz]")
    add("names", nargs="*", default=CORPORA, metavar="NAME", help=f"default: {' '.join(CORPORA)}")
    add("--only-kedge", action="store_true", help="leave out the embeddings, which take minutes")
    add("--seeds", type=positive, default=3, metavar="N", help="default: 3")
    options = parser.parse_intermixed_args()

    titles = [*KEDGE_FLAGS, *([] if options.only_kedge else [MINILM])]
    try:
        found = {name: read(options.folder, name) for name in options.names}
        print(f"| Corpus, K | {' | '.join(titles)} |\n|---|{'--:|' * len(titles)}")
        for name, corpus in found.items():
            row = cells(options.kedge, corpus, range(1, options.seeds + 1), with_minilm=not options.only_kedge)
            print(f"| {name}, {corpus.topics} | {' | '.join(row)} |", flush=True)
    except ModuleNotFoundError as error:
        sys.exit(f"agreement: {error}; install the packages that README.md names, or give --only-kedge")
    except processes.FAILURES as error:
        sys.exit(f"agreement: {error}")


if __name__ == "__main__":
    main()
