"""Says whether a source bears out a claim, by a local NLI model."""

import threading
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from digest_assets.errors import ModelError, UsageError
from digest_assets.extras import missing_extra

_TOKENS = 512

# The probability that a source entails a claim.
Entailment = Callable[[str, str], float]


def load_entailment(model: str, root: Path) -> Entailment:
    """`model` is a folder, perhaps under `root`, or a hub name."""
    try:
        import torch
        from transformers import AutoModelForSequenceClassification, AutoTokenizer
        from transformers.utils import logging
    except ImportError as error:
        raise missing_extra("entailment", "model.entailment_model", error) from None
    logging.disable_progress_bar()
    place = str(root / model) if (root / model).is_dir() else model
    # Half precision is four times as fast on a processor that has it, and several times slower on any other.
    precision = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32
    try:
        tokenizer = AutoTokenizer.from_pretrained(place)
        network = AutoModelForSequenceClassification.from_pretrained(place, dtype=precision)
    except Exception as error:  # the libraries share no narrower class
        raise ModelError(f"the entailment model {model} cannot be loaded: {error}") from None
    labels = {name.lower(): index for index, name in network.config.id2label.items()}
    if "entailment" not in labels:
        raise UsageError(f"model.entailment_model: {model} is no NLI model; its labels are {', '.join(labels)}")

    turn = threading.Lock()  # the model takes every core

    @lru_cache(1024)  # a repair leaves most sentences as they were
    def probability(source: str, claim: str) -> float:
        with turn, torch.inference_mode():
            if len(tokenizer.tokenize(claim)) > _TOKENS // 2:  # the end of a claim that was cut could say anything
                return 0.0
            pair = tokenizer(source, claim, truncation="only_first", max_length=_TOKENS, return_tensors="pt")
            return float(network(**pair).logits.float().softmax(-1)[0, labels["entailment"]])

    return probability
