"""Says whether a source bears out a claim, by a local NLI model."""

from collections.abc import Callable
from pathlib import Path

from digest_assets.errors import ModelError, UsageError
from digest_assets.extras import missing_extra

_TOKENS = 512


def load_entailment(model: str, root: Path) -> Callable[[str, str], float]:
    """Gives the probability that a source entails a claim. `model` is a folder, perhaps under `root`, or a hub name."""
    try:
        import torch
        from transformers import AutoModelForSequenceClassification, AutoTokenizer
        from transformers.utils import logging
    except ImportError as error:
        raise missing_extra("entailment", "model.entailment_model", error) from None
    logging.disable_progress_bar()
    place = str(root / model) if (root / model).is_dir() else model
    try:
        tokenizer = AutoTokenizer.from_pretrained(place)
        # Weights stored in half precision are several times slower on a CPU.
        network = AutoModelForSequenceClassification.from_pretrained(place).float()
    except Exception as error:  # the libraries share no narrower class
        raise ModelError(f"the entailment model {model} cannot be loaded: {error}") from None
    labels = {name.lower(): index for index, name in network.config.id2label.items()}
    if "entailment" not in labels:
        raise UsageError(f"model.entailment_model: {model} is no NLI model; its labels are {', '.join(labels)}")

    def probability(source: str, claim: str) -> float:
        with torch.inference_mode():
            logits = network(
                **tokenizer(source, claim, truncation=True, max_length=_TOKENS, return_tensors="pt")
            ).logits
        return float(logits.softmax(-1)[0, labels["entailment"]])

    return probability
