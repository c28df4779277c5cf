"""Runs one race: kedge and its baseline in turns, and then each peer that the cache does not have."""

import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import cache
import corpora
from corpora import Corpus
from measure_kedge import measure_kedges
from measure_peer import measure_peer
from peers import PEERS
from processes import FAILURES
from races import Race
from results import Measurement, Result, Settings


@dataclass(frozen=True)
class Runner:
    builds: dict[str, Path]
    scratch: Path
    cache_file: Path
    peers: list[str]  # Those that may be run. Any other takes part only from the cache.
    fresh: bool
    seeds: int
    threads: int
    quick: bool
    untimed: bool = False

    def run(self, race: Race, source: Path) -> Iterator[Result]:
        """Gives the result so far each time that it grows."""
        with TemporaryDirectory(dir=self.scratch) as temporary:
            folder = Path(temporary)
            corpus = corpora.prepare(source, folder, labelled=race.topics is None)
            settings = Settings(race.topics or len(set(corpus.labels or ())), self.threads, self.quick)
            _say(f"{race.name}: kedge")
            result = Result(settings, measure_kedges(race, corpus, settings, self.builds, self.seeds, folder))
            yield result
            # Without it no peer's time could be cached, or taken from the cache.
            if (baseline := result.programs["baseline"]).fits:
                for name in race.peers:
                    if measurement := self.peer(name, race, corpus, settings, baseline.cpu_seconds()):
                        result.programs[name] = measurement
                        yield result

    def peer(
        self, name: str, race: Race, corpus: Corpus, settings: Settings, baseline_seconds: float
    ) -> Measurement | None:
        key = cache.key(race.name, name, self.threads, corpus.digest)
        may_run = name in self.peers and PEERS[name].worker is not None
        wants_new = may_run and (self.fresh or self.quick)
        if not wants_new and (cached := cache.look_up(self.cache_file, key, baseline_seconds)):
            return cached
        if not may_run:
            return None
        _say(f"{race.name}: {name}")
        try:
            measurement = measure_peer(name, corpus, settings, self.scratch)
        except FAILURES as error:
            return Measurement(error=str(error))
        if self.untimed:
            measurement = measurement.untimed()
        if not self.quick:
            cache.store(self.cache_file, key, measurement, baseline_seconds)
        return measurement


def _say(text: str) -> None:
    print(time.strftime("%H:%M:%S"), text, file=sys.stderr, flush=True)
