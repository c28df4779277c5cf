"""The results as Markdown."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from results import KEDGE_BENCH_TOPICS, TITLES, Measurement, Race
from verdicts import Verdict, best_point, verdicts

MISSING = "-"
COLUMNS = [
    *("Program", "Passes", "Perplexity", "NPMI", "Diversity", "CPU s", "Wall s"),
    *("CPU s to its best", "Peak MB", "BigARTM pass, ms", "Inference, µs"),
]


def markdown(races: dict[str, Race]) -> str:
    sections = [_race_section(corpus, race) for corpus, race in races.items()]
    return "\n\n".join([*sections, _verdict_section(races)])


def _race_section(corpus: str, race: Race) -> str:
    settings = race.settings
    threads = "one thread" if settings.threads == 1 else f"{settings.threads} threads"
    finished = race.finished()
    parts = [
        f"### {corpus}, K = {settings.topics}, {threads}" + (" (quick trial: not a result)" if settings.quick else ""),
        _table(COLUMNS, (_row(name, measurement) for name, measurement in finished.items())),
    ]
    if "kedge" in finished:
        note = f"kedge: mean and range of {len(finished['kedge'].fits)} seeds."
        if settings.topics != KEDGE_BENCH_TOPICS:
            note += f" Its last two columns are at K = {KEDGE_BENCH_TOPICS}."
        parts.append(note)
    parts += [f"**{TITLES[name]}**: {program.error}" for name, program in race.programs.items() if program.error]
    return "\n\n".join(parts)


def _row(name: str, measurement: Measurement) -> list[str]:
    fits = measurement.fits
    return [
        f"{TITLES[name]} {measurement.version}",
        _scaled(fits[0].passes, 1),
        _mean_and_range([fit.quality.perplexity for fit in fits], 0),
        _mean_and_range([fit.quality.npmi for fit in fits], 3),
        _mean_and_range([fit.quality.diversity for fit in fits], 2),
        _mean_and_range([fit.cpu_seconds for fit in fits], 2),
        _mean_and_range([fit.wall_seconds for fit in fits], 2),
        MISSING if name == "kedge" else f"{best_point(measurement).cpu_seconds:.2f}",
        _scaled(measurement.peak_megabytes, 1),
        _scaled(measurement.bigartm_pass_seconds, 1e3, decimals=1),
        _scaled(measurement.inference_seconds, 1e6, decimals=1),
    ]


def _verdict_section(races: dict[str, Race]) -> str:
    columns = [verdicts(corpus, race) for corpus, race in races.items()]
    targets = dict.fromkeys(target for column in sorted(columns, key=len, reverse=True) for target in column)
    if not targets:
        return "No verdicts: they need kedge and a peer on the same corpus."
    header = ["Target", *(corpus + (" (quick trial)" if race.settings.quick else "") for corpus, race in races.items())]
    rows = ([target, *(_verdict_cell(column.get(target)) for column in columns)] for target in targets)
    return "### Targets\n\n" + _table(header, rows)


def _verdict_cell(verdict: Verdict | None) -> str:
    if verdict is None:
        return MISSING
    return f"{'met' if verdict.met else '**missed**'}: {verdict.figure}"


def _mean_and_range(values: Sequence[float], decimals: int) -> str:
    mean, least, most = (f"{value:.{decimals}f}" for value in (fmean(values), min(values), max(values)))
    return mean if len(values) == 1 else f"{mean} ({least} to {most})"


def _scaled(value: float | None, factor: float, decimals: int = 0) -> str:
    return MISSING if value is None else f"{value * factor:.{decimals}f}"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head, *body = (f"| {' | '.join(cells)} |" for cells in (header, *rows))
    return "\n".join([head, "|---|" + "--:|" * (len(header) - 1), *body])
