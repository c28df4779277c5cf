"""How well documents are coded into given categories, beside topica's keyATM and SeededLDA and logistic regression.

A cell has the accuracy. From seeds, it also has the error of the categories' sizes in points, and the seconds taken.
"""

import argparse
import csv
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

import agreement
import corpora
import processes

CORPORA = ("ag-news-skewed", "ag-news", "bbc-news", "airline-tweets")
LABELLED, DRAWS = 200, 3
# The tweets' reasons for complaint, under the names that their seeds have.
REASONS = {
    "Late Flight": "Late",
    "Cancelled Flight": "Cancelled",
    "Lost Luggage": "Luggage",
    "Damaged Luggage": "Luggage",
    "Customer Service Issue": "Service",
    "Flight Booking Problems": "Booking",
    "Flight Attendant Complaints": "Crew",
    "Bad Flight": "Onboard",
    "longlines": "Lines",
}

Names = NDArray[np.str_]
Seeds = dict[str, list[str]]


@dataclass(frozen=True)
class Task:
    texts: list[str]
    truth: Names
    seeds: Seeds


def read(folder: Path, name: str) -> Task:
    """NAME.csv with a column text, and NAME.seeds. Rows whose label has no seeds are left out."""
    lines = (folder / f"{name.removesuffix('-skewed')}.seeds").read_text().splitlines()
    seeds = {category: words.split() for category, words in (line.split(":") for line in lines)}
    path = agreement.table_path(folder, name)
    rows = agreement.read_table(path) if path else []
    labels = [REASONS.get(row.get("negativereason", ""), row.get("label", "").replace("/", "")) for row in rows]
    kept = [i for i, label in enumerate(labels) if label in seeds]
    if not kept:
        raise ValueError(f"no row of {name} has the label of a category")
    return Task([rows[i]["text"] for i in kept], np.array(labels)[kept], seeds)


def size_error(coded: Names, truth: Names) -> float:
    """Half the l1 distance between the shares of the categories, in points."""
    return 50 * sum(abs(float(np.mean(coded == name) - np.mean(truth == name))) for name in {*coded, *truth})


class Workshop:
    """A task's files, in a folder."""

    def __init__(self, kedge: Path, task: Task, folder: Path) -> None:
        self.kedge, self.task, self.folder = kedge, task, folder
        self.corpus: processes.Command = [folder / "texts.csv", "--text-column", "text"]
        self.write_texts(np.zeros(len(task.texts), dtype=bool))

    def write_texts(self, is_labelled: NDArray[np.bool_]) -> None:
        with (self.folder / "texts.csv").open("w", encoding="utf-8", newline="") as table:
            labels = np.where(is_labelled, self.task.truth, "")
            csv.writer(table).writerows([("label", "text"), *zip(labels, self.task.texts, strict=True)])

    def run(self, *words: str | Path) -> None:
        processes.run([self.kedge, *words[:1], *self.corpus, *words[1:], "--threads", 1])

    def code(self, *flags: str | Path) -> tuple[Names, NDArray[np.float64]]:
        """Each document's category and confidence."""
        model, out = self.folder / "model.kedge", self.folder / "coded.csv"
        self.run("fit", *flags, "--out", model)
        processes.run([self.kedge, "transform", model, *self.corpus, "--level", 0, "--threads", 1, "--out", out])
        with out.open(encoding="utf-8-sig", newline="") as table:
            rows = list(csv.DictReader(table))
        return np.array([row["category"] for row in rows]), np.array([float(row["confidence"]) for row in rows])

    def code_from_seeds(self, without: str = "") -> tuple[Names, NDArray[np.float64]]:
        path = self.folder / "seeds.txt"
        path.write_text("".join(f"{c}: {' '.join(words)}\n" for c, words in self.task.seeds.items() if c != without))
        return self.code("--categories", path)

    def counts(self) -> tuple[scipy.sparse.csr_matrix, list[str]]:
        """The words that kedge sees, for the peers."""
        path = self.folder / "docword.texts.txt"
        kept = [flag for words in self.task.seeds.values() for word in words for flag in ("--keep-word", word)]
        self.run("convert", *kept, "--to", "uci", "--out", path)
        return corpora.read(path), Path(f"{path}.vocab").read_text().splitlines()


def by_topica(name: str, counts: scipy.sparse.csr_matrix, words: list[str], seeds: Seeds) -> Names:
    """With its defaults and a topic for each category. An empty document gets none."""
    import topica  # Only here, so that kedge's columns do not need it.

    documents = [[words[w] for w in np.repeat(row.indices, row.data.astype(int))] for row in counts]
    filled = [i for i, document in enumerate(documents) if document]
    model = getattr(topica, name)({c: [word for word in own if word in words] for c, own in seeds.items()})
    model.fit([documents[i] for i in filled], progress=False, keep_theta_draws=False)
    coded = np.full(len(documents), "", dtype=object)
    coded[filled] = np.array(list(seeds))[np.asarray(model.doc_topic).argmax(axis=1)]
    return coded.astype(str)


def by_regression(counts: scipy.sparse.csr_matrix, truth: Names, is_labelled: NDArray[np.bool_]) -> Names:
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.linear_model import LogisticRegression

    features = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    model = LogisticRegression(C=100, max_iter=1000).fit(features[is_labelled], truth[is_labelled])
    return np.array(model.predict(features))


def cells(shop: Workshop, *, with_peers: bool) -> Iterator[tuple[str, str]]:
    """The title of each row, and the task's cell in it."""
    truth, seeds = shop.task.truth, shop.task.seeds
    counts, words = shop.counts()

    def timed(code: Callable[[], Names]) -> str:
        start = time.perf_counter()
        coded = code()
        return f"{np.mean(coded == truth):.3f} ({size_error(coded, truth):.0f}), {time.perf_counter() - start:.1f} s"

    yield "kedge, from seeds", timed(lambda: shop.code_from_seeds()[0])
    if with_peers:
        yield "topica's keyATM", timed(lambda: by_topica("KeyATM", counts, words, seeds))
        yield "topica's SeededLDA", timed(lambda: by_topica("SeededLDA", counts, words, seeds))
    coded, confidence = shop.code_from_seeds()
    yield "Right at a confidence of 0.85 to 0.95", f"{np.mean((coded == truth)[abs(confidence - 0.9) < 0.05]):.2f}"
    in_other = (np.mean(shop.code_from_seeds(without=name)[0][truth == name] == "other") for name in seeds)
    yield 'In "other", of each category without its seeds', " ".join(f"{share:.0%}" for share in in_other)

    accuracies: dict[str, list[float]] = {}
    for draw in range(DRAWS):
        is_labelled = np.random.default_rng(draw).permutation(len(truth)) < LABELLED
        shop.write_texts(is_labelled)
        found = {f"kedge, from {LABELLED} labels": shop.code("--categories-from", "label")[0]}
        if with_peers:
            found["Logistic regression on tf-idf"] = by_regression(counts, truth, is_labelled)
        for title, coded in found.items():
            accuracies.setdefault(title, []).append(float(np.mean((coded == truth)[~is_labelled])))
    yield from ((title, f"{fmean(values):.3f}") for title, values in accuracies.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("kedge", type=Path, help="the kedge command")
    add("folder", type=Path, help="holds NAME.csv[.gz] and NAME.seeds")
    add("names", nargs="*", default=CORPORA, metavar="NAME", help=f"default: {' '.join(CORPORA)}")
    add("--only-kedge", action="store_true", help="leave out the peers, which take minutes")
    options = parser.parse_intermixed_args()

    table: dict[str, list[str]] = {}
    try:
        for task in [read(options.folder, name) for name in options.names]:
            with TemporaryDirectory() as folder:
                shop = Workshop(options.kedge, task, Path(folder))
                for title, cell in cells(shop, with_peers=not options.only_kedge):
                    table.setdefault(title, []).append(cell)
    except ModuleNotFoundError as error:
        sys.exit(f"coding: {error}; install the packages that README.md names, or give --only-kedge")
    except processes.FAILURES as error:
        sys.exit(f"coding: {error}")
    print(f"| | {' | '.join(options.names)} |\n|---|{'--:|' * len(options.names)}")
    for title, row in table.items():
        print(f"| {title} | {' | '.join(row)} |")


if __name__ == "__main__":
    main()
