"""What kedge has besides."""

import html

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import kedge
from conftest import SUBJECTS
from kedge import TopicModel, anchors


def components(planted, *regularizers):
    return TopicModel(4, max_iter=8, regularizers=regularizers).fit(planted.X).components_


def test_a_function_does_what_the_built_in_regularizer_does(planted):
    def decorrelate(phi, counts):
        assert phi.shape == counts.shape == (4, 120)
        assert counts.sum() == pytest.approx(planted.X.sum(), rel=0.01)
        return -2e4 * phi * (phi.sum(axis=0) - phi)

    built_in = components(planted, kedge.Decorrelation(2e4))
    assert np.abs(components(planted, decorrelate) - built_in).max() < 1e-5
    assert np.abs(components(planted) - built_in).max() > 1e-4


def test_adaptors_limit_a_regularizer(planted):
    has_zeros = (components(planted, kedge.OnTopics(kedge.SparsePhi(20), [2])) == 0).any(axis=1)
    assert list(has_zeros) == [False, False, True, False]
    assert (components(planted, kedge.Scheduled(kedge.SparsePhi(20), [0])) == 0).mean() < 0.05
    assert (components(planted, kedge.Scheduled(kedge.SparsePhi(20), [0, 0, 1])) == 0).mean() > 0.5
    assert (TopicModel(4, regularizers=[kedge.SparseTheta(2)]).fit_transform(planted.X) == 0).mean() > 0.3


@pytest.mark.parametrize(
    ("function", "error", "message"),
    [
        (lambda phi, counts: 1 / 0, ZeroDivisionError, "division"),
        (lambda phi, counts: phi.T, ValueError, "shape"),
        (lambda phi, counts: phi * np.nan, ValueError, "the function among the regularizers"),
        (lambda phi, counts: None, ValueError, "the function among the regularizers"),
        (kedge.Decorrelation, ValueError, "neither a regularizer nor a function"),
    ],
)
def test_a_faulty_function_ends_the_fit(planted, function, error, message):
    with pytest.raises(error, match=message):
        components(planted, function)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"n_components": 0}, "^n_components must be at least 1"),
        ({"n_components": "many"}, "^n_components cannot be 'many'"),
        ({"max_iter": -1}, "^max_iter must be at least 0"),
        ({"random_state": -1}, "^random_state cannot be -1"),
        ({"seeds": {"water": "sea00"}}, "^seeds cannot be"),
        ({"seeds": [["sea00", "sea01"]]}, "^seeds cannot be"),
        ({"seeds": {"water": ["sea00"]}}, "have no vocabulary"),
        ({"vocabulary": ["one"]}, "vocabulary"),
        ({"vocabulary": {f"w{i}" for i in range(120)}}, "^vocabulary must be a list"),
        ({"vocabulary": (f"w{i}" for i in range(120))}, "^vocabulary must be a list"),
        ({"doc_topic_prior": -1}, "^doc_topic_prior .*must"),
        ({"topic_word_prior": "small"}, "^topic_word_prior cannot be 'small'"),
        ({"regularizers": [kedge.SparsePhi(-1)]}, "^SparsePhi.tau must"),
    ],
)
def test_errors_use_python_s_names(planted, parameters, message):
    with pytest.raises(ValueError, match=message):
        TopicModel(**parameters).fit(planted.X)


def test_notes_are_warnings_at_the_caller_s_line(planted):
    short = sparse.csr_matrix(np.random.default_rng(1).multinomial(4, planted.theta @ planted.phi))
    with pytest.warns(kedge.Note, match="try one_topic=True") as of_fit:
        model = TopicModel(4).fit(short)
    with pytest.warns(kedge.Note, match="no known word") as of_transform:
        model.transform(np.zeros((1, 120)))
    assert of_fit[0].filename == of_transform[0].filename == __file__


def test_seeds_name_and_order_the_topics(planted):
    seeds = {"weather": ["sky01", "sky02"], "water": ["sea03"]}
    model = TopicModel(4, vocabulary=planted.words, seeds=seeds).fit(planted.X)
    assert model.topic_names_ == ["weather", "water", "", ""]
    assert [words[0] for words in model.top_words(3)[:2]] == ["sky00", "sea00"]


def test_documents_are_coded_from_words_or_from_labels(planted):
    truth = np.array(SUBJECTS)[planted.theta.argmax(axis=1)]
    categories = {subject: [f"{subject}00", f"{subject}01"] for subject in SUBJECTS}
    from_words = TopicModel(vocabulary=planted.words, categories=categories).fit(planted.X)
    from_labels = TopicModel().fit(planted.X, labels=pd.Series(truth).where(np.arange(800) < 80))
    for model in from_words, from_labels:
        coded = pd.DataFrame(model.categorize(planted.X))
        assert (coded["category"] == truth).mean() > 0.9
        assert set(model.effects(planted.X, {"half": np.arange(800) % 2}, by="half")["name"]) == {*SUBJECTS, "other"}
        largest = np.array(model.topic_names_)[model.transform(planted.X).argmax(axis=1)]
        assert (largest == truth).mean() > 0.85
    assert "sea00" in from_labels.name_words(planted.words).report(planted.X).html


def test_minus_one_is_no_label(planted):
    truth = planted.theta.argmax(axis=1)
    model = TopicModel().fit(planted.X, labels=np.where(np.arange(800) < 80, truth, -1))
    assert (np.array(model.categorize(planted.X)["category"]) == truth.astype(str)).mean() > 0.9


def test_a_column_needs_a_cell_for_each_document(planted):
    model = TopicModel(4).fit(planted.X)
    for call in (
        lambda: model.effects(planted.X, {"c": [1, 2]}, by="c"),
        lambda: model.report(planted.X, texts=["a", "b"]),
        lambda: model.fit(planted.X, labels=["a", "b"]),
    ):
        with pytest.raises(ValueError, match=r"\[800, 2\]"):
            call()


def test_a_trend_follows_a_planted_rise(planted):
    model = TopicModel(4).fit(planted.X)
    sea = planted.order_in(model.components_)[0]
    table = pd.DataFrame(
        model.effects(planted.X, {"year": 2000 + (10 * planted.theta[:, 0]).astype(int)}, trend="year")
    )
    assert table[table["topic"] == sea]["share"].to_numpy() == pytest.approx(np.arange(0.05, 1, 0.1), abs=0.05)


def test_one_topic_a_document_groups_short_texts(planted):
    truth = planted.theta.argmax(axis=1)
    short = np.random.default_rng(1).multinomial(5, planted.phi[truth])
    with pytest.warns(kedge.Note, match="each document has one topic"):
        model = TopicModel(4, one_topic=True).fit(short)
    assert (model.transform(short).argmax(axis=1) == planted.order_in(model.components_)[truth]).mean() > 0.98


def test_the_number_of_topics_is_chosen(planted):
    assert TopicModel("auto").fit(planted.X).n_components_ == 4


def test_effects_give_the_planted_shares_and_find_nothing_in_noise(planted):
    model = TopicModel(4, vocabulary=planted.words).fit(planted.X)
    sea = planted.order_in(model.components_)[0]
    data = pd.DataFrame({"desk": np.where(planted.theta[:, 0] > 0.5, "-coast", "inland"), "coin": np.arange(800) % 2})
    effects = model.effects(planted.X, data, by="desk", versus="inland")
    shares = pd.DataFrame(effects).set_index(["topic", "level"])["share"][sea]
    assert shares.to_dict() == pytest.approx(
        data.assign(s=planted.theta[:, 0]).groupby("desk")["s"].mean().to_dict(), abs=0.02
    )
    assert effects.findings[0][0] == sea
    assert "for -coast" in effects.findings[0][1]
    assert model.effects(planted.X, data, by="coin").findings == []


DAYS = ["2020-01-01", "2021-01-01"]


@pytest.mark.parametrize(
    ("column", "levels"),
    [
        (pd.Series([2020, 2021, None]), ["2020", "2021"]),
        (pd.Series([1, 2, None], dtype="Int64"), ["1", "2"]),
        (pd.Series(["a", "None", None], dtype="category"), ["a", "None"]),
        (pd.to_datetime(["2020-01-01", "2021-01-01", None]), DAYS),
        (pd.to_datetime(["2020-01-01", "2021-01-01", None], utc=True), DAYS),
        (np.array(["2020-01-01", "2021-01-01", "NaT"], "datetime64[ns]"), DAYS),
    ],
)
def test_gaps_in_a_column_are_no_level(planted, column, levels):
    model = TopicModel(4).fit(planted.X)
    with pytest.warns(kedge.Note, match="266"):
        effects = model.effects(planted.X, {"c": column.take(np.arange(800) % 3)}, by="c")
    assert effects["level"][:2] == levels
    assert effects["documents"] == [267] * 8


def test_the_report_quotes_only_what_it_is_asked_to(planted, tmp_path):
    model = TopicModel(4, vocabulary=planted.words).fit(planted.X)
    data = pd.DataFrame({"year": 2000 + np.arange(800) % 9, "author": "Müller", "address": "private"})
    report = model.report(planted.X, data, texts=["</iframe> a quotation"] * 800, trend="year", show="author")
    assert all(text in report.html for text in ("a quotation", "Müller", "2008"))
    assert "private" not in report.html
    frame = report._repr_html_()
    assert frame.count("<") == 2
    assert html.unescape(frame.split('"')[-2]) == report.html
    report.save(tmp_path / "page.html")
    assert (tmp_path / "page.html").read_bytes().decode() == report.html


def test_the_anchor_stages_find_the_planted_topics(planted):
    q = anchors.cooccurrence(planted.X)
    for form in q, anchors.project(q, 4), anchors.rectify(q, 4):
        found = anchors.fast_anchor_words(form, 4)
        assert sorted(word // 30 for word in found) == [0, 1, 2, 3]
        assert planted.error_of(anchors.recover_l2(form, [0, 30, 60, 90])) < 0.15
    assert planted.error_of(anchors.recover_kl(q, [0, 30, 60, 90])) < 0.15
