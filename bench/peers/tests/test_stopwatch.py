"""The files and times that a worker leaves."""

import contextlib
import time
import unittest
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from workers.job import Stopwatch


class StopwatchTest(unittest.TestCase):
    def setUp(self) -> None:
        self.enterContext(contextlib.chdir(self.enterContext(TemporaryDirectory())))

    def test_every_sweep_has_the_same_weight_in_the_average(self) -> None:
        stopwatch = Stopwatch()
        stopwatch.add_to_average(lambda: [[1, 3], [2, 2]])
        stopwatch.add_to_average(lambda: [[100, 0], [10, 30]])
        self.assertEqual(np.fromfile("average.f32", dtype="<f4").tolist(), [1.25, 0.75, 0.75, 1.25])

    def test_exports_are_not_charged(self) -> None:
        def slow_export() -> Iterator[list[int]]:
            end = time.process_time() + 0.05
            while time.process_time() < end:
                pass
            yield [1]

        stopwatch = Stopwatch()
        stopwatch.add_to_average(slow_export)
        stopwatch.checkpoint(1, slow_export)
        stopwatch.checkpoint(2, slow_export)
        passes, cpu_seconds, _ = Path("checkpoints.txt").read_text().splitlines()[-1].split()
        self.assertEqual(passes, "2")
        self.assertLess(float(cpu_seconds), 0.05)
