"""What is measured, and the JSON file that keeps it."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

# In the order of running and of every table.
TITLES = {
    "kedge": "kedge",
    "mallet": "MALLET",
    "tomotopy": "tomotopy",
    "bigartm": "BigARTM",
    "sklearn-nmf": "scikit-learn NMF",
    "sklearn-lda": "scikit-learn LDA",
    "gensim": "gensim LDA",
}

# kedge-bench has no option for it.
KEDGE_BENCH_TOPICS = 100


@dataclass(frozen=True)
class Quality:
    perplexity: float
    npmi: float
    diversity: float


@dataclass(frozen=True)
class Point:
    """A model and the time it took. passes is None where kedge chose when to stop."""

    passes: int | None
    cpu_seconds: float
    wall_seconds: float
    quality: Quality


@dataclass
class Measurement:
    """One program on one corpus. fits has a finished fit for each seed; curve has the models short of that."""

    version: str = ""
    fits: list[Point] = field(default_factory=list)
    curve: list[Point] = field(default_factory=list)
    peak_megabytes: float | None = None
    inference_seconds: float | None = None
    bigartm_pass_seconds: float | None = None
    error: str | None = None


@dataclass(frozen=True)
class Settings:
    """What measurements must share to be compared."""

    topics: int
    threads: int
    quick: bool


@dataclass
class Race:
    """All programs on one corpus."""

    settings: Settings
    programs: dict[str, Measurement] = field(default_factory=dict)

    def finished(self) -> dict[str, Measurement]:
        return {name: self.programs[name] for name in TITLES if name in self.programs and self.programs[name].fits}


def save(path: Path, races: dict[str, Race]) -> None:
    """Replaces the file in one step, so that a stopped run leaves it whole."""
    draft = path.with_suffix(".draft")
    draft.write_text(json.dumps({corpus: asdict(race) for corpus, race in races.items()}, indent=1) + "\n")
    draft.replace(path)


def load(path: Path) -> dict[str, Race]:
    if not path.exists():
        return {}
    return {
        corpus: Race(Settings(**race["settings"]), {name: _measurement(m) for name, m in race["programs"].items()})
        for corpus, race in json.loads(path.read_text()).items()
    }


def _measurement(fields: dict[str, Any]) -> Measurement:
    points: dict[str, Any] = {key: [_point(point) for point in fields[key]] for key in ("fits", "curve")}
    return Measurement(**(fields | points))


def _point(fields: dict[str, Any]) -> Point:
    return Point(fields["passes"], fields["cpu_seconds"], fields["wall_seconds"], Quality(**fields["quality"]))
