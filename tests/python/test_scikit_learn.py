"""The estimator in the place of LatentDirichletAllocation."""

import pickle

import numpy as np
import pandas as pd
import pyLDAvis.lda_model
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

import kedge
from kedge import TopicModel


@pytest.mark.filterwarnings("ignore::kedge.Note")
@parametrize_with_checks([TopicModel(), TopicModel(3, one_topic=True), TopicModel("auto")])
def test_estimator_checks(estimator, check):
    check(estimator)


def test_planted_topics_and_mixtures_are_found(planted):
    model = TopicModel(4)
    theta = model.fit_transform(planted.X)
    assert planted.error_of(model.components_) < 0.1
    assert np.abs(theta[:, planted.order_in(model.components_)] - planted.theta).mean() < 0.03
    assert list(model.get_feature_names_out()) == [f"topicmodel{t}" for t in range(4)]


def test_perplexity_is_that_of_every_other_token(planted):
    model = TopicModel(4).fit(planted.X)
    counts = planted.X[:50].toarray()
    odd = np.diff(counts.cumsum(axis=1) // 2, prepend=0)
    expected = (odd * np.log(model.transform(counts - odd) @ model.components_)).sum()
    assert model.score(counts) == pytest.approx(expected, rel=1e-5)
    assert model.perplexity(counts) == pytest.approx(np.exp(-expected / odd.sum()), rel=1e-5)


def with_wide_ids(X):
    X = X.copy()
    X.indices, X.indptr = X.indices.astype(np.int64), X.indptr.astype(np.int64)
    return X


def with_repeats(X):
    return sparse.csr_matrix((np.repeat(X.data / 2, 2), np.repeat(X.indices, 2), 2 * X.indptr), X.shape)


def with_spare_room(X):
    X = X.astype(np.float32)
    X.data, X.indices = np.append(X.data, np.float32(5)), np.append(X.indices, np.int32(7))
    return X


LAYOUTS = {
    "borrowed": lambda X: X.astype(np.float32),
    "wide ids": with_wide_ids,
    "repeats": with_repeats,
    "spare room": with_spare_room,
    "unsorted": lambda X: X[:, ::-1][:, np.arange(120)[::-1]],
    "columns": sparse.csc_array,
    "pairs": sparse.coo_array,
    "array": lambda X: X.toarray(),
    "by columns": lambda X: np.asfortranarray(X.toarray(), np.uint8),
    "other byte order": lambda X: X.toarray().astype(">f8"),
    "long doubles": lambda X: X.astype(np.longdouble),
    "lists": lambda X: X.toarray().tolist(),
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_gives_the_same_bits(planted, layout):
    usual = TopicModel(4).fit(planted.X)
    model = TopicModel(4).fit(layout(planted.X))
    assert np.array_equal(model.components_, usual.components_)
    assert np.array_equal(model.transform(layout(planted.X)), usual.transform(planted.X))


def test_the_parameters_of_lda_are_all_taken(planted):
    lda = LatentDirichletAllocation(4, max_iter=7, doc_topic_prior=0.5, topic_word_prior=0.25, random_state=0)
    with pytest.warns(kedge.Note) as notes:
        model = TopicModel(**lda.get_params()).fit(planted.X)
    assert "learning_decay has no effect in kedge" in [str(note.message) for note in notes]
    assert model.n_iter_ == 7
    same = TopicModel(4, max_iter=7, regularizers=[kedge.SmoothTheta(0.5), kedge.SmoothPhi(0.25)], random_state=0)
    assert np.array_equal(model.components_, same.fit(planted.X).components_)


def test_components_can_be_changed_without_changing_the_model(planted):
    model = TopicModel(4).fit(planted.X)
    theta = model.transform(planted.X)
    model.components_ *= 2
    assert model.components_.sum() == pytest.approx(8)
    assert np.array_equal(model.transform(planted.X), theta)
    assert model.partial_fit(planted.X).components_.sum() == pytest.approx(4)


def test_partial_fits_add_up(planted):
    model = TopicModel(4).partial_fit(planted.X[:100])
    first = planted.error_of(model.components_)
    for start in range(100, 800, 100):
        model.partial_fit(planted.X[start : start + 100])
    assert planted.error_of(model.components_) < min(0.12, first / 2)


def test_a_pipeline_is_searched_in_several_processes(planted):
    pipeline = make_pipeline(CountVectorizer(), TopicModel())
    search = GridSearchCV(pipeline, {"topicmodel__n_components": np.arange(2, 5)}, cv=2, n_jobs=2).fit(planted.texts())
    vectorizer, model = search.best_estimator_
    assert model.n_components_ == 4
    leaders = {words[0] for words in model.name_words(vectorizer.vocabulary_).top_words()}
    assert leaders == set(planted.words[::30])


def test_a_classifier_s_targets_do_not_reach_the_topics(planted):
    y = planted.theta.argmax(axis=1)
    pipeline = make_pipeline(TopicModel(4), LogisticRegression()).fit(planted.X, y)
    assert pipeline.score(planted.X, y) > 0.9
    assert np.array_equal(pipeline[0].components_, TopicModel(4).fit(planted.X).components_)


def test_a_pickle_and_a_clone_go_on_as_the_model_does(planted):
    model = TopicModel(4, regularizers=[kedge.Relative(kedge.Decorrelation(1), 0.01)]).fit(planted.X[:400])
    copies = [pickle.loads(pickle.dumps(model)), clone(model).fit(planted.X[:400])]
    model.partial_fit(planted.X[400:])
    for copy in copies:
        assert np.array_equal(copy.partial_fit(planted.X[400:]).components_, model.components_)


def test_a_data_frame_s_headings_are_the_words(planted):
    frame = pd.DataFrame(planted.X.toarray(), columns=planted.words)
    model = TopicModel(4).set_output(transform="pandas").fit(frame)
    assert model.vocabulary_ == planted.words
    assert model.transform(frame).shape == (800, 4)
    with pytest.raises(ValueError, match="same order"):
        model.transform(frame[planted.words[::-1]])
    named = TopicModel(4, vocabulary=planted.words).fit(planted.X)
    with pytest.warns(UserWarning, match="feature names"):
        assert np.array_equal(named.transform(frame[planted.words[::-1]]), named.transform(planted.X))


def test_a_vectorizer_s_dictionary_is_read_by_its_columns(planted):
    columns = {word: column for column, word in reversed(list(enumerate(planted.words)))}
    assert TopicModel(4, vocabulary=columns, one_topic=np.False_).fit(planted.X).vocabulary_ == planted.words


def test_a_failed_fit_leaves_the_old_model(planted):
    model = TopicModel(4).fit(planted.X)
    theta = model.transform(planted.X)
    with pytest.raises(ValueError, match="n_components"):
        model.set_params(n_components=0).fit(planted.X[:, :50])
    assert np.array_equal(model.transform(planted.X), theta)


def test_pyldavis_takes_it(planted):
    vectorizer = CountVectorizer()
    X = vectorizer.fit_transform(planted.texts())
    prepared = pyLDAvis.lda_model.prepare(TopicModel(4).fit(X), X, vectorizer, n_jobs=1)
    assert prepared.topic_coordinates["Freq"].to_numpy() == pytest.approx(25, abs=3)
    assert "sea00" in prepared.to_json()
