"""Asks each feed for its newest body."""
