"""Reads the times in the progress that `kedge fit` prints. They are wall seconds, to a hundredth."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

LINE = re.compile(r"^ *(\d+\.\d+) s  (.+)$", re.MULTILINE)
PASS = re.compile(r"pass \d+")


@dataclass(frozen=True)
class Progress:
    reading_seconds: float
    passes: int
    pass_seconds: float | None  # The mean over the passes that follow another, since the first also sets EM up.


def parse(log: str) -> Progress:
    """A stage's line comes as it begins, and a pass's as it ends."""
    lines = [(float(seconds), text) for seconds, text in LINE.findall(log)]
    read = next((number for number, (_, text) in enumerate(lines) if text.startswith("read ")), None)
    if read is None:
        raise ValueError("kedge fit did not say when it had read the corpus")

    passes = [end - begin for (begin, text), (end, later) in pairwise(lines) if PASS.match(text) and PASS.match(later)]
    return Progress(
        reading_seconds=lines[read][0],
        passes=sum(bool(PASS.match(text)) for _, text in lines),
        pass_seconds=fmean(passes) if passes else None,
    )
