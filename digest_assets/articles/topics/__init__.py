"""The taxonomy, and which topics an article is about."""

from digest_assets.moved import forward

__getattr__ = forward(__name__)
