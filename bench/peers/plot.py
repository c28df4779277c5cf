"""Perplexity against CPU time as an SVG, with a panel for each race that has one."""

import math
from collections.abc import Iterator
from html import escape

import races
from drawing import CELL_HEIGHT, HEIGHT, INK, TOP, WIDTH, Axes, dot, grid, page
from races import SAMPLERS, Kind
from results import TITLES, Measurement, Point, Result

COLOURS = {
    "kedge": "#e5532d",
    "mallet": "#2f81e0",
    "tomotopy": "#12a08c",
    "pyrmallet": "#6c6fe8",
    "topica-warp": "#2fa84f",
    "topica-cvb0": "#1f9fc7",
    "warplda": "#6a9f1e",
    "bigartm": "#a468dc",
    "sklearn-nmf": "#b8900a",
    "sklearn-lda": "#d9639f",
    "gensim": "#858e98",
    "anchortopics": "#96775a",
}
# A poor model must not flatten the differences between good ones.
CEILING_OVER_BEST = 1.4


def svg(results: dict[str, Result]) -> str:
    drawn = {
        name: programs
        for name, result in results.items()
        if races.named(name).kind is not Kind.LABELLED and (programs := _drawable(result))
    }
    times = [point.cpu_seconds for programs in drawn.values() for each in programs.values() for point in _path(each)]
    # All panels share one time axis.
    decades = math.floor(math.log10(min(times, default=1))), math.floor(math.log10(max(times, default=1))) + 1
    cells = [_panel(_title(name, results[name]), programs, decades) for name, programs in drawn.items()]
    cells.append(_legend([name for name in COLOURS if any(name in programs for programs in drawn.values())]))
    return page("Held-out perplexity against CPU time", cells)


def _drawable(result: Result) -> dict[str, Measurement]:
    return {name: each for name, each in result.finished().items() if name in COLOURS and each.source != "untimed"}


def _title(name: str, result: Result) -> str:
    return name.replace("/", ", K = ") + (" (quick trial)" if result.settings.quick else "")


def _mean_fit(measurement: Measurement) -> Point:
    quality = {"perplexity": measurement.score("perplexity")}
    return Point(measurement.fits[0].passes, measurement.cpu_seconds(), None, quality)


def _path(measurement: Measurement) -> list[Point]:
    """In order of time, less any model that came sooner than the clock can tell."""
    points = [point for point in (*measurement.curve, _mean_fit(measurement)) if point.cpu_seconds > 0]
    return sorted(points, key=lambda point: point.cpu_seconds)


def _panel(title: str, programs: dict[str, Measurement], decades: tuple[int, int]) -> Iterator[str]:
    perplexities = [point.quality["perplexity"] for each in programs.values() for point in _path(each)]
    best = min(perplexities)
    ceiling = min(max(perplexities) * 1.02, best * CEILING_OVER_BEST)
    axes = Axes(*decades, floor=best - 0.07 * (ceiling - best), ceiling=ceiling)

    yield f'<text y="-13" font-size="14" font-weight="bold">{escape(title)}</text>'
    yield from grid(axes, "CPU seconds")
    sampled = min((programs[name].score("perplexity") for name in SAMPLERS if name in programs), default=math.inf)
    if sampled <= ceiling:
        yield _dashed_line(0, axes.y(sampled), WIDTH)
    # kedge is drawn last, on top.
    for name, measurement in reversed(programs.items()):
        yield from _series(name, measurement, axes)


def _series(name: str, measurement: Measurement, axes: Axes) -> Iterator[str]:
    path, fit = _path(measurement), _mean_fit(measurement)
    places = [(axes.x(point.cpu_seconds), axes.y(point.quality["perplexity"])) for point in path]
    corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in places)
    # The inner svg clips the line to the axes.
    yield f'<svg width="{WIDTH}" height="{HEIGHT}"><polyline points="{corners}" {_stroke(name)}/></svg>'
    for point, (x, y) in zip(path, places, strict=True):
        if y >= 0:
            yield dot(x, y, COLOURS[name], finished=point == fit)
        elif point == fit:
            yield _arrowhead(x, 0, COLOURS[name])


def _legend(names: list[str]) -> Iterator[str]:
    yield '<text y="-13" font-size="14" font-weight="bold">Perplexity: lower is better</text>'
    samples = [
        (f'<path d="M0 0h24" {_stroke(name)}/>' + dot(12, 0, COLOURS[name], finished=False), TITLES[name])
        for name in names
    ]
    samples += [
        (dot(12, 0, INK, finished=True), "The finished fit"),
        (_arrowhead(12, 0, INK), "Finished above the scale"),
        (_dashed_line(0, 0, 24), "The best averaged sampler"),
    ]
    step = min(18, (CELL_HEIGHT - TOP) // len(samples))
    for row, (sample, label) in enumerate(samples):
        yield f'<g transform="translate(0 {8 + step * row})">{sample}<text x="32" y="4">{label}</text></g>'


def _stroke(name: str) -> str:
    width = 2.6 if name == "kedge" else 1.6
    return f'fill="none" stroke="{COLOURS[name]}" stroke-width="{width}" stroke-linejoin="round"'


def _arrowhead(x: float, y: float, colour: str) -> str:
    return f'<path d="M{x:.1f} {y - 5}l5 9h-10z" fill="{colour}"/>'


def _dashed_line(x: float, y: float, length: float) -> str:
    return f'<path d="M{x} {y:.1f}h{length}" stroke="{INK}" stroke-dasharray="4 3"/>'
