"""Runs kedge as a user would, and counts the whole process: start, loading, fit and saving."""

import json
from pathlib import Path

import numpy as np

import processes
from corpora import Corpus
from judge import evaluate
from results import Measurement, Point, Settings

SEEDS = [1, 2, 3]
CURVE_PASSES = [0, 2, 5, 10]
SECONDS_PER_UNIT = {"s": 1.0, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}


def measure_kedge(corpus: Corpus, settings: Settings, build: Path, folder: Path) -> Measurement:
    kedge = build / "bin/kedge"
    if not kedge.is_file():
        raise processes.ProgramError(f"there is no {kedge}; build it, or give --build")

    def fit(seed: int, passes: int | None) -> tuple[Point, float]:
        model, phi = folder / f"{seed}.{passes}.kedge", folder / f"{seed}.{passes}.npy"
        command: processes.Command = [
            *(kedge, "fit", corpus.train_uci, "--format", "uci", "--quiet", "--out", model),
            *("--topics", settings.topics, "--seed", seed, "--threads", settings.threads),
            *(() if passes is None else ("--passes", passes)),
        ]
        usage = processes.measure(command, folder)
        processes.run([kedge, "export", model, "--phi", phi])
        quality = evaluate(corpus.counts, np.load(phi))
        return Point(passes, usage.cpu_seconds, usage.wall_seconds, quality), usage.peak_megabytes

    fits = [fit(seed, None) for seed in (SEEDS[:2] if settings.quick else SEEDS)]
    measurement = Measurement(
        version=processes.run([kedge, "--version"]).removeprefix("kedge").strip(),
        fits=[point for point, _ in fits],
        curve=[fit(SEEDS[0], passes)[0] for passes in (CURVE_PASSES[:2] if settings.quick else CURVE_PASSES)],
        peak_megabytes=max(peak for _, peak in fits),
    )
    # kedge-bench is an optional part of the build, and the fits stand without it.
    try:
        seconds = _microbenchmarks(build / "bin/kedge-bench", corpus)
        measurement.bigartm_pass_seconds = seconds["bigartm_pass"]
        measurement.inference_seconds = seconds["infer_one_document"]
    except (processes.ProgramError, OSError, ValueError, KeyError) as error:
        measurement.error = f"kedge-bench gave no figure: {error}"
    return measurement


def _microbenchmarks(kedge_bench: Path, corpus: Corpus) -> dict[str, float]:
    options = ["--benchmark_filter=bigartm|infer", "--benchmark_format=json"]
    benchmarks = json.loads(processes.run([kedge_bench, corpus.whole_uci, *options]))["benchmarks"]
    return {entry["name"]: entry["cpu_time"] * SECONDS_PER_UNIT[entry["time_unit"]] for entry in benchmarks}
