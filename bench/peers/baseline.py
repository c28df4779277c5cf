"""Builds the yardstick of a machine's speed, by which cached times are scaled. It is kedge 1.0, which never changes."""

import shutil
import sys
from pathlib import Path

from processes import ProgramError, run

COMMIT = "6c50115"
REPOSITORY = Path(__file__).resolve().parents[2]
# Naming the flags keeps those of $CXXFLAGS out, so that the build is portable.
CMAKE_OPTIONS = [
    *("-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_CXX_FLAGS="),
    *("-DKEDGE_BUILD_TESTS=OFF", "-DKEDGE_BUILD_EXAMPLES=OFF", "-DKEDGE_BUILD_BENCHMARKS=OFF"),
]


def build(scratch: Path) -> Path:
    """Returns the build folder. One that is already there is reused."""
    source = scratch / f"kedge-{COMMIT}"
    folder, archive, complete = source / "build", source / "source.tar", source / "built"
    if not complete.exists():
        print(f"Building kedge 1.0 in {source}", file=sys.stderr, flush=True)
        shutil.rmtree(source, ignore_errors=True)
        source.mkdir()
        try:
            run(["git", "archive", "--output", archive, COMMIT], REPOSITORY)
        except ProgramError as error:
            raise ProgramError(f"this needs a clone with the commit {COMMIT}: {error}") from error
        run(["tar", "--extract", "--file", archive], source)
        run(["cmake", "-S", source, "-B", folder, *CMAKE_OPTIONS])
        run(["cmake", "--build", folder, "--target", "kedge-cli"])
        complete.touch()
    return folder
