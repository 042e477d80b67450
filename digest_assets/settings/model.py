"""The optional language and embedding models."""

from dataclasses import dataclass

from digest_assets.settings.keys import key


@dataclass(frozen=True)
class ModelSettings:
    base_url: str = key("", "An OpenAI-compatible endpoint, ending in `/v1`. Blank turns the model off.", url=True)
    name: str = key("", "The model to ask for.")
    api_key_env: str = key("DIGEST_MODEL_API_KEY", "The environment variable that holds the key.")
    articles_per_run: int = key(50, "The most articles sent in one run.", least=0)
    minutes_per_run: float = key(20.0, "No further article is started after this long.", least=0)
    timeout_seconds: float = key(120.0, "Time for one answer.", least=0.1)
    max_input_words: int = key(1500, "Words of an article sent to the model; fits a 4k context.", least=100)
    explainers: bool = key(True, "Whether the model is also asked for explainers.")


@dataclass(frozen=True)
class EmbeddingSettings:
    enabled: bool = key(False, "Choose related articles by sentence embeddings. Needs the `embeddings` extra.")
    model: str = key("Xenova/all-MiniLM-L6-v2", "A Hugging Face name, or a folder in the same layout.", required=True)
    articles_per_run: int = key(5000, "The most articles embedded in one run, newest first.", least=0)
