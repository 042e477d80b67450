"""Sentence embeddings from an ONNX model (the `embeddings` extra), and each article's nearest earlier ones by them."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from digest_assets.errors import ModelError
from digest_assets.extras import missing_extra

_FILES = ("onnx/model.onnx", "tokenizer.json")
_TOKENS, _BATCH = 128, 32
WINDOW = 5000  # articles looked back over, which keeps the cost linear
NEAREST = 4
LEAST_SIMILARITY = 0.3
_BLOCK = 500


def embed(model: str, root: Path, texts: Sequence[str]) -> list[bytes]:
    """A unit vector in signed bytes for each text. `model` is a folder, perhaps under `root`, or a hub name."""
    try:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # or it reports its use to its makers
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


def nearest_earlier(vectors: Sequence[bytes], fresh: Sequence[bool]) -> Iterator[tuple[int, list[tuple[int, float]]]]:
    """(position, [(position, cosine), ...]) for each article that a fresh vector could matter to. Oldest come first."""
    for start in range(0, len(vectors), _BLOCK):
        first, end = max(0, start - WINDOW), min(start + _BLOCK, len(vectors))
        if not any(fresh[first:end]):
            continue
        matrix = np.frombuffer(b"".join(vectors[first:end]), np.int8).reshape(end - first, -1).astype(np.float32)
        matrix /= np.linalg.norm(matrix, axis=1, keepdims=True)
        for position, cosines in enumerate(matrix[start - first :] @ matrix.T, start=start):
            oldest = max(0, position - WINDOW)
            window = cosines[oldest - first : position - first].round(3)
            best = np.argsort(-window, kind="stable")[:NEAREST]
            yield (
                position,
                [(oldest + int(at), round(float(window[at]), 3)) for at in best if window[at] >= LEAST_SIMILARITY],
            )
