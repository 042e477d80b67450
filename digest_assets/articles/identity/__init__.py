"""When two items are one entry, and two entries one article."""

from digest_assets.moved import forward

__getattr__ = forward(__name__)
