"""What the estimator gives besides arrays."""

import html
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path


class Note(UserWarning):
    """Something went otherwise than you might assume."""


def warn_of(notes: Iterable[str], stacklevel: int = 3) -> None:
    for note in notes:
        warnings.warn(note, Note, stacklevel=stacklevel)


class Effects(dict[str, Sequence[int | float | str]]):
    """The columns of a table with a row for each topic and level, as `pandas.DataFrame` takes them."""

    findings: list[tuple[int, str]]
    """Each clear difference as its topic and a sentence, the largest first."""


@dataclass(frozen=True)
class Report:
    """One web page about the topics. A notebook shows it."""

    html: str = field(repr=False)

    def save(self, path: str | PathLike[str]) -> None:
        Path(path).write_text(self.html, encoding="utf-8")

    def _repr_html_(self) -> str:
        # The frame keeps the page's script and style apart from the notebook's.
        frame = 'sandbox="allow-scripts allow-downloads allow-modals" style="width: 100%; height: 800px; border: 0"'
        return f'<iframe title="Topics" {frame} srcdoc="{html.escape(self.html)}"></iframe>'
