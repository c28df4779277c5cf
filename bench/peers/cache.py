"""Peers' results that outlast a run and a machine: each time is kept as a ratio to kedge 1.0's CPU time in that run.

The file is a JSON list with one entry on each line. A race, peer, version and settings make an entry's key.
"""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import baseline
import install
import judge
from peers import PEERS
from results import Measurement, Point, replace_file

Entry = dict[str, Any]


@dataclass(frozen=True)
class Key:
    race: str
    peer: str
    version: str
    settings: dict[str, object]

    def matches(self, entry: Entry) -> bool:
        return all(entry[name] == value for name, value in asdict(self).items())


def key(race: str, peer: str, threads: int, corpus_digest: str) -> Key:
    settings = {
        "method": PEERS[peer].method,
        "checkpoints": list(PEERS[peer].checkpoints),
        "seeds": list(PEERS[peer].seeds),
        "threads": threads,
        "corpus": corpus_digest,
        "judge": judge.REVISION,
        "baseline": baseline.COMMIT,
    }
    return Key(race, peer, install.version(peer), settings)


def look_up(path: Path, key: Key, baseline_seconds: float) -> Measurement | None:
    """With the times that it would have beside a baseline of that speed."""
    entry = next(filter(key.matches, entries(path)), None)
    if entry is None:
        return None

    def seconds(ratio: float | None) -> float | None:
        return None if ratio is None else ratio * baseline_seconds

    def point(saved: Entry) -> Point:
        cpu_seconds = saved["cpu_ratio"] * baseline_seconds
        return Point(saved["passes"], cpu_seconds, seconds(saved.get("wall_ratio")), saved["quality"])

    return Measurement(
        key.version,
        fits=[point(saved) for saved in entry["fits"]],
        curve=[point(saved) for saved in entry.get("curve", [])],
        peak_megabytes=entry.get("peak_megabytes"),
        inference_seconds=seconds(entry.get("inference_ratio")),
        bigartm_pass_seconds=seconds(entry.get("bigartm_pass_ratio")),
        source=entry.get("source", "cached"),
    )


def store(path: Path, key: Key, measurement: Measurement, baseline_seconds: float) -> None:
    def ratio(seconds: float | None) -> float | None:
        return None if seconds is None else _rounded(seconds / baseline_seconds, 4)

    def saved(point: Point) -> Entry:
        return {
            "passes": point.passes,
            "cpu_ratio": ratio(point.cpu_seconds),
            "wall_ratio": ratio(point.wall_seconds),
            "quality": {name: _rounded(score, 6) for name, score in point.quality.items()},
        }

    figures = {
        "source": "untimed" if measurement.source == "untimed" else None,
        "fits": [saved(point) for point in measurement.fits],
        "curve": [saved(point) for point in measurement.curve],
        "peak_megabytes": measurement.peak_megabytes and round(measurement.peak_megabytes),
        "inference_ratio": ratio(measurement.inference_seconds),
        "bigartm_pass_ratio": ratio(measurement.bigartm_pass_seconds),
    }
    kept = [entry for entry in entries(path) if not key.matches(entry)]
    kept.append(asdict(key) | {name: value for name, value in figures.items() if value})
    replace_file(path, "[\n" + ",\n".join(sorted(map(json.dumps, kept))) + "\n]\n")


def entries(path: Path) -> list[Entry]:
    return list(json.loads(path.read_text())) if path.exists() else []


def _rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")
