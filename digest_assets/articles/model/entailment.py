"""Says whether a source bears out a claim, by a local NLI model or by the endpoint."""

from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

from digest_assets.articles.model.client import AnswerError, LanguageModel
from digest_assets.articles.model.meaning import Entails
from digest_assets.articles.model.prompts import entailment_question
from digest_assets.errors import ModelError, UsageError
from digest_assets.extras import missing_extra
from digest_assets.settings import ModelSettings

_TOKENS = 512
SUGGESTED_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
_PROBABILITY_LEAST = 0.7
_ANSWERS_KEPT = 256
# A model that agrees with everything would make the check a formality, so it sits this test first.
TEST_SOURCE = (
    "The gateway costs $40 a month and the proxy costs $25. Caching cut latency from 90 ms to 40 ms. "
    "We plan to move the scheduler to a new cluster."
)
TEST_CLAIMS = {
    "The proxy costs $40 a month.": False,
    "Latency fell to 40 ms with caching.": True,
    "Caching raised latency.": False,
    "The team has moved the scheduler to a new cluster.": False,
}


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


def choose_entailment(model: LanguageModel, settings: ModelSettings, root: Path) -> Entails:
    if settings.entailment_model:
        probability = load_entailment(settings.entailment_model, root)
        return lru_cache(_ANSWERS_KEPT)(lambda source, claim: probability(source, claim) >= _PROBABILITY_LEAST)

    def ask(source: str, claim: str) -> bool:
        supported = model.ask(*entailment_question(source, claim)).get("supported")
        if not isinstance(supported, bool):
            raise AnswerError("the model did not say whether a claim is supported")
        return supported

    @cache
    def sit_test() -> None:
        for claim, is_true in TEST_CLAIMS.items():
            if ask(TEST_SOURCE, claim) != is_true:
                raise UsageError(
                    f"{settings.name} cannot check its own sentences: in a test it took a "
                    f"{'true claim for false' if is_true else 'false claim for true'}. Choose a larger model, or "
                    f'install the `entailment` extra and set model.entailment_model = "{SUGGESTED_MODEL}"'
                )

    @lru_cache(_ANSWERS_KEPT)
    def entails(source: str, claim: str) -> bool:
        sit_test()
        return ask(source, claim)

    return entails
