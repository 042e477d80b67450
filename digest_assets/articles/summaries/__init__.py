"""Summaries in an article's own sentences."""

from digest_assets.moved import forward

__getattr__ = forward(__name__)
