"""The taxonomy, and which topics an article is about."""
