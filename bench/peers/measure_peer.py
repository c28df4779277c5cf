"""Runs a peer's worker on a corpus and judges the models that it leaves. workers/job.py describes those files."""

import json
import sys
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np

import install
import processes
from corpora import Corpus
from judge import evaluate
from results import Measurement, Point, Settings
from workers.job import Job

SEED = 1


@dataclass(frozen=True)
class Peer:
    checkpoints: list[int]  # In passes; the run ends at the last.
    quick_checkpoints: list[int]
    worker: str = ""
    packages: tuple[str, ...] = ()
    averages: bool = False


PEERS = {
    "mallet": Peer([30, 100, 300, 1000], [20, 70], averages=True),
    "tomotopy": Peer([30, 100, 300, 1000], [20, 70], "fit_tomotopy", ("tomotopy",), averages=True),
    # Its wheel does not declare protobuf or six.
    "bigartm": Peer([10, 20, 30], [2, 4], "fit_bigartm", ("bigartm10", "protobuf", "six")),
    # It meets its tolerance long before the last.
    "sklearn-nmf": Peer([10, 30, 1000], [3, 10], "fit_sklearn_nmf", ("scikit-learn",)),
    "sklearn-lda": Peer([5, 10], [1, 2], "fit_sklearn_lda", ("scikit-learn",)),
    "gensim": Peer([2, 5], [1, 2], "fit_gensim", ("gensim",)),
}


def measure_peer(name: str, corpus: Corpus, settings: Settings, scratch: Path, folder: Path) -> Measurement:
    peer = PEERS[name]
    checkpoints = peer.quick_checkpoints if settings.quick else peer.checkpoints
    last = checkpoints[-1]
    job = Job(
        train_uci=str(corpus.train_uci),
        train_arrays=str(corpus.train_arrays),
        words=corpus.counts.shape[1],
        topics=settings.topics,
        threads=settings.threads,
        seed=SEED,
        checkpoints=checkpoints,
        averaged_sweeps=sorted(range(last, last // 2, -10)) if peer.averages else [],
        inference_sample=corpus.inference_sample,
    )
    version, command = _install(name, job, scratch)
    environment = {f"{library}_NUM_THREADS": str(settings.threads) for library in ("OMP", "OPENBLAS", "MKL")}
    usage = processes.measure(command, folder, environment | {"PYTHONPATH": str(install.HERE)})

    *curve, fit = (_judge(line, corpus, folder) for line in (folder / "checkpoints.txt").read_text().splitlines())
    if peer.averages:
        curve.append(fit)
        average = np.fromfile(folder / "average.f32", dtype="<f4").reshape(-1, job.words)
        fit = replace(fit, quality=evaluate(corpus.counts, average.T))
    return Measurement(
        version,
        fits=[fit],
        curve=curve,
        peak_megabytes=usage.peak_megabytes,
        inference_seconds=float((folder / "inference.txt").read_text()),
        bigartm_pass_seconds=fit.cpu_seconds / job.checkpoints[-1] if name == "bigartm" else None,
    )


def _install(name: str, job: Job, scratch: Path) -> tuple[str, processes.Command]:
    """The peer's version, and the command that does the job."""
    peer = PEERS[name]
    try:
        if name == "mallet":
            lists = [
                ",".join(map(str, numbers)) for numbers in (job.checkpoints, job.averaged_sweeps, job.inference_sample)
            ]
            arguments: processes.Command = [job.train_uci, job.topics, job.threads, job.seed, *lists]
            return install.MALLET_VERSION, [*install.mallet(scratch), *arguments]
        version = install.python_packages(peer.packages)
    except processes.ProgramError as error:
        raise processes.ProgramError(f"could not be installed: {error}") from error
    return version, [sys.executable, "-B", "-m", f"workers.{peer.worker}", json.dumps(asdict(job))]


def _judge(checkpoint: str, corpus: Corpus, folder: Path) -> Point:
    passes, cpu_seconds, wall_seconds = checkpoint.split()
    topics = np.fromfile(folder / f"topics.{passes}.f32", dtype="<f4").reshape(-1, corpus.counts.shape[1])
    return Point(int(passes), float(cpu_seconds), float(wall_seconds), evaluate(corpus.counts, topics.T))
