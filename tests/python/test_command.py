"""Models move between Python and the command, which KEDGE_COMMAND names."""

import os
import subprocess
from importlib.metadata import version

import numpy as np
import pandas as pd
import pytest
from scipy.io import mmwrite
from sklearn.feature_extraction.text import CountVectorizer

from kedge import TopicModel

pytestmark = pytest.mark.skipif("KEDGE_COMMAND" not in os.environ, reason="KEDGE_COMMAND is not set")


@pytest.fixture
def run(tmp_path, monkeypatch):
    command = os.path.realpath(os.environ["KEDGE_COMMAND"])
    monkeypatch.chdir(tmp_path)
    return lambda line: subprocess.run([command, *line.split()], check=True, capture_output=True, text=True).stdout


def test_the_versions_agree(run):
    assert run("--version").split()[-1] == version("kedge")


@pytest.mark.parametrize("seed", [None, 0, 5])
def test_both_write_the_same_file_and_infer_the_same(run, planted, tmp_path, seed):
    mmwrite("counts.mtx", planted.X)
    run("fit counts.mtx --topics 6 --out command.kedge" + ("" if seed is None else f" --seed {seed}"))
    TopicModel(6, random_state=seed).fit(planted.X).save("python.kedge")
    theirs = TopicModel.load("command.kedge")
    assert np.array_equal(theirs.components_, TopicModel.load(tmp_path / "python.kedge").components_)
    run("transform python.kedge counts.mtx --out theta.npy")
    assert np.array_equal(np.load("theta.npy"), theirs.transform(planted.X))


def test_a_model_of_raw_text_comes_back_whole(run, planted, tmp_path):
    data = pd.DataFrame({"text": planted.texts(), "side": np.where(planted.theta[:, 0] > 0.3, "left", "right")})
    data.to_csv("texts.csv", index=False)
    run("fit texts.csv --text-column text --topics 4 --out command.kedge")
    model = TopicModel.load("command.kedge")
    model.save("python.kedge")
    assert (tmp_path / "python.kedge").read_bytes() == (tmp_path / "command.kedge").read_bytes()
    run("effects command.kedge texts.csv --text-column text --by side --out effects.csv")
    X = CountVectorizer(vocabulary=model.vocabulary_).transform(data["text"])
    ours = pd.DataFrame(model.effects(X, data, by="side"))
    pd.testing.assert_frame_equal(ours, pd.read_csv("effects.csv", keep_default_na=False), rtol=1e-6)
