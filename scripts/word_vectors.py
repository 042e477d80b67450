"""Word vectors from an ONNX sentence model, by which fit_judgment lets a word borrow from those of like meaning."""

import os
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_TOKENS, _BATCH = 128, 32


def embed(model: str, texts: Sequence[str]) -> list[NDArray[np.int8]]:
    """A unit vector in signed bytes for each text. `model` is a name on the Hugging Face hub."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # or it reports its use to its makers
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    session = onnxruntime.InferenceSession(hf_hub_download(model, "onnx/model.onnx"))
    tokenizer = Tokenizer.from_file(hf_hub_download(model, "tokenizer.json"))
    tokenizer.enable_truncation(_TOKENS)
    tokenizer.enable_padding()

    vectors: list[NDArray[np.int8]] = []
    for start in range(0, len(texts), _BATCH):
        encoded = tokenizer.encode_batch(list(texts[start : start + _BATCH]))
        ids = np.array([each.ids for each in encoded], np.int64)
        mask = np.array([each.attention_mask for each in encoded], np.int64)
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        states = session.run(None, {wanted.name: inputs[wanted.name] for wanted in session.get_inputs()})[0]
        pooled = (states * mask[:, :, None]).sum(axis=1)
        pooled /= np.linalg.norm(pooled, axis=1, keepdims=True)
        vectors += list(np.round(pooled * 127).astype(np.int8))
    return vectors
