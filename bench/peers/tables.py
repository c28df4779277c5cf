"""The results as Markdown."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

import races
from races import Kind
from results import TITLES, Measurement, Result

MISSING = "-"
# With the decimals to show.
SCORES = {"perplexity": ("Perplexity", 0), "npmi": ("NPMI", 3), "diversity": ("Diversity", 2), "nmi": ("NMI", 3)}
SOURCE_MARKS = {"run": "", "cached": " (cached)", "recorded": " (recorded, not re-run)", "untimed": " (not timed)"}


def markdown(results: dict[str, Result]) -> str:
    return "\n\n".join(_race_section(name, result) for name, result in results.items())


def _race_section(name: str, result: Result) -> str:
    race, settings, finished = races.named(name), result.settings, result.finished()
    threads = "one thread" if settings.threads == 1 else f"{settings.threads} threads"
    parts = [f"### {race.corpus}, K = {settings.topics}, {threads}" + (" (quick trial)" if settings.quick else "")]
    if rows := [_row(program, measurement) for program, measurement in finished.items()]:
        columns = [column for column in rows[0] if any(row[column] != MISSING for row in rows)]
        parts.append(_table(columns, ([row[column] for column in columns] for row in rows)))
        parts.append(" ".join(_notes(race.kind, finished)))
    parts += [f"**{TITLES[program]}**: {each.error}" for program, each in result.programs.items() if each.error]
    return "\n\n".join(parts)


def _notes(kind: Kind, finished: dict[str, Measurement]) -> Iterator[str]:
    yield "Times leave out reading, unless the column says otherwise. Brackets give the range over seeds."
    if kind in (Kind.MANY_DOCUMENTS, Kind.MANY_TOPICS):
        yield "Of the peers only the samplers are run, since the others take too long at this size."
    if kind is Kind.LABELLED:
        yield "All documents are fitted. kedge has `--one-topic`, and its time includes `transform`."
    if "gsdmm" in finished:
        yield "GSDMM is this benchmark's own, in Python, so its time and memory are no claim and are not shown."
    if any(measurement.source in ("cached", "recorded") for measurement in finished.values()):
        yield "A cached or recorded time is an estimate, scaled by this machine's speed."


def _row(name: str, measurement: Measurement) -> dict[str, str]:
    fits, seconds, reading = measurement.fits, measurement.cpu_seconds(), measurement.reading_seconds
    program, comma, variant = TITLES[name].partition(",")
    models = {
        "Program": f"{program} {measurement.version}".strip() + comma + variant + SOURCE_MARKS[measurement.source],
        "Passes": f"{fmean(fit.passes for fit in fits):.0f}",
        **{
            title: mean_and_range([fit.quality[score] for fit in fits if score in fit.quality], decimals)
            for score, (title, decimals) in SCORES.items()
        },
    }
    costs = {
        "CPU s": mean_and_range([fit.cpu_seconds for fit in fits], 2),
        "CPU s with reading": _scaled(None if reading is None else seconds + reading, 1, decimals=2),
        "Wall s": mean_and_range([fit.wall_seconds for fit in fits if fit.wall_seconds is not None], 2),
        "CPU s to its best": _scaled(_seconds_to_best(measurement) if reading is None else None, 1, decimals=2),
        "Peak MB": _scaled(measurement.peak_megabytes, 1),
        "Pass, ms": _scaled(measurement.pass_seconds, 1e3),
        "BigARTM pass, ms": _scaled(measurement.bigartm_pass_seconds, 1e3, decimals=1),
        "Inference, µs": _scaled(measurement.inference_seconds, 1e6, decimals=1),
    }
    has_costs = name != "gsdmm" and measurement.source != "untimed"
    return models | (costs if has_costs else dict.fromkeys(costs, MISSING))


def _seconds_to_best(measurement: Measurement) -> float | None:
    """To the earliest checkpoint with the run's lowest perplexity."""
    if not measurement.curve:
        return None
    return min((point.quality["perplexity"], point.cpu_seconds) for point in measurement.curve + measurement.fits)[1]


def mean_and_range(values: Sequence[float], decimals: int) -> str:
    if not values:
        return MISSING
    mean, least, most = (f"{value:.{decimals}f}" for value in (fmean(values), min(values), max(values)))
    return mean if least == most else f"{mean} ({least} to {most})"


def _scaled(value: float | None, factor: float, decimals: int = 0) -> str:
    return MISSING if value is None else f"{value * factor:.{decimals}f}"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1) -> str:
    head, *body = (f"| {' | '.join(cells)} |" for cells in (header, *rows))
    return "\n".join([head, "|" + "---|" * text_columns + "--:|" * (len(header) - text_columns), *body])
