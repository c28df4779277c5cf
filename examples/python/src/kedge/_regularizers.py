"""Regularizers as values, which can be compared, copied and pickled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kedge import _core

Floats: TypeAlias = NDArray[np.float32]
Regularizer: TypeAlias = "_BuiltIn | Relative | Scheduled | OnTopics | Callable[[Floats, Floats], ArrayLike]"


@dataclass(frozen=True)
class _BuiltIn:
    tau: float


class SmoothPhi(_BuiltIn):
    """Adds `tau` tokens of every word to every topic."""


class SparsePhi(_BuiltIn):
    """Drops a word from any topic that holds no more than `tau` of its tokens."""


class SmoothTheta(_BuiltIn):
    """Adds `tau` tokens of every topic to every document."""


class SparseTheta(_BuiltIn):
    """Drops a topic from any document that gives it no more than `tau` tokens."""


class Decorrelation(_BuiltIn):
    """Pushes the topics apart, so that a word tends to belong to one of them."""


@dataclass(frozen=True)
class Relative:
    """Scales a regularizer of Phi so that its term is the share `tau` of the tokens."""

    inner: Regularizer
    tau: float


@dataclass(frozen=True)
class Scheduled:
    """Multiplies a regularizer by one factor in each pass, and by the last from then on."""

    inner: Regularizer
    factors: Sequence[float]


@dataclass(frozen=True)
class OnTopics:
    """Limits a regularizer to the topics with these numbers."""

    inner: Regularizer
    topics: Sequence[int]


def native(regularizer: Regularizer) -> _core.Regularizer:
    match regularizer:
        case _BuiltIn(tau):
            make: Callable[[float], _core.Regularizer] = getattr(_core.Regularizer, type(regularizer).__name__)
            return make(tau)
        case Relative(inner, tau):
            return native(inner).relative(tau)
        case Scheduled(inner, factors):
            return native(inner).scheduled(factors)
        case OnTopics(inner, topics):
            return native(inner).on_topics(topics)
        case function if callable(function) and not isinstance(function, type):
            # Python has a row for each topic, and the library a column.
            return _core.Regularizer.of_function(
                lambda phi, counts: np.full(phi.T.shape, function(phi.T, counts.T), np.float32, order="F").T
            )
    raise ValueError(f"{regularizer!r} is neither a regularizer nor a function")
