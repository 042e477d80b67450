"""Text helpers that every layer shares."""
