"""Runs one program at a time, and measures it from outside."""

import os
import resource
import shutil
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | int | Path]


class ProgramError(Exception):
    """A program could not be installed or run. The others go on."""


# What running a program and reading its files may raise.
FAILURES = (ProgramError, OSError, ValueError)


@dataclass(frozen=True)
class Usage:
    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float
    log: str  # Its standard error.


def run(command: Command, folder: Path | None = None, environment: dict[str, str] | None = None) -> str:
    """Returns the standard output."""
    return _finish(command, folder, environment).stdout


def _finish(
    command: Command, folder: Path | None, environment: dict[str, str] | None
) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(
        [str(part) for part in command],
        cwd=folder,
        env=os.environ | (environment or {}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if done.returncode != 0:
        last_lines = (done.stderr.strip() or done.stdout.strip()).splitlines()[-3:]
        raise ProgramError(f"exit status {done.returncode}: {' '.join(line.strip() for line in last_lines)}")
    return done


def measure(command: Command, folder: Path, environment: dict[str, str] | None = None) -> Usage:
    # A child's ru_maxrss starts at its parent's size, so the parent must be small: GNU time, and not Python.
    gnu_time = shutil.which("time")
    if gnu_time is None:
        raise ProgramError("GNU time is not on PATH; it measures peak memory (Debian: apt install time)")
    peak_file = folder / "peak-kibibytes"
    cpu_before, wall_before = _children_cpu_seconds(), time.perf_counter()
    done = _finish([gnu_time, "--format=%M", f"--output={peak_file}", *command], folder, environment)
    wall_seconds = time.perf_counter() - wall_before
    peak_megabytes = int(peak_file.read_text()) * 1024 / 1e6
    return Usage(_children_cpu_seconds() - cpu_before, wall_seconds, peak_megabytes, done.stderr)


def _children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
