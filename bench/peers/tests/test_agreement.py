"""Reading labelled corpora, and kedge's columns, with a made-up command."""

import gzip
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import numpy as np

import agreement
from processes import Command


def made_up_kedge(command: Command) -> None:
    """The mixture finds the two labels. The default gives each document a topic of its own."""
    out = Path(str(command[-1]))
    if command[1] == "fit":
        out.write_text(str("--one-topic" in command))
    else:
        np.save(out, np.eye(4)[[1, 1, 0, 0] if Path(str(command[2])).read_text() == "True" else [0, 1, 2, 3]])


class AgreementTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(TemporaryDirectory()))

    def test_reads_a_table_of_texts(self) -> None:
        (self.folder / "news.csv.gz").write_bytes(gzip.compress(b'label,text\na,"one,\ntwo"\nb,three\n'))
        corpus = agreement.read(self.folder, "news")
        self.assertEqual((corpus.labels, corpus.texts, corpus.topics), (["a", "b"], ["one,\ntwo", "three"], 2))

    def test_refuses_a_missing_corpus_or_column(self) -> None:
        (self.folder / "news.csv").write_text("section,text\na,one\n")
        for name, message in (("news", "needs the columns"), ("other", "has no corpus")):
            with self.subTest(name), self.assertRaisesRegex(ValueError, message):
                agreement.read(self.folder, name)

    def test_nmi_is_over_the_arithmetic_mean_and_counts_have_no_embeddings(self) -> None:
        (self.folder / "tiny.dat").write_text("1 0:1\n" * 4)
        (self.folder / "labels.tiny.txt").write_text("a\na\nb\nb\n")
        corpus = agreement.read(self.folder, "tiny")
        with mock.patch("processes.run", made_up_kedge):
            row = list(agreement.cells(Path("kedge"), corpus, range(2), with_minilm=True))
        self.assertEqual(row, ["0.667", "1.000", "-"])
