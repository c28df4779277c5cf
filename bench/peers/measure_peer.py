"""Runs a peer's worker on a corpus and judges the models that it leaves. workers/job.py describes those files."""

import json
import sys
from dataclasses import asdict, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import install
import processes
from corpora import Corpus
from judge import evaluate, nmi
from peers import PEERS
from results import Measurement, Point, Quality, Settings
from workers.job import Job


def measure_peer(name: str, corpus: Corpus, settings: Settings, scratch: Path) -> Measurement:
    """All but the finished fits come from the first seed."""
    first, *others = (_measure_seed(name, seed, corpus, settings, scratch) for seed in PEERS[name].seeds)
    return replace(first, fits=[fit for measurement in (first, *others) for fit in measurement.fits])


def _measure_seed(name: str, seed: int, corpus: Corpus, settings: Settings, scratch: Path) -> Measurement:
    peer = PEERS[name]
    checkpoints = peer.quick_checkpoints if settings.quick else peer.checkpoints
    job = Job(
        train_uci=str(corpus.train_uci),
        train_arrays=str(corpus.train_arrays),
        words=corpus.counts.shape[1],
        topics=settings.topics,
        threads=settings.threads,
        seed=seed,
        checkpoints=list(checkpoints),
        averaged_sweeps=peer.averaged_sweeps(checkpoints[-1]),
        inference_sample=corpus.inference_sample,
    )
    command = _install(name, job, scratch)
    environment = {f"{library}_NUM_THREADS": str(settings.threads) for library in ("OMP", "OPENBLAS", "MKL")}
    with TemporaryDirectory(dir=scratch) as temporary:
        folder = Path(temporary)
        usage = processes.measure(command, folder, environment | {"PYTHONPATH": str(install.HERE)})
        *curve, fit = (_point(line, corpus, folder) for line in (folder / "checkpoints.txt").read_text().splitlines())
        average, inference = folder / "average.f32", folder / "inference.txt"
        if average.exists():
            curve.append(fit)
            fit = replace(fit, quality=_judge(average, corpus))
        return Measurement(
            install.version(name),
            fits=[fit],
            curve=curve,
            peak_megabytes=usage.peak_megabytes,
            inference_seconds=float(inference.read_text()) if inference.exists() else None,
            bigartm_pass_seconds=fit.cpu_seconds / fit.passes if name == "bigartm" else None,
        )


def _install(name: str, job: Job, scratch: Path) -> processes.Command:
    """Returns the command that does the job."""
    peer = PEERS[name]
    try:
        if name == "mallet":
            lists = [",".join(map(str, each)) for each in (job.checkpoints, job.averaged_sweeps, job.inference_sample)]
            return [*install.mallet(scratch), job.train_uci, job.topics, job.threads, job.seed, *lists]
        if peer.packages:
            install.python_packages(peer.packages)
    except processes.ProgramError as error:
        raise processes.ProgramError(f"could not be installed: {error}") from error
    return [sys.executable, "-B", "-m", f"workers.{peer.worker}", json.dumps(asdict(job))]


def _point(checkpoint: str, corpus: Corpus, folder: Path) -> Point:
    passes, cpu_seconds, wall_seconds = checkpoint.split()
    return Point(int(passes), float(cpu_seconds), float(wall_seconds), _judge(folder / f"topics.{passes}.f32", corpus))


def _judge(path: Path, corpus: Corpus) -> Quality:
    numbers = np.fromfile(path, dtype="<f4")
    if corpus.labels is not None:
        return {"nmi": nmi(corpus.labels, numbers)}
    return evaluate(corpus.counts, numbers.reshape(-1, corpus.counts.shape[1]).T)
