"""Sentence embeddings from an ONNX model: the `embeddings` extra."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from digest_assets.errors import ModelError
from digest_assets.settings.extras import missing_extra

_FILES = ("onnx/model.onnx", "tokenizer.json")
_TOKENS, _BATCH = 128, 32


def embed(model: str, root: Path, texts: Sequence[str]) -> list[bytes]:
    """A unit vector in signed bytes for each text. `model` is a folder, perhaps under `root`, or a hub name."""
    try:
        import onnxruntime
        from huggingface_hub import hf_hub_download
        from tokenizers import Tokenizer
    except ImportError as error:
        raise missing_extra("embeddings", "embeddings.enabled", error) from None
    folder = root / model
    try:
        weights, words = (str(folder / name) if folder.is_dir() else hf_hub_download(model, name) for name in _FILES)
        session, tokenizer = onnxruntime.InferenceSession(weights), Tokenizer.from_file(words)
    except Exception as error:  # the three libraries share no narrower class
        raise ModelError(f"the embedding model {model} cannot be loaded: {error}") from None
    tokenizer.enable_truncation(_TOKENS)
    tokenizer.enable_padding()

    vectors: list[bytes] = []
    for start in range(0, len(texts), _BATCH):
        encoded = tokenizer.encode_batch(list(texts[start : start + _BATCH]))
        ids = np.array([each.ids for each in encoded], np.int64)
        mask = np.array([each.attention_mask for each in encoded], np.int64)
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        states = session.run(None, {wanted.name: inputs[wanted.name] for wanted in session.get_inputs()})[0]
        pooled = (states * mask[:, :, None]).sum(axis=1)
        pooled /= np.linalg.norm(pooled, axis=1, keepdims=True)
        vectors += [row.tobytes() for row in np.round(pooled * 127).astype(np.int8)]
    return vectors
