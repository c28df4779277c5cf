"""Living in one process with Python and scikit-learn."""

import multiprocessing
import signal
import threading

import numpy as np
import pytest
from scipy import sparse
from sklearn.cluster import KMeans

from kedge import TopicModel


def test_ctrl_c_ends_a_fit_that_would_take_an_hour(planted):
    """The signal comes from another thread, which could not run if the fit kept Python's lock."""
    X = sparse.vstack([planted.X] * 50).astype(np.float32)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background starts by ignoring it
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
        TopicModel(4, max_iter=100_000).fit(X)


def fit_on_two_threads(X):
    return TopicModel(4, n_jobs=2).fit(X).components_


def test_threads_forks_and_another_openmp_change_no_bit(planted):
    expected = TopicModel(4, n_jobs=1).fit(planted.X).components_
    KMeans(4).fit(planted.X)
    assert np.array_equal(fit_on_two_threads(planted.X), expected)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert np.array_equal(pool.apply_async(fit_on_two_threads, [planted.X]).get(timeout=60), expected)
    assert np.array_equal(fit_on_two_threads(planted.X), expected)


def test_progress_is_shown_only_when_asked(planted, capfd):
    TopicModel(4).fit(planted.X)
    assert capfd.readouterr() == ("", "")
    model = TopicModel(4, verbose=1).fit(planted.X)
    lines = capfd.readouterr().err.splitlines()
    assert lines[0] == "co-occurrence"
    assert lines[-1].startswith(f"pass {model.n_iter_}: training perplexity")
