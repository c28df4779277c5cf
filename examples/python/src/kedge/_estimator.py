import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property, partial
from os import PathLike
from typing import Literal, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from kedge import _core
from kedge._inputs import (
    Documents,
    Table,
    Words,
    cells_of,
    columns_of,
    counts_of,
    labels_of,
    listed,
    text_of,
    threads_for,
    words_of,
)
from kedge._regularizers import Floats, Regularizer, native
from kedge._results import Effects, Report, warn_of

# These steer LDA's variational method, and nothing in kedge answers to them.
_UNUSED = (
    *("learning_method", "learning_decay", "learning_offset", "batch_size", "evaluate_every"),
    *("total_samples", "perp_tol", "mean_change_tol", "max_doc_update_iter"),
)
_LABELS = "labels"


class TopicModel(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Finds the topics of a documents x words matrix of counts, in the place of `LatentDirichletAllocation`.

    A parameter that is None is left to the library, which mostly chooses it from the documents.

    Parameters
    ----------
    n_components : The number of topics, or "auto" for the number that reads best. It is 10, or what categories need.
    doc_topic_prior, topic_word_prior : The tokens that smooth each topic of a document, and each word of a topic.
    max_iter : The exact number of passes that `fit` makes.
    n_jobs : The number of threads, by default OpenMP's. It does not change the result.
    verbose : Whether to print each stage and pass.
    random_state : The same seed gives the same model, and so does None.
    vocabulary : The word of each column, or a vectorizer's `vocabulary_`. A data frame's own headings come first.
    regularizers : Regularizers, or functions that take Phi and its counts and return what to add to those counts.
    seeds : The name and some words of each of the first topics.
    categories : The name and some words of each category into which `categorize` is to code documents.
    one_topic : Whether each document has a single topic, as a headline does.
    dealt_batches, shortlist : At 0, these turn off the short cuts for large corpora and for thousands of topics.
    seen_tokens : In `partial_fit`, the model so far weighs as much as this many tokens.
    """

    def __init__(
        self,
        n_components: int | Literal["auto"] | None = None,
        *,
        doc_topic_prior: float | None = None,
        topic_word_prior: float | None = None,
        max_iter: int | None = None,
        n_jobs: int | None = None,
        verbose: int = 0,
        random_state: int | np.random.RandomState | None = None,
        vocabulary: Words | None = None,
        regularizers: Sequence[Regularizer] | None = None,
        seeds: Mapping[str, Sequence[str]] | None = None,
        categories: Mapping[str, Sequence[str]] | None = None,
        one_topic: bool = False,
        dealt_batches: int | None = None,
        shortlist: int | None = None,
        seen_tokens: float | None = None,
        learning_method: str | None = None,
        learning_decay: float | None = None,
        learning_offset: float | None = None,
        batch_size: int | None = None,
        evaluate_every: int | None = None,
        total_samples: float | None = None,
        perp_tol: float | None = None,
        mean_change_tol: float | None = None,
        max_doc_update_iter: int | None = None,
    ) -> None:
        # scikit-learn wants every parameter kept as it came.
        self.__dict__.update({name: value for name, value in locals().items() if name != "self"})

    def fit(self, X: Documents, y: object = None, *, labels: Iterable[object] | None = None) -> Self:
        """Find the topics. `y` is ignored. `labels` has the category of some documents, and None or -1 for the rest."""
        return self._train(X, labels, None)

    def partial_fit(self, X: Documents, y: object = None, *, labels: Iterable[object] | None = None) -> Self:
        """Add these documents to those that the model has seen. The first call fits it."""
        return self._train(X, labels, getattr(self, "model_", None))

    def transform(self, X: Documents) -> Floats:
        """Return p(topic | document), documents x topics."""
        theta, notes = self._fitted.transform(self._documents(X), threads_for(self.n_jobs))
        warn_of(notes, stacklevel=4)
        return theta

    def perplexity(self, X: Documents) -> float:
        """Return how well half of each document predicts the other half. Lower is better."""
        return self._fitted.perplexity(self._documents(X), threads_for(self.n_jobs)).value

    def score(self, X: Documents, y: object = None) -> float:
        """Return the log-likelihood of the tokens that `perplexity` predicts. Higher is better."""
        return self._fitted.perplexity(self._documents(X), threads_for(self.n_jobs)).log_likelihood

    @cached_property
    def components_(self) -> Floats:
        """A copy of p(word | topic), topics x words."""
        return self._fitted.phi().T

    @property
    def vocabulary_(self) -> list[str]:
        """The word of each column, or an empty list if the model knows only their numbers."""
        return self._fitted.vocabulary()

    def name_words(self, vocabulary: Words) -> Self:
        """Give the word of each column to a model that was fitted without them, as in a pipeline."""
        return self._hold(self._fitted.with_vocabulary(words_of(vocabulary)))

    def top_words(self, count: int = 10) -> list[list[str]]:
        """Return the words that describe each topic. A word ranks lower the more all the topics use it."""
        return self._fitted.shown_words(count)

    def categorize(self, X: Documents) -> dict[str, Sequence[str | float]]:
        """Return the columns "category" and "confidence". A document with no known word has an empty category."""
        coded = self._fitted.categorize(self._documents(X), threads_for(self.n_jobs))
        return {"category": [row.name for row in coded], "confidence": [row.confidence for row in coded]}

    def effects(
        self,
        X: Documents,
        data: Table,
        *,
        by: str | None = None,
        trend: str | None = None,
        within: str | None = None,
        adjust: str | Iterable[str] = (),
        cluster: str | None = None,
        versus: object = None,
        words: bool = False,
        bins: int | None = None,
    ) -> Effects:
        """Compare the topics' shares between the values of the column `by` of `data`, or over its column `trend`."""
        if (by is None) == (trend is None):
            raise ValueError("name one column to compare, as either by or trend")
        adjust = listed(adjust)
        asked = {"by": by or trend, "trend": by is None, "within": within, "adjust": adjust, "cluster": cluster}
        comparison = _core.Comparison.of(asked | {"versus": text_of(versus), "words": words, "bins": bins})
        documents = self._documents(X, columns_of(data, [by, trend, within, cluster, *adjust], X))
        table, findings, notes = self._fitted.effects(documents, comparison, threads_for(self.n_jobs))
        warn_of(notes)
        effects = Effects({column.name: column.cells for column in table})
        effects.findings = findings
        return effects

    def report(
        self,
        X: Documents,
        data: Table = None,
        *,
        texts: Iterable[str] | None = None,
        by: str | Iterable[str] = (),
        trend: str | Iterable[str] = (),
        show: str | Iterable[str] = (),
        title: str | None = None,
    ) -> Report:
        """Return a page that quotes the `texts`, and compares or shows the named columns of `data`."""
        by, trend, show = listed(by), listed(trend), listed(show)
        comparisons = [_core.Comparison.of({"by": name, "trend": i >= len(by)}) for i, name in enumerate(by + trend)]
        documents = self._documents(X, columns_of(data, by + trend + show, X), texts)
        return Report(self._fitted.report(documents, title, comparisons, show, threads_for(self.n_jobs)))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model file that C++ and the command read."""
        self._fitted.save(path)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read a model file. New documents need the columns of its `vocabulary_`."""
        model = _core.Model.load(path)
        return cls(len(model.names), vocabulary=model.vocabulary() or None, one_topic=model.one_topic)._hold(model)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = tags.input_tags.sparse = True
        tags.transformer_tags.preserves_dtype = ["float32"]
        return tags

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "model_")

    @property
    def _fitted(self) -> _core.Model:
        if not hasattr(self, "model_"):
            check_is_fitted(self)
        return self.model_

    def _hold(self, model: _core.Model) -> Self:
        self.model_ = model
        self.n_features_in_, self.n_iter_ = model.words, model.passes
        self.topic_names_ = model.names
        self.n_components_ = self._n_features_out = len(self.topic_names_)
        self.__dict__.pop("components_", None)
        return self

    def _train(self, X: Documents, labels: Iterable[object] | None, earlier: _core.Model | None) -> Self:
        given = self.get_params(deep=False).items()
        options = {name: value.item() if isinstance(value, np.generic) else value for name, value in given}
        size = options["n_components"]
        unused = [f"{name} has no effect in kedge" for name in _UNUSED if options[name] is not None]
        columns = {} if labels is None else {_LABELS: labels_of(labels, X)}
        is_coded = bool(self.categories or columns)
        # The checks note X's columns on a copy, so that a fit that fails or is stopped leaves the old model whole.
        fresh = copy(self)
        if earlier is None:
            counts = fresh._validated(X, reset=True)
            documents = counts.described(words_of(getattr(fresh, "feature_names_in_", self.vocabulary)), columns, [])
            size = 10 if size is None and not is_coded else size
            options |= {"n_components": None if size == "auto" else size, "labels": _LABELS if columns else None}
        else:
            documents = self._documents(X, columns)
        if isinstance(self.random_state, np.random.RandomState):
            options["random_state"] = self.random_state.randint(2**31)
        model, notes = _core.train(
            documents,
            options | {"n_jobs": threads_for(self.n_jobs)},
            [native(regularizer) for regularizer in self.regularizers or ()],
            earlier=earlier,
            chooses_size=size == "auto" and not is_coded,
            say=partial(print, file=sys.stderr, flush=True) if self.verbose else None,
        )
        self.__dict__ = fresh._hold(model).__dict__
        warn_of(unused + notes, stacklevel=4)
        return self

    def _validated(self, X: Documents, *, reset: bool = False) -> _core.Input:
        return counts_of(validate_data(self, X, reset=reset, accept_sparse="csr", ensure_non_negative=True))

    def _counts(self, X: Documents) -> _core.Input:
        # scikit-learn's checks take longer than a document does, and the library makes its own.
        width = self._fitted.words
        is_plain = type(X) is np.ndarray or getattr(X, "format", None) == "csr"
        if is_plain and X.dtype.kind in "biuf" and X.shape[1:] == (width,) and X.shape[0] > 0:
            with suppress(ValueError):
                return counts_of(X)
        return self._validated(X)

    def _documents(
        self, X: Documents, columns: dict[str, list[str]] | None = None, texts: Iterable[str] | None = None
    ) -> _core.Input:
        counts = self._counts(X)
        # scikit-learn has checked the headings if the fit had any. Otherwise the library matches them to its words.
        headings = () if hasattr(self, "feature_names_in_") else getattr(X, "columns", ())
        words = [heading for heading in headings if isinstance(heading, str)]
        if words or columns or texts is not None:
            return counts.described(words, columns or {}, [] if texts is None else cells_of(texts, X))
        return counts
