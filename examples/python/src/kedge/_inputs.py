"""Python's matrices, tables and counts of jobs, as the library takes them."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from joblib import effective_n_jobs
from scipy.sparse import issparse

from kedge import _core

# A SciPy matrix, or anything that NumPy makes an array of.
Documents: TypeAlias = Any
# A data frame, or a dictionary of columns.
Table: TypeAlias = Any


def counts_of(X: Documents) -> _core.Input:
    """Take a CSR matrix or an array."""
    if issparse(X):
        return _core.from_sparse(np.ascontiguousarray(X.data, np.float32), X.indices, X.indptr, X.shape[1])
    return _core.from_dense(np.ascontiguousarray(X, np.float32))


def cells_of(column: Iterable[object] | None) -> list[str]:
    return [] if column is None else [_text_of(cell) for cell in column]


def columns_of(data: Table, names: Iterable[str | None]) -> dict[str, list[str]]:
    return {name: cells_of(data[name]) for name in names if name}


def listed(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def threads_for(n_jobs: int | None) -> int:
    return 0 if n_jobs is None else int(effective_n_jobs(n_jobs))


def _text_of(cell: object) -> str:
    text = str(cell)
    if isinstance(cell, str):
        return text
    # pandas makes floats of a column of whole numbers that has a gap.
    return "" if text in ("None", "nan", "NaT", "<NA>") else text.removesuffix(".0")
