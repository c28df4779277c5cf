"""What is measured, and the JSON file that keeps it."""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any, Literal

# In the order of every table.
TITLES = {
    "kedge": "kedge",
    "kedge-streamed": "kedge, streamed",
    "baseline": "The yardstick",
    "mallet": "MALLET",
    "tomotopy": "tomotopy",
    "pyrmallet": "pyrmallet",
    "topica-warp": "topica WarpLDA",
    "topica-cvb0": "topica CVB0",
    "warplda": "WarpLDA",
    "bigartm": "BigARTM",
    "sklearn-nmf": "scikit-learn NMF",
    "sklearn-lda": "scikit-learn LDA",
    "gensim": "gensim LDA",
    "anchortopics": "anchortopics",
    "gsdmm": "GSDMM",
}

# Either perplexity, npmi and diversity, or nmi alone.
Quality = dict[str, float]


@dataclass(frozen=True)
class Point:
    """A model and the time it took, reading aside."""

    passes: int
    cpu_seconds: float
    wall_seconds: float | None
    quality: Quality


@dataclass
class Measurement:
    """One program in one race. fits has a finished fit for each seed; curve has the models short of that."""

    version: str = ""
    fits: list[Point] = field(default_factory=list)
    curve: list[Point] = field(default_factory=list)
    peak_megabytes: float | None = None
    inference_seconds: float | None = None
    bigartm_pass_seconds: float | None = None
    # These two are known only for kedge, and are means over the seeds.
    reading_seconds: float | None = None
    pass_seconds: float | None = None
    # "recorded" is for a program that this benchmark cannot run. An "untimed" one has scores, and times of 0.
    source: Literal["run", "cached", "recorded", "untimed"] = "run"
    error: str | None = None

    def cpu_seconds(self) -> float:
        return fmean(fit.cpu_seconds for fit in self.fits)

    def score(self, name: str) -> float:
        return fmean(fit.quality[name] for fit in self.fits)

    def untimed(self) -> "Measurement":
        fits = [Point(fit.passes, 0, None, fit.quality) for fit in self.fits]
        return Measurement(self.version, fits, source="untimed")


@dataclass(frozen=True)
class Settings:
    topics: int
    threads: int
    quick: bool


@dataclass
class Result:
    """All programs in one run of one race."""

    settings: Settings
    programs: dict[str, Measurement] = field(default_factory=dict)

    def finished(self) -> dict[str, Measurement]:
        """Those that the tables and the plot show."""
        shown = [name for name in TITLES if name in self.programs and name != "baseline"]
        return {name: self.programs[name] for name in shown if self.programs[name].fits}


def replace_file(path: Path, text: str) -> None:
    """In one step, so that a stopped run leaves it whole."""
    draft = path.with_suffix(f".{os.getpid()}.draft")
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)


def save(path: Path, race: str, result: Result) -> None:
    """Keeps the file's other races."""
    results = load(path) | {race: result}
    replace_file(path, json.dumps({name: asdict(each) for name, each in results.items()}, indent=1) + "\n")


def load(path: Path) -> dict[str, Result]:
    if not path.exists():
        return {}
    return {
        race: Result(Settings(**saved["settings"]), {name: _measurement(m) for name, m in saved["programs"].items()})
        for race, saved in json.loads(path.read_text()).items()
    }


def _measurement(fields: dict[str, Any]) -> Measurement:
    points: dict[str, Any] = {key: [Point(**point) for point in fields[key]] for key in ("fits", "curve")}
    return Measurement(**(fields | points))
