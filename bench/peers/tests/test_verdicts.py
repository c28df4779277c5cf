"""Verdicts on made-up measurements."""

import unittest
from dataclasses import replace

import races
from results import Measurement, Point, Result, Settings
from verdicts import verdicts


def program(seconds: float, perplexity: float = 1000, npmi: float = 0.3, peak: float = 100) -> Measurement:
    quality = {"perplexity": perplexity, "npmi": npmi, "diversity": 0.5}
    return Measurement(fits=[Point(10, seconds, seconds, quality)], peak_megabytes=peak)


def mixture(seconds: float, *scores: float) -> Measurement:
    return Measurement(fits=[Point(10, seconds, seconds, {"nmi": nmi}) for nmi in scores])


def result(race: str, programs: dict[str, Measurement]) -> Result:
    return Result(Settings(races.named(race).topics or 8, threads=1, quick=False), programs)


def judged(race: str, programs: dict[str, Measurement]) -> dict[str, tuple[float, bool]]:
    return {v.target: (round(v.figure, 4), v.met) for v in verdicts({race: result(race, programs)}).get(race, [])}


class VerdictsTest(unittest.TestCase):
    def test_each_score_is_held_against_the_sampler_that_is_better_at_it(self) -> None:
        programs = {
            "kedge": program(2, 990, 0.285),
            "baseline": program(2, 900, peak=80),
            "mallet": replace(program(150, 1000, 0.29), curve=program(30, 950).fits),
            "tomotopy": program(40, 1100, 0.30),
            "topica-cvb0": program(90, 900, 0.4),
            "bigartm": program(60, 900),
        }
        expected = {
            "CPU time over 1.0's": (1, True),
            "Peak memory over 1.0's": (1.25, False),
            "Perplexity over averaged MALLET's": (0.99, True),
            "NPMI less averaged tomotopy's": (-0.015, False),
            "Perplexity over topica CVB0's": (1.1, False),
        }
        self.assertEqual(judged("kos/30", programs), expected)

    def test_many_topics_need_a_tenth_of_the_time_and_half_the_memory(self) -> None:
        programs = {
            "kedge": program(7, 1830, 0.29, peak=60),
            "baseline": program(64, 1830, 0.3),
            "warplda": program(70, 1800),
        }
        expected = {
            "CPU time over 1.0's": (0.1094, False),
            "Perplexity over 1.0's": (1, True),
            "NPMI less 1.0's": (-0.01, True),
            "Peak memory over 1.0's": (0.6, False),
            "Perplexity": (1830, False),
            "Perplexity over WarpLDA's": (1.0167, False),
            "CPU time over WarpLDA's": (0.1, True),
        }
        self.assertEqual(judged("20ng/1000", programs), expected)

    def test_a_streamed_fit_is_held_against_the_streamed_baseline(self) -> None:
        programs = {
            "kedge": replace(program(5, 1010), pass_seconds=1),
            "kedge-streamed": replace(program(9, 1011), pass_seconds=1.4),
            "baseline": program(18),
            "baseline-streamed": program(36),
        }
        found = judged("un/100", programs)
        self.assertEqual(found["CPU time over 1.0's"], (0.2778, False))
        self.assertEqual(found["Streamed: CPU time over 1.0's"], (0.25, True))
        self.assertEqual(found["Perplexity over 1.0's"], (1.01, True))
        self.assertEqual(found["Streamed: Perplexity over 1.0's"], (1.011, False))
        self.assertEqual(found["A streamed pass over one in memory"], (1.4, False))

    def test_short_texts_are_held_against_the_mean_of_gsdmm_and_a_second(self) -> None:
        found = judged("snippets/labels", {"kedge": mixture(1, 0.6), "gsdmm": mixture(40, 0.58, 0.62)})
        self.assertEqual(found, {"NMI less GSDMM's": (0, True), "CPU seconds of fit and transform": (1, False)})

    def test_growth_compares_the_races_of_one_corpus(self) -> None:
        def at(perplexity: float, step: float, stages: dict[str, float]) -> Measurement:
            return replace(program(1, perplexity), pass_seconds=step, inference_seconds=step, stage_seconds=stages)

        kedges = {
            "20ng/2000": at(2500, 9, {"anchors": 8, "EM": 4, "prior": 1}),
            "20ng/100": at(2000, 1, {"anchors": 0.01, "EM": 0.3}),
            "20ng/1000": at(1800, 2.5, {"anchors": 1, "EM": 3, "prior": 0.01}),
            "nips/300": at(1, 1, {}),
        }
        found = verdicts({race: result(race, {"kedge": kedge}) for race, kedge in kedges.items()})
        expected = [
            ("A pass at K = 1000 over K = 100", 2.5, False),
            ("Inference at K = 1000 over K = 100", 2.5, True),
            ("Perplexity at K = 1000 over K = 100", 0.9, True),
            ("Power of K in the steepest stage, EM, from 100 to 1000", 1, True),
            ("Power of K in the steepest stage, anchors, from 1000 to 2000", 3, False),
        ]
        self.assertEqual([(v.target, round(v.figure, 4), v.met) for v in found["20ng, across K"]], expected)
        self.assertNotIn("nips, across K", found)

    def test_a_failed_program_is_left_out(self) -> None:
        failed = Measurement(error="not installed")
        found = judged("kos/30", {"kedge": program(1), "baseline": failed, "mallet": failed, "tomotopy": program(9)})
        self.assertEqual(list(found), ["Perplexity over averaged tomotopy's", "NPMI less averaged tomotopy's"])
        self.assertEqual(judged("kos/30", {"kedge": failed, "baseline": program(1), "mallet": program(9)}), {})
