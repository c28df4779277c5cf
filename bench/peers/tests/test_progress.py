"""The reader of kedge's progress."""

import unittest

import progress

LOG = """\
note: empty documents: 2
   0.25 s  read 3087 documents, 6906 words, 420000 tokens
   0.25 s  projection
   1.00 s  recovery
   1.50 s  EM
   3.50 s  pass 1: training perplexity 1500.0
   4.00 s  pass 2: training perplexity 1400.0
   5.00 s  pass 3: training perplexity 1390.0
   5.25 s  recovery had met its tolerance for 10 of 20 words; EM does the rest
   5.25 s  saved model.kedge after 3 passes
"""


class ProgressTest(unittest.TestCase):
    def test_reading_and_passes(self) -> None:
        self.assertEqual(progress.parse(LOG), progress.Progress(0.25, 3, 0.75))

    def test_a_stage_that_comes_again_is_no_part_of_a_pass(self) -> None:
        found = progress.parse(LOG + "   6.00 s  projection\n   8.00 s  pass 4: training perplexity 1380.0\n")
        self.assertEqual(found.pass_seconds, 0.75)

    def test_one_pass_gives_no_time_for_a_pass(self) -> None:
        self.assertIsNone(progress.parse(LOG[: LOG.index("   4.00")]).pass_seconds)

    def test_refuses_a_log_without_the_time_of_reading(self) -> None:
        with self.assertRaises(ValueError):
            progress.parse("   0.25 s  projection\n")
