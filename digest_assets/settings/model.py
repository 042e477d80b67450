"""The optional language and embedding models."""

from dataclasses import dataclass
from typing import Any

from digest_assets.settings.keys import key


@dataclass(frozen=True)
class ModelSettings:
    base_url: str = key("", "An OpenAI-compatible endpoint, ending in `/v1`. Blank turns the model off.", url=True)
    name: str = key("", "The model to ask for.")
    api_key_env: str = key("DIGEST_MODEL_API_KEY", "The environment variable that holds the key.")
    extra_body: dict[str, Any] = key({}, 'Fields added to each request, such as `{ reasoning_effort = "low" }`.')  # noqa: RUF009
    entailment_model: str = key(
        "", "An NLI model's Hugging Face name or folder; needs the `entailment` extra. Blank asks the endpoint."
    )
    articles_per_run: int = key(50, "The most articles sent for a summary or an explainer in one run.", least=0)
    verdicts_per_run: int = key(200, "The most articles sent for their kind and topics in one run.", least=0)
    minutes_per_run: float = key(20.0, "No further article is started after this long.", least=0)
    timeout_seconds: float = key(600.0, "Time for one answer.", least=0.1)
    max_input_words: int = key(6000, "A longer article is sent as its most telling sentences.", least=100)
    explainers: bool = key(True, "Whether the model is also asked for explainers of each topic's best posts.")


@dataclass(frozen=True)
class EmbeddingSettings:
    enabled: bool = key(False, "Choose related articles by sentence embeddings. Needs the `embeddings` extra.")
    model: str = key("Xenova/all-MiniLM-L6-v2", "A Hugging Face name, or a folder in the same layout.", required=True)
    articles_per_run: int = key(5000, "The most articles embedded in one run, newest first.", least=0)
