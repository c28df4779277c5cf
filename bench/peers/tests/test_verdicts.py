"""Verdicts on made-up measurements."""

import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

import results
from results import Measurement, Point, Quality, Race, Settings
from verdicts import Verdict, verdicts


def point(seconds: float, perplexity: float, npmi: float = 0, diversity: float = 0) -> Point:
    return Point(None, seconds, 2 * seconds, Quality(perplexity, npmi, diversity))


def race(topics: int = 100) -> Race:
    programs = {
        "kedge": Measurement(fits=[point(1, 980, 0.28, 0.6), point(3, 1000, 0.29, 0.6)], bigartm_pass_seconds=0.1),
        "mallet": Measurement(fits=[point(150, 1000, 0.29, 0.65)], curve=[point(30, 950)]),
        "tomotopy": Measurement(fits=[point(40, 1100, 0.30, 0.5)], curve=[point(4, 1200)]),
        "bigartm": Measurement(fits=[point(60, 900)], bigartm_pass_seconds=2),
    }
    return Race(Settings(topics, threads=1, quick=False), programs)


def verdict(prefix: str, of: Race, corpus: str = "any") -> Verdict | None:
    return next((found for target, found in verdicts(corpus, of).items() if target.startswith(prefix)), None)


class VerdictsTest(unittest.TestCase):
    def test_quality_is_held_against_the_better_finished_sampler(self) -> None:
        self.assertEqual(verdict("Perplexity", race()), Verdict(True, "0.9900 (MALLET)"))
        self.assertEqual(verdict("NPMI", race()), Verdict(False, "-0.0150 (tomotopy)"))

    def test_a_score_on_the_limit_passes(self) -> None:
        self.assertEqual(verdict("Diversity", race()), Verdict(True, "-0.0500 (MALLET)"))

    def test_short_texts_need_half_the_speedup(self) -> None:
        target = "CPU time, MALLET's over"
        self.assertEqual(verdict(target, race()), Verdict(False, "75.0 (needs 100)"))
        self.assertEqual(verdict(target, race(), "googlenews"), Verdict(True, "75.0 (needs 50)"))

    def test_a_peer_is_timed_to_its_best_checkpoint(self) -> None:
        self.assertEqual(verdict("CPU time, MALLET's to", race()), Verdict(False, "15.0 (needs 20)"))
        self.assertEqual(verdict("CPU time, tomotopy's to", race()), Verdict(True, "20.0 (needs 20)"))

    def test_passes_are_compared_only_at_one_number_of_topics(self) -> None:
        self.assertEqual(verdict("A pass", race()), Verdict(False, "20.0 (needs 25)"))
        self.assertIsNone(verdict("A pass", race(topics=30)))

    def test_a_failed_program_is_left_out(self) -> None:
        partial = race()
        partial.programs["mallet"] = Measurement(error="not installed")
        self.assertEqual(verdict("Perplexity", partial), Verdict(True, "0.9000 (tomotopy)"))
        self.assertIsNone(verdict("CPU time, MALLET", partial))
        del partial.programs["kedge"]
        self.assertEqual(verdicts("any", partial), {})

    def test_results_survive_their_file(self) -> None:
        with TemporaryDirectory() as folder:
            path = Path(folder, "results.json")
            results.save(path, {"any": race()})
            self.assertEqual(results.load(path), {"any": race()})
