"""Draws the table that `kedge-experiments CORPORA recovery` prints, from standard input to standard output."""

import sys
from collections.abc import Iterator

from drawing import Axes, dot, grid, page

COLOURS = {"Recover": "#858e98", "RecoverL2": "#12a08c", "RecoverKL": "#2f81e0", "fit": "#e5532d"}
Row = dict[str, str]


def rows_of(table: str) -> list[Row]:
    header, _, *body = ([cell.strip(" `") for cell in line.split("|")] for line in table.splitlines() if "|" in line)
    return [dict(zip(header, cells, strict=True)) for cells in body]


def panel(title: str, rows: list[Row]) -> Iterator[str]:
    axes = Axes(first_decade=3, last_decade=5, floor=0, ceiling=1.6)
    yield f'<text y="-13" font-size="14" font-weight="bold">Topics: {title}</text>'
    yield from grid(axes, "Documents")
    for name, colour in COLOURS.items():
        places = [(axes.x(float(row["Documents"])), axes.y(float(row[name]))) for row in rows]
        corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in places)
        yield f'<polyline points="{corners}" fill="none" stroke="{colour}" stroke-width="1.8"/>'
        yield from (dot(x, y, colour, finished=False) for x, y in places)


def legend() -> Iterator[str]:
    yield '<text y="-13" font-size="14" font-weight="bold">Mean l1 error: lower is better</text>'
    for row, (name, colour) in enumerate(COLOURS.items()):
        yield dot(12, 8 + 18 * row, colour, finished=True) + f'<text x="32" y="{12 + 18 * row}">{name}</text>'


if __name__ == "__main__":
    found = rows_of(sys.stdin.read())
    kinds = dict.fromkeys(row["Topics"] for row in found)
    panels = [panel(kind, [row for row in found if row["Topics"] == kind]) for kind in kinds]
    sys.stdout.write(page("Recovery error against the number of documents", [*panels, legend()]))
