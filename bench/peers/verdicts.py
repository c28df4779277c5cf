"""Holds the mean of kedge's seeds against its targets. A target that lacks a measurement is left out."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import races
from races import SAMPLERS, Kind
from results import TITLES, Measurement, Result

NPMI_SLACK = 0.01
TIME_OVER_BASELINE = {Kind.ORDINARY: 1, Kind.MANY_DOCUMENTS: 1 / 4, Kind.MANY_TOPICS: 1 / 10}
PERPLEXITY_OVER_BASELINE = {Kind.MANY_DOCUMENTS: 1.01, Kind.MANY_TOPICS: 1}
PERPLEXITY_WITH_MANY_TOPICS = 1830
LABELLED_SECONDS = 1
STREAMED_PASS_OVER_PASS = 1.3

FEW_TOPICS, MANY_TOPICS = 100, 1000
PEAK_WITH_MANY_TOPICS_OVER_BASELINE = 1 / 2
PASS_GROWTH = 2
INFERENCE_GROWTH = 3
# Between a square and a cube.
STAGE_EXPONENT = 2.5
# kedge prints hundredths, so the growth of a shorter stage is mostly rounding.
LEAST_STAGE_SECONDS = 0.05

Programs = dict[str, Measurement]


@dataclass(frozen=True)
class Verdict:
    target: str
    limit: str
    figure: float
    met: bool


def verdicts(results: dict[str, Result]) -> dict[str, list[Verdict]]:
    """By race, and then by corpus for the targets that compare its races."""
    found = {name: list(_of_race(races.named(name).kind, result)) for name, result in results.items()}
    by_corpus: dict[str, dict[int, Measurement]] = {}
    for name, result in results.items():
        race = races.named(name)
        if race.topics is not None and "kedge" in result.finished():
            by_corpus.setdefault(race.corpus, {})[race.topics] = result.programs["kedge"]
    found |= {f"{corpus}, across K": list(_of_growth(by_topics)) for corpus, by_topics in by_corpus.items()}
    return {name: of_race for name, of_race in found.items() if of_race}


def _of_race(kind: Kind, result: Result) -> Iterator[Verdict]:
    programs = result.finished()
    for prefix, suffix in (("", ""), ("Streamed: ", "-streamed")):
        if (ours := programs.get("kedge" + suffix)) and (baseline := programs.get("baseline" + suffix)):
            for verdict in _against_baseline(kind, result.settings.topics, ours, baseline):
                yield replace(verdict, target=prefix + verdict.target)
    if (ours := programs.get("kedge")) is None:
        return
    if kind is Kind.ORDINARY:
        yield from _against_samplers(ours, {TITLES[name]: programs[name] for name in SAMPLERS if name in programs})
    if cvb0 := programs.get("topica-cvb0"):
        yield from _ratio("Perplexity over topica CVB0's", ours.score("perplexity"), cvb0.score("perplexity"), 1)
    if kind is Kind.MANY_TOPICS:
        yield _under("Perplexity", ours.score("perplexity"), PERPLEXITY_WITH_MANY_TOPICS)
    if kind is Kind.LABELLED:
        if gsdmm := programs.get("gsdmm"):
            yield _at_least("NMI less GSDMM's", ours.score("nmi") - gsdmm.score("nmi"), 0)
        yield _under("CPU seconds of fit and transform", ours.cpu_seconds(), LABELLED_SECONDS)
    if streamed := programs.get("kedge-streamed"):
        target = "A streamed pass over one in memory"
        yield from _ratio(target, streamed.pass_seconds, ours.pass_seconds, STREAMED_PASS_OVER_PASS)
    if warplda := programs.get("warplda"):
        yield from _ratio("Perplexity over WarpLDA's", ours.score("perplexity"), warplda.score("perplexity"), 1)
        yield from _ratio("CPU time over WarpLDA's", ours.cpu_seconds(), warplda.cpu_seconds(), 1)


def _against_baseline(kind: Kind, topics: int, ours: Measurement, baseline: Measurement) -> Iterator[Verdict]:
    if limit := TIME_OVER_BASELINE.get(kind):
        yield from _ratio("CPU time over 1.0's", ours.cpu_seconds(), baseline.cpu_seconds(), limit)
    if limit := PERPLEXITY_OVER_BASELINE.get(kind):
        yield from _ratio("Perplexity over 1.0's", ours.score("perplexity"), baseline.score("perplexity"), limit)
        yield _at_least("NPMI less 1.0's", ours.score("npmi") - baseline.score("npmi"), -NPMI_SLACK)
    limit = PEAK_WITH_MANY_TOPICS_OVER_BASELINE if topics >= MANY_TOPICS else 1
    yield from _ratio("Peak memory over 1.0's", ours.peak_megabytes, baseline.peak_megabytes, limit)


def _against_samplers(ours: Measurement, samplers: Programs) -> Iterator[Verdict]:
    """Each score is held against whichever sampler is best at it: the strictest reading."""
    if samplers:
        perplexity, rival = min((sampler.score("perplexity"), title) for title, sampler in samplers.items())
        yield from _ratio(f"Perplexity over averaged {rival}'s", ours.score("perplexity"), perplexity, 1)
        npmi, rival = max((sampler.score("npmi"), title) for title, sampler in samplers.items())
        yield _at_least(f"NPMI less averaged {rival}'s", ours.score("npmi") - npmi, -NPMI_SLACK)


def _of_growth(by_topics: dict[int, Measurement]) -> Iterator[Verdict]:
    sizes = sorted(topics for topics in by_topics if topics >= FEW_TOPICS)
    if FEW_TOPICS in sizes and MANY_TOPICS in sizes:
        few, many = by_topics[FEW_TOPICS], by_topics[MANY_TOPICS]
        span = f"at K = {MANY_TOPICS} over K = {FEW_TOPICS}"
        yield from _ratio(f"A pass {span}", many.pass_seconds, few.pass_seconds, PASS_GROWTH)
        yield from _ratio(f"Inference {span}", many.inference_seconds, few.inference_seconds, INFERENCE_GROWTH)
    for less, more in pairwise(sizes):
        before, after = by_topics[less], by_topics[more]
        if more <= MANY_TOPICS:
            target = f"Perplexity at K = {more} over K = {less}"
            yield from _ratio(target, after.score("perplexity"), before.score("perplexity"), 1)
        exponents = [
            (math.log(seconds / before.stage_seconds[stage], more / less), stage)
            for stage, seconds in after.stage_seconds.items()
            if min(seconds, before.stage_seconds.get(stage, 0)) >= LEAST_STAGE_SECONDS
        ]
        if exponents:
            exponent, stage = max(exponents)
            yield _under(f"Power of K in the steepest stage, {stage}, from {less} to {more}", exponent, STAGE_EXPONENT)


def _ratio(target: str, ours: float | None, theirs: float | None, limit: float) -> Iterator[Verdict]:
    if ours and theirs:
        yield Verdict(target, f"at most {limit:g}", ours / theirs, _settled(ours / theirs) <= limit)


def _at_least(target: str, figure: float, limit: float) -> Verdict:
    return Verdict(target, f"at least {limit:g}", figure, _settled(figure) >= limit)


def _under(target: str, figure: float, limit: float) -> Verdict:
    return Verdict(target, f"under {limit:g}", figure, figure < limit)


def _settled(figure: float) -> float:
    """So that a figure on its limit does not miss by a rounding error."""
    return round(figure, 9)
