"""Adds peers to the scratch environment. What is already there is reused."""

import shutil
import sys
from functools import cache
from pathlib import Path

from peers import PEERS
from processes import Command, ProgramError, run

HERE = Path(__file__).resolve().parent
MALLET_VERSION = "2.0.8"
JDK_VERSION = "25.0.2"


def version(peer: str) -> str:
    """The one that would be installed. It is empty for a peer that is no package."""
    if peer == "mallet":
        return MALLET_VERSION
    pins = dict(line.split("==") for line in (HERE / "constraints.txt").read_text().splitlines() if "==" in line)
    return next((pins[package] for package in PEERS[peer].packages), "")


@cache
def python_packages(packages: tuple[str, ...]) -> None:
    run([sys.executable, "-m", "pip", "install", "--quiet", "--constraint", HERE / "constraints.txt", *packages])


@cache
def mallet(scratch: Path) -> Command:
    """Returns the command that starts its worker."""
    prefix = scratch / f"mallet-{MALLET_VERSION}-jdk-{JDK_VERSION}"
    complete = prefix / "installed"
    if not complete.exists():
        if shutil.which("micromamba") is None:
            raise ProgramError("micromamba is not on PATH; it is needed to install MALLET from conda-forge")
        shutil.rmtree(prefix, ignore_errors=True)
        options: Command = ["--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"]
        run(["micromamba", "create", *options, f"mallet={MALLET_VERSION}", f"openjdk={JDK_VERSION}"])
        complete.touch()
    class_path = f"{prefix}/worker:{prefix}/class:{prefix}/lib/mallet-deps.jar"
    run([prefix / "bin/javac", "-cp", class_path, "-d", prefix / "worker", HERE / "workers/FitMallet.java"])
    # The heap that MALLET's own launcher gives it.
    return [prefix / "bin/java", "-Xmx1g", "-cp", class_path, "FitMallet"]
