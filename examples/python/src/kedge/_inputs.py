"""Python's matrices, tables and counts of jobs, as the library takes them."""

from collections.abc import Collection, Iterable, Mapping, Set
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from joblib import effective_n_jobs
from scipy.sparse import issparse
from sklearn.utils import check_consistent_length

from kedge import _core

# A SciPy matrix, or anything that NumPy makes an array of.
Documents: TypeAlias = Any
# A data frame, or a dictionary of columns.
Table: TypeAlias = Any
# The words in the order of their columns, or a dictionary from each word to its column.
Words: TypeAlias = Collection[str] | Mapping[str, int]


def counts_of(X: Documents) -> _core.Input:
    """Take a CSR matrix or an array."""
    if issparse(X):
        return _core.from_sparse(np.ascontiguousarray(X.data, np.float32), X.indices, X.indptr, X.shape[1])
    return _core.from_dense(np.ascontiguousarray(X, np.float32))


def words_of(vocabulary: Words | None) -> list[str]:
    if isinstance(vocabulary, Mapping):
        return sorted(vocabulary, key=vocabulary.__getitem__)
    if isinstance(vocabulary, Set | str) or not isinstance(vocabulary, Collection | None):
        raise ValueError("vocabulary must be a list of the columns' words, or a dictionary from words to columns")
    return [] if vocabulary is None else [str(word) for word in vocabulary]


def cells_of(column: Iterable[object], X: Documents) -> list[str]:
    cells = [text_of(cell) for cell in column]
    check_consistent_length(X, cells)
    return cells


def labels_of(labels: Iterable[object], X: Documents) -> list[str]:
    """In scikit-learn, the number -1 marks a document with no label."""
    return cells_of((None if isinstance(label, Real) and label == -1 else label for label in labels), X)


def columns_of(data: Table, names: Iterable[str | None], X: Documents) -> dict[str, list[str]]:
    return {name: cells_of(({} if data is None else data)[name], X) for name in names if name}


def listed(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def threads_for(n_jobs: int | None) -> int:
    return 0 if n_jobs is None else int(effective_n_jobs(n_jobs))


def text_of(cell: object) -> str:
    text = str(cell)
    if isinstance(cell, str):
        return text
    # pandas makes floats of a column of whole numbers that has a gap.
    return "" if text in ("None", "nan", "NaT", "<NA>") else text.removesuffix(".0")
