"""Panels with a logarithmic x axis, as SVG.

They have no background and only middle tones, since an image cannot know whether its page is light or dark.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

INK = "#77808a"
COLUMNS = 3
CELL_WIDTH, CELL_HEIGHT = 300, 260
LEFT, TOP, WIDTH, HEIGHT = 48, 34, 234, 178  # Of the axes within a cell.


@dataclass(frozen=True)
class Axes:
    first_decade: int
    last_decade: int
    floor: float
    ceiling: float

    def x(self, value: float) -> float:
        return WIDTH * (math.log10(value) - self.first_decade) / (self.last_decade - self.first_decade)

    def y(self, value: float) -> float:
        return HEIGHT * (self.ceiling - value) / (self.ceiling - self.floor)


def page(title: str, cells: list[Iterator[str]]) -> str:
    width, height = CELL_WIDTH * min(len(cells), COLUMNS), CELL_HEIGHT * math.ceil(len(cells) / COLUMNS)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        f' role="img" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="{INK}">',
        f"<title>{title}</title>",
    ]
    for number, cell in enumerate(cells):
        row, column = divmod(number, COLUMNS)
        lines += [f'<g transform="translate({column * CELL_WIDTH + LEFT} {row * CELL_HEIGHT + TOP})">', *cell, "</g>"]
    return "\n".join([*lines, "</svg>", ""])


def grid(axes: Axes, label: str) -> Iterator[str]:
    strokes = []
    for decade in range(axes.first_decade, axes.last_decade + 1):
        x = axes.x(10.0**decade)
        strokes.append(f"M{x:.1f} 0v{HEIGHT}")
        yield f'<text x="{x:.1f}" y="{HEIGHT + 16}" text-anchor="middle">{10.0**decade:g}</text>'
    step = _round_step((axes.ceiling - axes.floor) / 6)
    for multiple in range(math.ceil(axes.floor / step), math.floor(axes.ceiling / step) + 1):
        y = axes.y(multiple * step)
        strokes.append(f"M0 {y:.1f}h{WIDTH}")
        yield f'<text x="-7" y="{y + 4:.1f}" text-anchor="end">{multiple * step:g}</text>'
    yield f'<path d="{"".join(strokes)}M0 {HEIGHT}h{WIDTH}" stroke="{INK}" stroke-opacity=".22"/>'
    yield f'<text x="{WIDTH / 2}" y="{HEIGHT + 33}" text-anchor="middle">{label}</text>'


def _round_step(at_least: float) -> float:
    power = 10.0 ** math.floor(math.log10(at_least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= at_least)


def dot(x: float, y: float, colour: str, *, finished: bool) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{4.2 if finished else 2.3}" fill="{colour}"/>'
