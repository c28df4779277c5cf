"""Runs builds of kedge as a user would, in turns, so that a change in the machine's speed falls on all alike."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np

import corpora
import processes
import progress
from corpora import Corpus
from judge import evaluate, nmi
from races import Kind, Race
from results import Measurement, Point, Settings

CURVE_PASSES = [0, 2, 5, 10]
TRANSFORMED_DOCUMENTS = 20_000
KEDGE_BENCH_TOPICS = 100  # It has no option for this.
SECONDS_PER_UNIT = {"s": 1.0, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}


@dataclass(frozen=True)
class Fit:
    point: Point
    reading_seconds: float
    peak_megabytes: float
    progress: progress.Progress


@dataclass(frozen=True)
class Kedge:
    """One build with its flags, in one race. Each fit replaces the model of the one before."""

    program: Path
    flags: tuple[str | Path, ...]
    corpus: Corpus
    settings: Settings
    folder: Path

    def fit(self, seed: int, *more_flags: str | int) -> Fit:
        command: processes.Command = [
            *(self.program, "fit", self.corpus.train_uci, "--format", "uci", "--out", "model.kedge"),
            *("--topics", self.settings.topics, "--seed", seed, "--threads", self.settings.threads),
            *(*self.flags, *more_flags),
        ]
        usage = processes.measure(command, self.folder)
        times = progress.parse(usage.log)
        # kedge's clock also runs while it waits for a core, and that must not be taken off its CPU time.
        reading_seconds = times.reading_seconds * min(1, usage.cpu_seconds / usage.wall_seconds)
        cpu_seconds, wall_seconds = usage.cpu_seconds - reading_seconds, usage.wall_seconds - times.reading_seconds
        if self.corpus.labels is None:
            processes.run([self.program, "export", "model.kedge", "--phi", "phi.npy"], self.folder)
            quality = evaluate(self.corpus.counts, np.load(self.folder / "phi.npy"))
        else:
            transform = self._transform(self.corpus.train_uci)
            cpu_seconds, wall_seconds = cpu_seconds + transform.cpu_seconds, wall_seconds + transform.wall_seconds
            quality = {"nmi": nmi(self.corpus.labels, np.load(self.folder / "theta.npy").argmax(axis=1))}
        return Fit(
            Point(times.passes, cpu_seconds, wall_seconds, quality), reading_seconds, usage.peak_megabytes, times
        )

    def inference_seconds(self) -> float | None:
        """What one more document adds to `kedge transform` by the last model, reading aside, if the clock can tell."""
        train = self.corpus.train
        sample = train[:: -(-train.shape[0] // TRANSFORMED_DOCUMENTS)]
        seconds = []
        for documents in (sample, sample[np.diff(sample.indptr) > 0][:1]):
            path = self.folder / "docword.sample.txt"
            corpora.write_uci(path, documents)
            reading = processes.measure([self.program, "info", path, "--format", "uci"], self.folder)
            seconds.append(self._transform(path).cpu_seconds - reading.cpu_seconds)
        added = seconds[0] - seconds[1]
        return added / max(1, sample.shape[0] - 1) if added > 0 else None

    def _transform(self, documents: Path) -> processes.Usage:
        flags: processes.Command = ["--format", "uci", "--out", "theta.npy", "--threads", self.settings.threads]
        return processes.measure([self.program, "transform", "model.kedge", documents, *flags], self.folder)


def measure_kedges(
    race: Race, corpus: Corpus, settings: Settings, builds: dict[str, Path], seeds: int, folder: Path
) -> dict[str, Measurement]:
    """builds has the folders of "kedge" and "baseline". One that fails leaves the others."""
    kedges = {
        name: Kedge(builds[name.partition("-")[0]] / "bin/kedge", _flags(name, race, folder), corpus, settings, folder)
        for name in race.kedges
    }
    fits: dict[str, list[Fit]] = {name: [] for name in kedges}
    inference: dict[str, list[float | None]] = {name: [] for name in kedges}
    errors: dict[str, str] = {}
    for seed in range(1, seeds + 1):
        for name in [name for name in kedges if name not in errors]:
            try:
                fits[name].append(kedges[name].fit(seed))
                if race.kind is not Kind.LABELLED and not name.endswith("-streamed"):
                    inference[name].append(kedges[name].inference_seconds())
            except processes.FAILURES as error:
                errors[name] = str(error)

    measurements = {
        name: Measurement(error=errors[name]) if name in errors else _summary(kedge, fits[name], inference[name])
        for name, kedge in kedges.items()
    }
    if "kedge" not in errors and race.kind is not Kind.LABELLED:
        ours = measurements["kedge"]
        try:
            curve_passes = CURVE_PASSES[:2] if settings.quick else CURVE_PASSES
            ours.curve = [kedges["kedge"].fit(1, "--passes", passes).point for passes in curve_passes]
            if "bigartm" in race.peers and settings.topics == KEDGE_BENCH_TOPICS:
                ours.bigartm_pass_seconds = _bigartm_pass_seconds(builds["kedge"] / "bin/kedge-bench", corpus, folder)
        except processes.FAILURES as error:
            ours.error = f"its fits stand, but a further measurement failed: {error}"
    return measurements


def _flags(name: str, race: Race, folder: Path) -> tuple[str | Path, ...]:
    if name.endswith("-streamed"):
        return ("--stream", "--scratch", folder)
    return ("--one-topic",) if name == "kedge" and race.kind is Kind.LABELLED else ()


def _summary(kedge: Kedge, fits: list[Fit], inference: list[float | None]) -> Measurement:
    return Measurement(
        version=processes.run([kedge.program, "--version"]).removeprefix("kedge").strip(),
        fits=[fit.point for fit in fits],
        peak_megabytes=max(fit.peak_megabytes for fit in fits),
        inference_seconds=_mean(inference),
        reading_seconds=fmean(fit.reading_seconds for fit in fits),
        pass_seconds=_mean(fit.progress.pass_seconds for fit in fits),
    )


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def _bigartm_pass_seconds(kedge_bench: Path, corpus: Corpus, folder: Path) -> float | None:
    if not kedge_bench.is_file():  # It is an optional part of the build.
        return None
    whole = folder / "docword.whole.txt"
    corpora.write_uci(whole, corpus.counts)
    output = processes.run([kedge_bench, whole, "--benchmark_filter=^bigartm_pass$", "--benchmark_format=json"])
    (entry,) = json.loads(output)["benchmarks"]
    return float(entry["cpu_time"] * SECONDS_PER_UNIT[entry["time_unit"]])
