"""What a race's name means, and the documents that its programs get."""

import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

import corpora
import races
from peers import PEERS
from races import Kind


class RacesTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(TemporaryDirectory()))
        self.source, self.labels = self.folder / "tiny.dat", self.folder / "labels.tiny.txt"
        self.source.write_text("2 0:1 1:2\n" * 10)

    def test_any_corpus_and_size_make_a_race(self) -> None:
        self.assertEqual(races.named("own/50"), races.Race("own/50", "own", 50, Kind.ORDINARY))
        self.assertEqual(races.named("own/labels").peers, ("gsdmm",))
        for name in ("own", "own/0", "own/x", "/5"):
            with self.subTest(name), self.assertRaises(ValueError):
                races.named(name)

    def test_samplers_average_every_tenth_of_the_last_500_sweeps(self) -> None:
        for peer in (PEERS[name] for name in races.SAMPLERS):
            self.assertEqual(peer.averaged_sweeps(peer.checkpoints[-1]), list(range(510, 1001, 10)))

    def test_only_a_labelled_race_trains_on_every_document(self) -> None:
        self.labels.write_text("a\nb\n" * 5)
        for labelled, documents in ((False, 9), (True, 10)):
            corpus = corpora.prepare(self.source, self.folder, labelled=labelled)
            self.assertEqual(corpora.read(corpus.train_uci).shape, (documents, 2))

    def test_the_digest_follows_counts_and_labels(self) -> None:
        digests = []
        for count, labels in ((2, "a\nb\n"), (2, "a\nb\n"), (3, "a\nb\n"), (2, "a\na\n")):
            self.source.write_text(f"2 0:1 1:{count}\n" * 10)
            self.labels.write_text(labels * 5)
            digests.append(corpora.prepare(self.source, self.folder, labelled=True).digest)
        self.assertEqual([digests.index(digest) for digest in digests], [0, 0, 2, 3])

    def test_refuses_labels_of_other_documents(self) -> None:
        self.labels.write_text("a\n")
        with self.assertRaisesRegex(ValueError, "1 labels for 10 documents"):
            corpora.prepare(self.source, self.folder, labelled=True)
