"""digest.toml: every key has a default, and an unknown key is an error."""

from digest_assets.settings.email import EmailSettings
from digest_assets.settings.fetch import FetchSettings
from digest_assets.settings.loading import Settings, load_settings
from digest_assets.settings.model import EmbeddingSettings, ModelSettings
from digest_assets.settings.operations import AlertSettings, RetentionSettings, ScaleSettings
from digest_assets.settings.site import DEFAULT_BASE_URL, PublicationSettings, SiteSettings

__all__ = [
    "DEFAULT_BASE_URL",
    "AlertSettings",
    "EmailSettings",
    "EmbeddingSettings",
    "FetchSettings",
    "ModelSettings",
    "PublicationSettings",
    "RetentionSettings",
    "ScaleSettings",
    "Settings",
    "SiteSettings",
    "load_settings",
]
