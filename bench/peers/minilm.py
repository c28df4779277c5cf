"""k-means on the embeddings of sentence-transformers/all-MiniLM-L6-v2. Its ONNX export is run, which needs no torch."""

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from tokenizers import Tokenizer, Truncation

MODEL = "Xenova/all-MiniLM-L6-v2"
TOKENS = 128
STARTS = 10


def embed(texts: list[str]) -> NDArray[np.float32]:
    """The mean over each text's first tokens, scaled to length 1. Texts go in one by one, so none is padded."""
    settings = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    settings.padding, settings.truncation = None, Truncation(TOKENS)
    tokenizer = settings.compile()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)

    def embedding(text: str) -> NDArray[np.float32]:
        ids = np.array([tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean: NDArray[np.float32] = session.run(["last_hidden_state"], inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)

    return np.array([embedding(text) for text in texts])


def cluster(vectors: NDArray[np.float32], groups: int, seed: int) -> NDArray[np.intp]:
    """The tightest of several starts."""
    return np.asarray(KMeans(groups, n_init=STARTS, random_state=seed).fit_predict(vectors), dtype=np.intp)
