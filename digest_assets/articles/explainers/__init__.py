"""One idea as a diagram, each claim tied to a passage."""

from digest_assets.moved import forward

__getattr__ = forward(__name__)
