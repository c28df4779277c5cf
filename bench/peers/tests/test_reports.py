"""The results' file, tables and plot, from made-up measurements."""

import unittest
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

import plot
import races
import results
import tables
from results import Measurement, Point, Result, Settings


def program(seconds: float, perplexity: float = 1000, npmi: float = 0.3, peak: float = 100) -> Measurement:
    quality = {"perplexity": perplexity, "npmi": npmi, "diversity": 0.5}
    return Measurement(fits=[Point(10, seconds, seconds, quality)], peak_megabytes=peak)


def mixture(seconds: float, *scores: float) -> Measurement:
    return Measurement(fits=[Point(10, seconds, seconds, {"nmi": nmi}) for nmi in scores])


def result(race: str, programs: dict[str, Measurement]) -> Result:
    return Result(Settings(races.named(race).topics or 8, threads=1, quick=False), programs)


PROGRAMS = {
    "20ng/1000": {
        "kedge": replace(program(4, 1800), version="1.1", reading_seconds=0.5),
        "baseline": program(64, 1900),
        "mallet": Measurement(error="not installed"),
        "warplda": replace(program(66, 1887), source="recorded"),
    },
    "snippets/labels": {"kedge": mixture(0.5, 0.6, 0.7), "gsdmm": mixture(43.21, 0.61)},
}
RESULTS = {race: result(race, programs) for race, programs in PROGRAMS.items()}


class ReportsTest(unittest.TestCase):
    def test_races_saved_one_by_one_survive_their_file(self) -> None:
        with TemporaryDirectory() as folder:
            path = Path(folder, "results.json")
            for race, of_race in RESULTS.items():
                results.save(path, race, of_race)
            self.assertEqual(results.load(path), RESULTS)

    def test_tables_say_what_was_not_measured(self) -> None:
        text = tables.markdown(RESULTS)
        self.assertIn("| kedge 1.1 | 10 | 1800 | 0.300 | 0.50 | 4.00 | 4.50 |", text)
        self.assertIn("| WarpLDA (recorded, not re-run) |", text)
        self.assertIn("**MALLET**: not installed", text)
        self.assertIn("| 0.650 (0.600 to 0.700) |", text)
        self.assertNotIn("43.21", text)
        self.assertNotIn("1900", text)

    def test_the_plot_has_only_races_with_a_perplexity(self) -> None:
        texts = [element.text or "" for element in ElementTree.fromstring(plot.svg(RESULTS)).iter()]
        self.assertEqual([text for text in texts if "K = " in text], ["20ng, K = 1000"])
        self.assertIn("WarpLDA", texts)
