"""When a peer is run, and what comes back from the cache when it is not."""

import unittest
from contextlib import redirect_stderr
from dataclasses import replace
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import cache
import corpora
import install
import races
from processes import ProgramError
from results import Measurement, Point, Settings
from runner import Runner

QUALITY = {"perplexity": 1500.0, "npmi": 0.2, "diversity": 0.6}
MEASURED = Measurement(
    "0.14.0", [Point(1000, 100, 110, QUALITY)], [Point(30, 3, 4, QUALITY)], peak_megabytes=70, inference_seconds=0.5
)


class CacheTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = Path(self.enterContext(TemporaryDirectory()))
        (folder / "tiny.dat").write_text("2 0:1 1:2\n" * 10)
        self.corpus = corpora.prepare(folder / "tiny.dat", folder, labelled=False)
        self.runner = Runner({}, folder, folder / "cache.json", ["tomotopy"], False, seeds=1, threads=1, quick=False)
        self.enterContext(redirect_stderr(StringIO()))
        self.worker = self.enterContext(mock.patch("runner.measure_peer", return_value=MEASURED))

    def tomotopy(self, runner: Runner, baseline_seconds: float = 2, race: str = "tiny/5") -> Measurement | None:
        settings = Settings(5, runner.threads, runner.quick)
        return runner.peer("tomotopy", races.named(race), self.corpus, settings, baseline_seconds)

    def test_a_machine_twice_as_slow_gets_twice_the_times_without_a_run(self) -> None:
        self.assertEqual(self.tomotopy(self.runner), MEASURED)
        expected = replace(
            MEASURED,
            version=install.version("tomotopy"),
            fits=[Point(1000, 200, 220, QUALITY)],
            curve=[Point(30, 6, 8, QUALITY)],
            inference_seconds=1,
            source="cached",
        )
        self.assertEqual(self.tomotopy(self.runner, baseline_seconds=4), expected)
        self.assertEqual(self.tomotopy(replace(self.runner, peers=[], fresh=True), baseline_seconds=4), expected)
        self.assertEqual(self.worker.call_count, 1)

    def test_another_race_version_thread_count_or_corpus_is_another_entry(self) -> None:
        self.tomotopy(self.runner)
        self.tomotopy(self.runner, race="tiny/6")
        self.tomotopy(replace(self.runner, threads=2))
        with mock.patch("install.version", return_value="9"):
            self.tomotopy(self.runner)
        self.corpus = replace(self.corpus, digest="other")
        self.tomotopy(self.runner)
        self.assertEqual(len(cache.entries(self.runner.cache_file)), 5)

    def test_a_fresh_run_replaces_the_entry(self) -> None:
        self.tomotopy(self.runner)
        self.tomotopy(replace(self.runner, fresh=True), baseline_seconds=10)
        self.assertEqual([entry["fits"][0]["cpu_ratio"] for entry in cache.entries(self.runner.cache_file)], [10])

    def test_an_untimed_run_keeps_only_its_scores(self) -> None:
        expected = Measurement("0.14.0", [Point(1000, 0, None, QUALITY)], source="untimed")
        self.assertEqual(self.tomotopy(replace(self.runner, untimed=True)), expected)
        self.assertEqual(self.tomotopy(self.runner), expected)
        self.assertEqual(self.worker.call_count, 1)

    def test_trials_failures_and_peers_not_asked_for_leave_no_entry(self) -> None:
        self.assertIsNone(self.tomotopy(replace(self.runner, peers=[])))
        self.assertEqual(self.tomotopy(replace(self.runner, quick=True)), MEASURED)
        self.worker.side_effect = ProgramError("no memory")
        self.assertEqual(self.tomotopy(self.runner), Measurement(error="no memory"))
        self.assertFalse(self.runner.cache_file.exists())

    def test_no_committed_entry_is_out_of_date(self) -> None:
        path = install.HERE / "cache.json"
        self.assertTrue(cache.entries(path))
        for entry in cache.entries(path):
            with self.subTest(race=entry["race"], peer=entry["peer"]):
                key = cache.key(entry["race"], entry["peer"], entry["settings"]["threads"], entry["settings"]["corpus"])
                self.assertIsNotNone(cache.look_up(path, key, baseline_seconds=1))
