"""Holds the mean of kedge's seeds against its targets."""

from dataclasses import dataclass
from statistics import fmean

from results import KEDGE_BENCH_TOPICS, TITLES, Measurement, Point, Quality, Race

GIBBS_SAMPLERS = ("mallet", "tomotopy")
NPMI_SLACK = 0.01
DIVERSITY_SLACK = 0.05
SPEEDUP_OVER_MALLET = 100
SPEEDUP_OVER_MALLET_BY_CORPUS = {"googlenews": 50}
SPEEDUP_OVER_ANY_PEER = 20
SPEEDUP_OF_BIGARTM_PASS = 25


@dataclass(frozen=True)
class Verdict:
    met: bool
    figure: str


def mean_fit(measurement: Measurement) -> Point:
    fits = measurement.fits
    qualities = [fit.quality for fit in fits]
    return Point(
        fits[0].passes,
        fmean(fit.cpu_seconds for fit in fits),
        fmean(fit.wall_seconds for fit in fits),
        Quality(
            fmean(quality.perplexity for quality in qualities),
            fmean(quality.npmi for quality in qualities),
            fmean(quality.diversity for quality in qualities),
        ),
    )


def best_point(measurement: Measurement) -> Point:
    """The earliest checkpoint with the run's lowest perplexity."""
    return min([*measurement.curve, *measurement.fits], key=lambda point: (point.quality.perplexity, point.cpu_seconds))


def gibbs_qualities(race: Race) -> dict[str, Quality]:
    """At the end of each sampler's run, by title."""
    return {TITLES[name]: mean_fit(peer).quality for name, peer in race.finished().items() if name in GIBBS_SAMPLERS}


def verdicts(corpus: str, race: Race) -> dict[str, Verdict]:
    """By target. One that lacks a measurement is left out."""
    peers = race.finished()
    kedge = peers.pop("kedge", None)
    if kedge is None:
        return {}
    fit = mean_fit(kedge)
    found = _quality_verdicts(fit.quality, gibbs_qualities(race))
    if "mallet" in peers:
        wanted = SPEEDUP_OVER_MALLET_BY_CORPUS.get(corpus, SPEEDUP_OVER_MALLET)
        found["CPU time, MALLET's over kedge's"] = _speedup(
            mean_fit(peers["mallet"]).cpu_seconds, fit.cpu_seconds, wanted
        )
    for name, peer in peers.items():
        found[f"CPU time, {TITLES[name]}'s to its best over kedge's"] = _speedup(
            best_point(peer).cpu_seconds, fit.cpu_seconds, SPEEDUP_OVER_ANY_PEER
        )
    their_pass = peers.get("bigartm", Measurement()).bigartm_pass_seconds
    if their_pass and kedge.bigartm_pass_seconds and race.settings.topics == KEDGE_BENCH_TOPICS:
        found["A pass of BigARTM's algorithm, its own over kedge's"] = _speedup(
            their_pass, kedge.bigartm_pass_seconds, SPEEDUP_OF_BIGARTM_PASS
        )
    return found


def _quality_verdicts(ours: Quality, samplers: dict[str, Quality]) -> dict[str, Verdict]:
    """Each score is held against whichever sampler is better at it: the strictest reading."""
    if not samplers:
        return {}
    perplexity, rival = min((quality.perplexity, title) for title, quality in samplers.items())
    return {
        "Perplexity over the better sampler's, at most 1": Verdict(
            ours.perplexity <= perplexity, f"{ours.perplexity / perplexity:.4f} ({rival})"
        ),
        f"NPMI less the better sampler's, at least -{NPMI_SLACK}": _within(
            ours.npmi, {title: quality.npmi for title, quality in samplers.items()}, NPMI_SLACK
        ),
        f"Diversity less the better sampler's, at least -{DIVERSITY_SLACK}": _within(
            ours.diversity, {title: quality.diversity for title, quality in samplers.items()}, DIVERSITY_SLACK
        ),
    }


def _within(ours: float, theirs: dict[str, float], slack: float) -> Verdict:
    rival = max(theirs, key=theirs.__getitem__)
    # Diversity is a ratio of small integers, and can fall exactly on the limit.
    lead = round(ours - theirs[rival], 9)
    return Verdict(lead >= -slack, f"{lead:+.4f} ({rival})")


def _speedup(theirs: float, ours: float, wanted: int) -> Verdict:
    return Verdict(theirs >= wanted * ours, f"{theirs / ours:.1f} (needs {wanted})")
