"""Publishes the static site from the snapshot."""
