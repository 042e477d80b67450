"""From entries to articles."""

from digest_assets.moved import forward

__getattr__ = forward(__name__)
