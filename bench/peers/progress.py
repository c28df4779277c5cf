"""Reads the times in the progress that `kedge fit` prints. They are wall seconds, to a hundredth."""

import re
from collections import defaultdict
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
    stage_seconds: dict[str, float]


def parse(log: str) -> Progress:
    """A stage's line comes as it begins, and a pass's as it ends."""
    lines = [(float(seconds), text) for seconds, text in LINE.findall(log)]
    read = next((number for number, (_, text) in enumerate(lines) if text.startswith("read ")), None)
    if read is None:
        raise ValueError("kedge fit did not say when it had read the corpus")

    stages: dict[str, float] = defaultdict(float)
    stage, passes = None, []
    for (begin, text), (end, next_text) in pairwise(lines[read:]):
        if PASS.match(text):
            if PASS.match(next_text):
                passes.append(end - begin)
        elif not any(map(str.isdigit, text)):  # Remarks have figures in them, and the names of stages have none.
            stage = text
        if stage is not None:
            stages[stage] += end - begin
    return Progress(
        reading_seconds=lines[read][0],
        passes=sum(bool(PASS.match(text)) for _, text in lines),
        pass_seconds=fmean(passes) if passes else None,
        stage_seconds=dict(stages),
    )
