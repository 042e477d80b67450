"""Digest: engineering blogs in, a publication and a warehouse out."""

__version__ = "0.3.0"
