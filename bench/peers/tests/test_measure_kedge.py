"""The turns and the arithmetic of measuring kedge, with made-up processes."""

import unittest
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import numpy as np

import corpora
import races
from measure_kedge import measure_kedges
from processes import Command, ProgramError, Usage
from results import Measurement, Settings

LOG = "   2.00 s  read 9 documents, 2 words, 27 tokens\n   2.00 s  EM\n   9.00 s  pass 1: fast\n"


class MeasureKedgeTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(TemporaryDirectory()))
        (self.folder / "tiny.dat").write_text("2 0:1 1:2\n" * 10)
        (self.folder / "labels.tiny.txt").write_text("a\nb\n" * 5)
        np.save(self.folder / "phi.npy", np.eye(2))
        np.save(self.folder / "theta.npy", [[0.4, 0.6], [0.9, 0.1]] * 5)
        self.fits: list[list[str]] = []
        self.unknown_flag = ""
        self.enterContext(mock.patch("processes.measure", self.process))
        self.enterContext(mock.patch("processes.run", return_value="kedge 1.1"))

    def process(self, command: Command, folder: Path) -> Usage:
        """A fit has a core for half of its time. Reading takes 0.1 s a document, and inference 0.5 s."""
        words = [str(part) for part in command]
        if self.unknown_flag in words:
            raise ProgramError("exit status 2")
        if words[1] == "fit":
            self.fits.append(words)
            return Usage(cpu_seconds=5, wall_seconds=10, peak_megabytes=7, log=LOG)
        documents = corpora.read(next(Path(word) for word in words if "docword" in word)).shape[0]
        seconds = 0.1 * documents if words[1] == "info" else 3 + 0.6 * documents
        return Usage(seconds, seconds, peak_megabytes=1, log="")

    def measure(self, name: str) -> dict[str, Measurement]:
        race = races.named(name)
        corpus = corpora.prepare(self.folder / "tiny.dat", self.folder, labelled=race.topics is None)
        builds = {"kedge": Path("new"), "baseline": Path("old")}
        return measure_kedges(race, corpus, Settings(2, threads=1, quick=True), builds, 2, self.folder)

    def test_builds_take_turns_in_memory_and_streamed(self) -> None:
        self.measure("un/100")
        turns = [(fit[fit.index("--seed") + 1], "--stream" in fit, fit[0][:3]) for fit in self.fits[:6]]
        expected = [(seed, *turn) for seed in "12" for turn in [(False, "old"), (False, "new"), (True, "new")]]
        self.assertEqual(turns, expected)

    def test_only_the_cpu_time_of_reading_is_set_aside(self) -> None:
        ours = self.measure("tiny/2")["kedge"]
        self.assertEqual((ours.cpu_seconds(), ours.reading_seconds, ours.fits[0].wall_seconds), (4, 1, 8))

    def test_inference_leaves_out_loading_and_reading(self) -> None:
        self.assertAlmostEqual(self.measure("tiny/2")["kedge"].inference_seconds or 0, 0.5)

    def test_a_labelled_race_counts_transform_and_gives_the_flag_only_to_the_new_build(self) -> None:
        ours = self.measure("tiny/labels")["kedge"]
        self.assertEqual(["--one-topic" in fit for fit in self.fits], [False, True] * 2)
        self.assertAlmostEqual(ours.cpu_seconds(), 4 + 9)
        self.assertAlmostEqual(ours.score("nmi"), 1)

    def test_a_build_that_fails_leaves_the_other(self) -> None:
        self.unknown_flag = "--one-topic"
        measured = self.measure("tiny/labels")
        self.assertEqual(measured["kedge"], Measurement(error="exit status 2"))
        self.assertEqual(len(measured["baseline"].fits), 2)
